import type { Table } from "#v1/table";
import type { Event, Update } from "#v1/update";

/** One moment as the board draws it, at a table, in a lesson or in a replay. */
export interface Scene {
  table: Table;
  update: Update;
  /** All so far, the update's own included. */
  events: Event[];
  /** In a replay with open hands, each seat's view. */
  openViews?: Update[];
}

/** The viewer's seat. A spectator has none. */
export const viewerOf = (scene: Scene) => scene.update.view.value?.seat;

export const openHand = (scene: Scene, seat: number) =>
  seat === viewerOf(scene) ? undefined : scene.openViews?.[seat]?.view.value?.hand;

export function stageOf({ update: { view } }: Scene): string {
  if (view.case === "battleOf") return view.value.turn ? `Turn ${view.value.turn}` : "Deployment";
  if (view.case !== "redCliffs") return "";
  const { round, target, lastLap, winningSide } = view.value;
  if (winningSide !== undefined) return "The game is over";
  return `Round ${Math.max(round, 1)} · ${lastLap ? "last lap" : `to ${target}`}`;
}
