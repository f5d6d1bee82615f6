import { useEffect, useMemo, useState } from "preact/hooks";
import { Occupant, type Table } from "#v1/table";
import type { Prompt } from "#v1/update";
import { Board } from "../board/board";
import { Controls } from "../board/controls";
import { Announcer, Log } from "../board/log";
import { Picker } from "../board/picker";
import { type Scene, stageOf } from "../board/scene";
import { ExplainButton } from "../board/tools";
import { tableTitle } from "../games";
import { call, tables } from "../net/calls";
import { Button } from "../ui/button";
import { closeDialog, openDialog } from "../ui/dialog";
import { MenuButton } from "../ui/menu";
import { attempt } from "../ui/notices";
import { Screen } from "../ui/screen";
import { classes } from "../ui/words";
import { Banners } from "./banners";
import { Chat, ChatButton, useUnbrokenTyping } from "./chat";
import { Hint } from "./hint";
import { pauseText, questionAt, Waiting } from "./question";
import { Result } from "./result";
import type { TableSession } from "./session";
import { TableMenu } from "./table-menu";

const isOnlyPerson = (table: Table) =>
  table.seats.filter((seat) => seat.occupant === Occupant.PERSON).length === 1;

export function Game({ session, scene }: { session: TableSession; scene: Scene }) {
  const { token } = session;
  const { table, update } = scene;
  const prompt = session.prompt.value;
  const picker = useMemo(() => new Picker((offer) => session.play(offer)), [session]);
  useUnbrokenTyping(session);
  useEffect(() => {
    const present = () => session.showPresence();
    const listening = new AbortController();
    for (const kind of ["click", "keydown"]) addEventListener(kind, present, listening);
    return () => listening.abort();
  }, [session]);
  useEffect(() => {
    // A Peng window is too short to be spent behind the rules. A line being typed may stay.
    const hurried = prompt?.interrupt && prompt.timeLeft && update.view.case === "redCliffs";
    if (hurried && !document.activeElement?.matches("input")) closeDialog();
  }, [prompt?.id]);
  const hint = () =>
    prompt && openDialog("Hint", <Hint token={token} promptId={prompt.id} picker={picker} />);
  const tools = (
    <>
      {token && table.hints && !update.result && (
        <Button
          icon="hint"
          label="Hint"
          look="plain"
          shortcut="h"
          disabled={!prompt}
          onClick={hint}
        />
      )}
      <ExplainButton picker={picker} />
      <ChatButton session={session} />
      <MenuButton>
        <TableMenu session={session} />
      </MenuButton>
    </>
  );
  return (
    <Screen
      title={tableTitle(table)}
      detail={[!token && "Watching", table.practice && "Practice", stageOf(scene)]
        .filter(Boolean)
        .join(" · ")}
      tools={tools}
      banners={<Banners session={session} />}
      urgent={!!prompt}
      fixed
    >
      <Board scene={scene} picker={picker} question={questionAt(session)}>
        {update.result ? (
          <Result session={session} table={table} result={update.result} />
        ) : table.paused ? (
          <>
            <div class="asked result" role="status">
              <h2>{pauseText(table)}</h2>
            </div>
            <div class="buttons">
              {token && (
                <Button
                  icon="play"
                  look="primary"
                  onClick={() => attempt(call(tables.resume, { token }))}
                >
                  Resume
                </Button>
              )}
            </div>
          </>
        ) : (
          <>
            {prompt?.timeLeft && (
              <Countdown key={prompt.id} prompt={prompt} since={session.updatedAt} />
            )}
            <Controls
              picker={picker}
              instruction={!prompt && <Waiting scene={scene} picker={picker} />}
            >
              {token && !prompt && isOnlyPerson(table) && (
                <Button
                  icon="forward"
                  look="plain"
                  shortcut="f"
                  onClick={() => attempt(call(tables.skipWait, { token }))}
                >
                  Skip the wait
                </Button>
              )}
            </Controls>
          </>
        )}
      </Board>
      <aside class="beside">
        <Log scene={scene} />
        <Chat session={session} />
      </aside>
      <Announcer scene={scene} />
    </Screen>
  );
}

const HURRY_SECONDS = 10;

function Countdown({ prompt, since }: { prompt: Prompt; since: number }) {
  const given = Number(prompt.timeLeft?.seconds) + (prompt.timeLeft?.nanos ?? 0) / 1e9;
  const [whole] = useState(given);
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(given - (performance.now() - since) / 1000, 0);
  return (
    <div class={classes({ countdown: true, hurry: left <= HURRY_SECONDS })} role="timer">
      <span class="progress" style={{ "--done": Math.min(left / whole, 1) }} />
      <b>{Math.ceil(left)} s</b>
    </div>
  );
}
