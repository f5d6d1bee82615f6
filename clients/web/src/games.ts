import type { Shape } from "#v1/lobby_service";
import type { Table } from "#v1/table";

/** The games that this page has a board for, by id. */
export const GAMES: Record<string, { title: string; blurb: string; cards: string[] }> = {
  "red-cliffs": {
    title: "Red Cliffs",
    blurb: "Make sets of three, keep a card of each to score, and Peng! the discards.",
    cards: ["B7", "Gma", "Rwa"],
  },
  "battle-of": {
    title: "The Battle Of…",
    blurb: "A duel of bluffs over four lanes, with an ordinary deck.",
    cards: ["9S", "QH", "KD"],
  },
};

const TEAMS = ["Red", "Blue", "Green", "White"];

export const gameTitle = (game: string) => GAMES[game]?.title ?? game;

export const tableTitle = (table: Pick<Table, "title" | "game">) =>
  table.title || gameTitle(table.game);

export const seatName = (table: Table, seat: number) => table.seats[seat]?.name ?? "";

export const sideName = (table: Table, side: number) =>
  table.teamSize > 1 ? `Team ${TEAMS[side]}` : seatName(table, side);

export const shapeName = ({ seats, teamSize }: Pick<Shape, "seats" | "teamSize">) =>
  `${seats} players${teamSize > 1 ? `, teams of ${teamSize}` : ""}`;
