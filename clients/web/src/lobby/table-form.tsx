/** A table's settings: for a game against bots, for a new table, and for a waiting one. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import type { CreateTableRequestSchema, GameInfo } from "#v1/lobby_service";
import { Pace, type Table } from "#v1/table";
import { shapeName } from "../games";
import { call, coach, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { go, href } from "../routes";
import { botLevel, newSecret, playerName, saveSeat } from "../storage";
import { Button } from "../ui/button";
import { closeDialog } from "../ui/dialog";
import { Form, NumberField, Select, Switch, TextField } from "../ui/fields";
import { Pending } from "../ui/screen";
import { LevelField } from "./levels";
import { NameField } from "./name";
import { HouseRules } from "./table-facts";

/** Makes the table, and goes to sit there as its host. */
export async function host(request: MessageInitShape<typeof CreateTableRequestSchema>) {
  const { table, hostToken } = await call(lobby.createTable, request);
  if (!table) return;
  saveSeat(table.id, {
    hostToken,
    request: { requestId: newSecret(), name: playerName.peek().trim() },
  });
  go(href("table", table.id));
}

function useGame(game: string) {
  const find = async () => (await call(lobby.listGames, {})).games.find(({ id }) => id === game);
  return useLoaded(find, game);
}

/** What the form holds. A clock that is absent stays as the server has it. */
interface Settings {
  seats: number;
  teamSize: number;
  title: string;
  fast: boolean;
  hints: boolean;
  spectatorsTalk: boolean;
  private: boolean;
  longGame?: boolean;
  decision?: number;
  claim?: number;
}

function requestFor({ fast, longGame, decision, claim, ...rest }: Settings) {
  const duration = (seconds?: number) =>
    seconds === undefined ? undefined : { seconds: BigInt(seconds) };
  return {
    ...rest,
    pace: fast ? Pace.FAST : Pace.NORMAL,
    timers: { decision: duration(decision), claim: duration(claim) },
    rules:
      longGame === undefined
        ? undefined
        : { game: { case: "redCliffs", value: { longGame } } as const },
  };
}

const longGameOf = ({ rules }: GameInfo | Table) =>
  rules?.game.case === "redCliffs" ? rules.game.value.longGame : undefined;

export function NewTable({ game, alone }: { game: string; alone: boolean }) {
  const info = useGame(game);
  const guide = useLoaded(() => call(coach.getGuide, { game }), game);
  const secret = useMemo(newSecret, []);
  if (!info.value) return <Pending of={info} />;
  const create = (settings: Settings) => {
    const bots = alone ? Array<string>(settings.seats - 1).fill(botLevel.peek()) : [];
    return host({ ...requestFor(settings), game, bots, manualStart: !alone, requestId: secret });
  };
  const off = { fast: false, hints: false, spectatorsTalk: false, private: false };
  const shape = { seats: info.value.shapes[0]?.seats ?? 2, teamSize: 1 };
  return (
    <>
      <SettingsForm
        info={info.value}
        purpose={alone ? "alone" : "new"}
        initial={{
          ...off,
          ...shape,
          title: "",
          decision: 90,
          claim: 8,
          longGame: longGameOf(info.value),
        }}
        onSubmit={create}
      />
      <HouseRules changes={guide.value?.ruleChanges ?? []} />
    </>
  );
}

export function ChangeTable({ token, table }: { token: string; table: Table }) {
  const info = useGame(table.game);
  if (!info.value) return <Pending of={info} />;
  const initial = {
    seats: table.seats.length,
    teamSize: table.teamSize,
    title: table.title,
    fast: table.pace === Pace.FAST,
    hints: table.hintsAllowed,
    spectatorsTalk: table.spectatorsTalk,
    private: table.private,
    longGame: longGameOf(table),
    decision: Number(table.timers?.decision?.seconds),
    claim: Number(table.timers?.claim?.seconds),
  };
  const change = async (settings: Settings) => {
    await call(lobby.changeTable, { ...requestFor(settings), token });
    closeDialog();
  };
  return <SettingsForm info={info.value} purpose="change" initial={initial} onSubmit={change} />;
}

interface Props {
  info: GameInfo;
  purpose: "alone" | "new" | "change";
  initial: Settings;
  onSubmit: (settings: Settings) => Promise<unknown>;
}

function SettingsForm({ info, purpose, initial, onSubmit }: Props) {
  const [settings, setSettings] = useState(initial);
  const field = <K extends keyof Settings>(key: K) => ({
    value: settings[key] as NonNullable<Settings[K]>,
    onChange: (value: Settings[K]) => setSettings((old) => ({ ...old, [key]: value })),
  });
  const shape = info.shapes.find((each) => shapeName(each) === shapeName(settings));
  const shared = purpose !== "alone";
  const cliffs = settings.longGame !== undefined;
  return (
    <Form onSubmit={() => onSubmit(settings)}>
      {purpose !== "change" && <NameField />}
      {info.shapes.length > 1 && (
        <Select
          label="Table"
          value={shape}
          options={info.shapes.map((each) => [each, shapeName(each)])}
          onChange={(each) =>
            each && setSettings({ ...settings, seats: each.seats, teamSize: each.teamSize })
          }
        />
      )}
      {shared ? <Switch label="Allow hints" {...field("hints")} /> : <LevelField game={info.id} />}
      <details open={purpose === "change"}>
        <summary>More settings</summary>
        <div class="form">
          {shared && <TextField label="Title" {...field("title")} />}
          {shared && (
            <NumberField label="Seconds for a move (0: no limit)" {...field("decision")} />
          )}
          {shared && cliffs && <NumberField label="Seconds to call Peng!" {...field("claim")} />}
          {cliffs && <Switch label="Long game, for 2 or 3 players" {...field("longGame")} />}
          <Switch label="Fast pace: bots do not wait" {...field("fast")} />
          {shared && <Switch label="Let spectators talk" {...field("spectatorsTalk")} />}
          {purpose !== "change" && (
            <Switch label="Private: only by its link" {...field("private")} />
          )}
        </div>
      </details>
      <Button look="primary">
        {{ alone: "Play", new: "Open the table", change: "Save" }[purpose]}
      </Button>
    </Form>
  );
}
