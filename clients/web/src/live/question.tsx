/** What is asked of the coach at a live table, and what the page says without asking. */
import { RedCliffsView_Phase } from "#v1/red_cliffs";
import type { Table } from "#v1/table";
import type { Event } from "#v1/update";
import type { Picker, Question } from "../board/picker";
import type { Scene } from "../board/scene";
import { seatName } from "../games";
import { Sentence, Words } from "../ui/prose";
import type { TableSession } from "./session";

/** Nine pages that each asked about every discard would cost the server far more than the game. */
function isNews({ game }: Event): boolean {
  if (game.case !== "redCliffs") return false;
  const { kind } = game.value;
  if (kind.case === "raided") return kind.value.card !== "";
  return ["roundBegan", "setMade", "redeployed", "eventResolved", "lastLap"].includes(
    kind.case ?? "",
  );
}

export function Waiting({ scene, picker }: { scene: Scene; picker: Picker }) {
  const { view } = scene.update;
  if (view.case !== "redCliffs") return <Words of={picker.preview.value.instruction} />;
  const { phase, claim, decidingSeat, seat } = view.value;
  if (phase === RedCliffsView_Phase.PENG) {
    return (
      <>
        {claim?.kind.case === "peng"
          ? "You called Peng! Is yours the first claim?"
          : "Does anybody call Peng?"}
      </>
    );
  }
  if (decidingSeat === undefined)
    return <>{view.value.round ? "The round is over." : "Dealing…"}</>;
  if (decidingSeat === seat) return null;
  const last = scene.events.at(-1);
  return (
    <>
      {seatName(scene.table, decidingSeat)} is playing…
      <small>
        <Sentence text={last?.text ?? ""} />
      </small>
    </>
  );
}

export function questionAt(session: TableSession): Question {
  const { token, tableId, rewinds } = session;
  const promptId = session.prompt.value?.id ?? 0;
  const source = token
    ? ({ case: "token", value: token } as const)
    : ({ case: "tableId", value: tableId } as const);
  const scene = session.scene.value;
  const news =
    scene?.update.view.case === "redCliffs"
      ? `${rewinds}:${scene.events.filter(isNews).length}`
      : undefined;
  return { news, moment: { source }, promptId, key: `${rewinds}:${promptId}` };
}

export const pauseText = (table: Table) =>
  table.pausedBy ? `${table.pausedBy} paused the game` : "Paused, since nobody was playing";
