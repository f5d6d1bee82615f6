/** The tutorial. The server plays each lesson; the page only keeps the steps taken so far. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PlayLessonResponse, Prose } from "#v1/coach_service";
import { Board } from "../board/board";
import { Controls } from "../board/controls";
import { Announcer, Log } from "../board/log";
import { Picker } from "../board/picker";
import type { Scene } from "../board/scene";
import { BoardItems, ExplainButton } from "../board/tools";
import { gameTitle } from "../games";
import { NewTable } from "../lobby/table-form";
import { call, coach } from "../net/calls";
import { asCallError, type CallError } from "../net/errors";
import { useLoaded } from "../net/use-loaded";
import { go, href } from "../routes";
import { lessonsDone } from "../storage";
import { sleep } from "../time";
import { Button } from "../ui/button";
import { openDialog, Scroller } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { MenuButton } from "../ui/menu";
import { notify } from "../ui/notices";
import { Words } from "../ui/prose";
import { Pending, Screen } from "../ui/screen";

const BEAT_MS = 650;

const useTitles = (game: string) =>
  useLoaded(async () => (await call(coach.getGuide, { game })).lessons, game);

const playBots = (game: string) =>
  openDialog(`${gameTitle(game)} against bots`, <NewTable game={game} alone />);

export function LessonList({ game }: { game: string }) {
  const titles = useTitles(game);
  return (
    <Screen title={gameTitle(game)} detail="Learn to play">
      <section class="box narrow">
        <h2>Short lessons, on a real board</h2>
        {!titles.value && <Pending of={titles} />}
        <Lessons game={game} titles={titles.value ?? []} />
        <div class="actions">
          <Button icon="book" href={href("rules", game)}>
            Read the rules
          </Button>
          <Button onClick={() => playBots(game)}>Play bots</Button>
        </div>
      </section>
    </Screen>
  );
}

function Lessons({ game, titles, at }: { game: string; titles: string[]; at?: number }) {
  const isDone = (lesson: number) => lessonsDone.value.includes(`${game}/${lesson}`);
  const next = at ?? titles.findIndex((_, lesson) => !isDone(lesson));
  return (
    <ol class="rows lessons">
      {titles.map((title, lesson) => (
        <li>
          <a href={href("learn", game, lesson + 1)} aria-current={lesson === next && "step"}>
            <span class={isDone(lesson) ? "avatar done" : "avatar"}>
              {isDone(lesson) ? <Icon name="check" label="done" /> : lesson + 1}
            </span>
            <span class="grow">{title}</span>
            {lesson === next && at === undefined && <span class="button primary">Start</span>}
          </a>
        </li>
      ))}
    </ol>
  );
}

interface Progress {
  steps: string[];
  scene: Scene;
  /** Absent while the moves that lead there are being shown. */
  rest?: PlayLessonResponse;
}

function useLesson(game: string, lesson: number) {
  const [progress, setProgress] = useState<Progress>();
  const [objection, setObjection] = useState<Prose>();
  const [error, setError] = useState<CallError>();
  const now = useRef({ progress, busy: false }).current;
  async function advance(step?: string): Promise<void> {
    if (now.busy) return;
    now.busy = true;
    const steps = step === undefined ? [] : [...(now.progress?.steps ?? []), step];
    try {
      const reply = await call(coach.playLesson, { moment: { game, lesson, steps } });
      setObjection(reply.objection);
      for (const [index, update] of reply.updates.entries()) {
        if (index && steps.length) await sleep(BEAT_MS);
        if (!update.table) continue;
        const events = [...(now.progress?.scene.events ?? []), ...update.events];
        const rest = index === reply.updates.length - 1 ? reply : undefined;
        now.progress = { steps, scene: { table: update.table, update, events }, rest };
        setProgress(now.progress);
      }
      if (reply.finished)
        lessonsDone.value = [...new Set([...lessonsDone.peek(), `${game}/${lesson}`])];
    } catch (thrown) {
      if (now.progress) notify(asCallError(thrown).message, true);
      else setError(asCallError(thrown));
    }
    now.busy = false;
  }
  useEffect(() => void advance(), []);
  return { progress, objection, error, advance, forget: () => setObjection(undefined) };
}

export function LessonScreen({ game, lesson }: { game: string; lesson: number }) {
  const titles = useTitles(game).value ?? [];
  const { progress, objection, error, advance, forget } = useLesson(game, lesson);
  const picker = useMemo(() => new Picker((offer) => advance(offer.notation)), []);
  useEffect(() => picker.preview.subscribe(forget), []);
  const heading = {
    title: titles[lesson] ?? gameTitle(game),
    detail: `Lesson ${lesson + 1}${titles.length ? ` of ${titles.length}` : ""}`,
    back: href("learn", game),
  };
  if (!progress)
    return (
      <Screen {...heading}>
        <Pending of={{ error }} />
      </Screen>
    );
  const { steps, scene, rest } = progress;
  const promptId = (rest?.task && scene.update.prompt?.id) || 0;
  const moment = { source: { case: "lesson", value: { game, lesson, steps } } } as const;
  const text = (
    <div class="lesson">
      <Words of={rest?.text} />
    </div>
  );
  const last = lesson + 1 === titles.length;
  const onward = () => {
    if (!rest?.finished) advance("");
    else if (last) playBots(game);
    else go(href("learn", game, lesson + 2));
  };
  const tools = (
    <>
      <Button
        icon="hint"
        label="Show me"
        look="plain"
        shortcut="h"
        disabled={!promptId}
        onClick={() => picker.point(rest?.solution ?? [])}
      />
      <ExplainButton picker={picker} />
      <MenuButton>
        <BoardItems scene={scene} />
      </MenuButton>
    </>
  );
  const started = picker.preview.value.choices.some((choice) => choice.chosen);
  const task = (
    <>
      {!started && !objection && text}
      <div class={objection ? "objection" : "task"}>
        <Words of={objection ?? rest?.task} />
      </div>
    </>
  );
  return (
    <Screen {...heading} tools={tools} fixed>
      <Board
        scene={scene}
        picker={picker}
        question={{ moment, promptId, key: `${steps.length}:${promptId}` }}
        wordy
      >
        {promptId ? (
          <Controls picker={picker} instruction={task} />
        ) : (
          <>
            <Scroller key={steps.length} class="asked" label="Lesson">
              <div role="status">{text}</div>
            </Scroller>
            <div class="buttons">
              <Button look="primary" shortcut="Enter" disabled={!rest} onClick={onward}>
                {!rest?.finished ? "Continue" : last ? "Play a real game" : "Next lesson"}
              </Button>
            </div>
          </>
        )}
      </Board>
      <aside class="beside">
        <nav aria-label="Lessons">
          <Lessons game={game} titles={titles} at={lesson} />
        </nav>
        <Log scene={scene} />
      </aside>
      <Announcer scene={scene} />
    </Screen>
  );
}
