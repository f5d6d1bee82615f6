import { render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { RulesScreen } from "./learn/guide";
import { LessonList, LessonScreen } from "./learn/lesson";
import { ReplayScreen } from "./learn/replay";
import { ReviewScreen } from "./learn/review";
import { closeSession, session } from "./live/session";
import { TableScreen } from "./live/table-screen";
import { Lobby } from "./lobby/lobby";
import { PasswordScreen } from "./lobby/password";
import { PastGames } from "./lobby/past-games";
import { Standings } from "./lobby/standings";
import { locked } from "./net/calls";
import { route } from "./routes";
import { theme } from "./storage";
import { Overlays } from "./ui/dialog";
import { DeadEnd } from "./ui/screen";

/** A count from the URL, where anything may stand. */
const counting = (text = "") => (/^\d{1,6}$/.test(text) ? Number(text) : undefined);

function screenAt([name, id = "", first, second]: string[]) {
  switch (name) {
    case undefined:
      return <Lobby />;
    case "table":
    case "watch":
    case "screen":
      return <TableScreen tableId={id} role={name} />;
    case "standings":
      return <Standings />;
    case "games":
      return <PastGames />;
    case "rules":
      return <RulesScreen game={id} />;
    case "learn": {
      const number = counting(first);
      return number ? <LessonScreen game={id} lesson={number - 1} /> : <LessonList game={id} />;
    }
    case "replay":
      return <ReplayScreen tableId={id} seat={counting(first)} step={counting(second) ?? 0} />;
    case "review":
      return <ReviewScreen tableId={id} seat={counting(first) ?? 0} />;
    default:
      return <DeadEnd title="Nothing here" text="This link leads nowhere." />;
  }
}

function Routed({ path }: { path: string[] }) {
  const [error] = useErrorBoundary(reportError);
  if (error) return <DeadEnd title="Sorry" text="This screen failed. Your seat is kept." />;
  return screenAt(path);
}

function App() {
  const path = route.value;
  useLayoutEffect(() => {
    if (locked.value || session.peek()?.tableId !== path[1]) closeSession();
  }, [path, locked.value]);
  return (
    <>
      {locked.value ? <PasswordScreen /> : <Routed key={path.join("/")} path={path} />}
      <Overlays />
    </>
  );
}

const dusk = matchMedia("(prefers-color-scheme: dark)");
function paint(): void {
  const device = dusk.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme.peek() === "auto" ? device : theme.peek();
}
dusk.addEventListener("change", paint);
theme.subscribe(paint);
render(<App />, document.body);
