/** What the bar above any board offers. */
import type { Table } from "#v1/table";
import { Guide } from "../learn/guide";
import { Preferences } from "../lobby/preferences";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { Item } from "../ui/menu";
import { KEY_HELP } from "./keys";
import { Log } from "./log";
import type { Picker } from "./picker";
import type { Scene } from "./scene";
import { RoundScore, scoredRounds } from "./scores";

export function ExplainButton({ picker }: { picker: Picker }) {
  const toggle = () => {
    picker.explaining.value = !picker.explaining.peek();
  };
  return (
    <Button
      icon="info"
      label="Explain"
      look="plain"
      pressed={picker.explaining.value}
      onClick={toggle}
    />
  );
}

export function BoardItems({ scene }: { scene: Scene }) {
  const { table } = scene;
  const rounds = scoredRounds(scene).toReversed();
  const scores = rounds.map((round) => <RoundScore table={table} round={round} />);
  const keys = KEY_HELP.map(([key, effect]) => [<dt>{key}</dt>, <dd>{effect}</dd>]);
  return (
    <>
      <Item icon="list" onClick={() => openDialog("Moves so far", <Log scene={scene} />)}>
        Moves so far
      </Item>
      {rounds.length > 0 && (
        <Item icon="chart" onClick={() => openDialog("Past rounds", scores)}>
          Past rounds
        </Item>
      )}
      <CommonItems table={table} />
      {matchMedia("(any-hover: hover)").matches && (
        <Item icon="keys" onClick={() => openDialog("Keys", <dl class="facts">{keys}</dl>)}>
          Keys
        </Item>
      )}
    </>
  );
}

/** What a table's menu has, with or without a game. */
export function CommonItems({ table }: { table: Table }) {
  return (
    <>
      {" "}
      <Item
        icon="book"
        onClick={() => openDialog("Rules", <Guide game={table.game} rules={table.rules} />)}
      >
        Rules
      </Item>
      <Item icon="settings" onClick={() => openDialog("Preferences", <Preferences />)}>
        Preferences
      </Item>
    </>
  );
}
