import { useEffect, useMemo, useState } from "preact/hooks";
import type { ReplayResponse } from "#v1/coach_service";
import type { Table } from "#v1/table";
import { Board } from "../board/board";
import { Announcer, Log } from "../board/log";
import { Picker } from "../board/picker";
import type { Scene } from "../board/scene";
import { BoardItems } from "../board/tools";
import { tableTitle } from "../games";
import { verdict } from "../live/result";
import { call, coach } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { bookmark, go, href } from "../routes";
import { Button } from "../ui/button";
import { openDialog, Scroller } from "../ui/dialog";
import type { IconName } from "../ui/icon";
import { Item, MenuButton, openMenu } from "../ui/menu";
import { Sentence } from "../ui/prose";
import { DeadEnd, Screen, Spinner } from "../ui/screen";
import { PlayOn } from "./play-on";
import { RematchBanner, wayBack } from "./rematch-banner";
import { Finding, lastReview } from "./review";

const BEAT_MS = 900;

interface Moment {
  tableId: string;
  seat: number | undefined;
  step: number;
}

interface Shown {
  moment: Moment & { openHands: boolean };
  reply: ReplayResponse;
  scene: Scene;
}

async function fetchMoment(moment: Shown["moment"], before: Shown | undefined): Promise<Shown> {
  const follows = before && before.moment.seat === moment.seat && before.reply.step < moment.step;
  const reply = await call(coach.replay, {
    moment,
    afterStep: follows ? before.reply.step : undefined,
  });
  const { update, openViews } = reply;
  if (!update?.table) throw new Error("A replay's moment has no table.");
  const events = [...(follows ? before.scene.events : []), ...update.events];
  return { moment, reply, scene: { table: update.table, update, events, openViews } };
}

export function ReplayScreen(start: Moment) {
  const [moment, setMoment] = useState({ ...start, openHands: false });
  const [shown, setShown] = useState<Shown>();
  const [running, setRunning] = useState(false);
  const loaded = useLoaded(() => fetchMoment(moment, shown), JSON.stringify(moment));
  const picker = useMemo(() => new Picker(async () => {}), []);
  const { tableId, seat, step, openHands } = moment;
  const stops = shown?.reply.stops ?? [];
  const goTo = (step: number | undefined) => step !== undefined && setMoment({ ...moment, step });
  const after = (steps: number[]) => steps.find((each) => each > step);
  const before = (steps: number[]) => steps.findLast((each) => each < step);
  useEffect(() => {
    if (!loaded.value) return;
    setShown(loaded.value);
    bookmark(href("replay", tableId, seat ?? "all", loaded.value.reply.step));
    if (!running) return;
    if (after(stops) === undefined) return setRunning(false);
    const timer = setTimeout(() => goTo(after(stops)), BEAT_MS);
    return () => clearTimeout(timer);
  }, [loaded.value, running]);
  if (loaded.error && !shown) return <DeadEnd title="No replay" text={loaded.error.message} />;
  if (!shown)
    return (
      <Screen title="Replay">
        <Spinner />
      </Screen>
    );

  const { scene, reply } = shown;
  const { table, update } = scene;
  const turns = [0, ...reply.turnStarts, ...stops.slice(-1)];
  const review = lastReview.value;
  const reviewed = review?.tableId === tableId && review.seat === seat ? review : undefined;
  const decision = reviewed?.findings.decisions.find((each) => each.step === reply.step);
  const played = update.prompt?.options.find(({ id }) => id === reply.playedOptionId);
  const stepper = (icon: IconName, label: string, key: string, target: number | undefined) => (
    <Button icon={icon} label={label} shortcut={key} onClick={() => goTo(target)} />
  );
  const views = (
    <>
      <Viewers table={table} choose={(seat) => setMoment({ ...moment, seat })} />
      <Item icon="cards" onClick={() => setMoment({ ...moment, openHands: !openHands })}>
        {openHands ? "Hide the other hands" : "Show every hand"}
      </Item>
    </>
  );
  const playOn = () =>
    openDialog(
      "Play on from here",
      <PlayOn table={{ ...table, id: tableId }} seat={seat ?? 0} step={reply.step} />,
    );
  const tools = (
    <>
      <Button
        icon="eye"
        label="Whose view"
        look="plain"
        shortcut="v"
        onClick={() => openMenu("Whose view", views)}
      />
      <MenuButton>
        {!update.result && (
          <Item icon="play" onClick={playOn}>
            Play on from here
          </Item>
        )}
        {table.seats.map(
          ({ number, name }) =>
            (seat ?? number) === number && (
              <Item icon="chart" onClick={() => go(href("review", tableId, number))}>
                Review {name}'s moves
              </Item>
            ),
        )}
        <BoardItems scene={scene} />
      </MenuButton>
    </>
  );
  const source = { case: "replay", value: shown.moment } as const;
  return (
    <Screen
      title={tableTitle(table)}
      detail={`Replay · ${reply.label}`}
      back={reviewed ? href("review", tableId, reviewed.seat) : wayBack()}
      tools={tools}
      banners={<RematchBanner />}
      fixed
    >
      <Board
        scene={scene}
        picker={picker}
        question={{ moment: { source }, promptId: 0, key: "" }}
        wordy={!!reviewed}
      >
        <Scroller class="asked" label="At this moment">
          {loaded.error && <p class="objection">{loaded.error.message}</p>}
          {update.result ? (
            <h2>{verdict(table, update.result)}</h2>
          ) : decision?.played ? (
            <>
              <Finding decision={decision} />
              <Button icon="play" onClick={playOn}>
                Play on from here
              </Button>
            </>
          ) : (
            <>
              {scene.events.slice(-2).map(({ text, mover }) => (
                <p>
                  <Sentence text={text} />
                  {mover?.standIn && <span class="quiet"> ({mover.name})</span>}
                </p>
              ))}
              {played && (
                <p class="quiet">
                  Next: <Sentence text={played.label} />
                </p>
              )}
            </>
          )}
        </Scroller>
        <input
          type="range"
          aria-label="Moment of the game"
          aria-valuetext={reply.label}
          max={stops.length - 1}
          value={stops.findLastIndex((each) => each <= step)}
          onInput={(event) => goTo(stops[event.currentTarget.valueAsNumber])}
        />
        <div class="buttons stepper">
          {stepper("rewind", "One turn back", "ArrowUp", before(turns))}
          {stepper("back", "One step back", "ArrowLeft", before(stops))}
          <Button
            icon={running ? "pause" : "play"}
            label={running ? "Stop" : "Let it run"}
            onClick={() => setRunning(!running)}
          />
          {stepper("next", "One step on", "ArrowRight", after(stops))}
          {stepper("forward", "One turn on", "ArrowDown", after(turns))}
        </div>
      </Board>
      <aside class="beside">
        <Log scene={scene} />
      </aside>
      <Announcer scene={scene} />
    </Screen>
  );
}

function Viewers({ table, choose }: { table: Table; choose: (seat?: number) => void }) {
  return (
    <>
      {table.seats.map(({ number, name }) => (
        <Item icon="person" onClick={() => choose(number)}>
          {name}
        </Item>
      ))}
      <Item icon="eye" onClick={() => choose(undefined)}>
        A spectator
      </Item>
    </>
  );
}
