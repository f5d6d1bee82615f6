import type { Rules } from "#v1/table";
import { gameTitle } from "../games";
import { HouseRules } from "../lobby/table-facts";
import { call, coach } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { href } from "../routes";
import { Words } from "../ui/prose";
import { Pending, Screen } from "../ui/screen";
import { Markdown } from "./markdown";

export function Guide({ game, rules }: { game: string; rules?: Rules }) {
  const guide = useLoaded(() => call(coach.getGuide, { game, rules }), game);
  if (!guide.value) return <Pending of={guide} />;
  return (
    <div class="guide">
      <HouseRules changes={guide.value.ruleChanges} />
      {guide.value.sections.map(({ heading, body }) => (
        <>
          <h2>{heading}</h2>
          <Words of={body} />
        </>
      ))}
      <details>
        <summary>The numbered rules</summary>
        <Markdown text={guide.value.rulebook} />
      </details>
    </div>
  );
}

export function RulesScreen({ game }: { game: string }) {
  return (
    <Screen title={gameTitle(game)} detail="Rules" back={href("learn", game)}>
      <section class="box reading">
        <Guide game={game} />
      </section>
    </Screen>
  );
}
