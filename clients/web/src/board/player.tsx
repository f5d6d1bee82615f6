import { Occupant, type Seat, type Table } from "#v1/table";
import { Emblem } from "../cards/emblems";
import type { Colour } from "../cards/names";
import { sideName } from "../games";
import { Icon } from "../ui/icon";

/** What there is to say of who has a seat, beside the name. */
export function seatNotes(seat: Seat): string[] {
  const level = seat.namedLevel ? `${seat.botLevel}, ${seat.botHost || "somebody"}'s own` : "";
  return [
    seat.host && "host",
    seat.occupant === Occupant.BOT && (level || `${seat.botLevel} bot`.trim()),
    seat.covered ? "a bot stands in" : seat.away && "away",
  ].filter((note) => typeof note === "string");
}

export function TeamMark({ table, side }: { table: Table; side: number }) {
  if (table.teamSize < 2) return null;
  return (
    <svg
      class={`team team-${side}`}
      viewBox="0 0 20 20"
      role="img"
      aria-label={sideName(table, side)}
    >
      <Emblem of={"RBGW".charAt(side) as Colour} x={10} y={10} size={18} />
    </svg>
  );
}

export function PlayerName({ table, seat }: { table: Table; seat: Seat }) {
  const absent = seat.covered || seat.away;
  return (
    <span class="player">
      <TeamMark table={table} side={seat.side} />
      <bdi>{seat.name}</bdi>
      {seat.occupant === Occupant.PERSON && absent && <Icon name="away" label="away" />}
      {(seat.occupant === Occupant.BOT || seat.covered) && <Icon name="bot" label="bot" />}
    </span>
  );
}
