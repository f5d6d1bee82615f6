import type { Table } from "#v1/table";
import type { GameResult } from "#v1/update";
import { seatName } from "../games";
import { call, lobby } from "../net/calls";
import { href } from "../routes";
import { Button } from "../ui/button";
import { attempt } from "../ui/notices";
import { listed } from "../ui/words";
import type { TableSession } from "./session";

export function verdict(table: Table, result: GameResult, viewer?: number): string {
  const { winningSeats, resignedSeat } = result;
  const names = winningSeats.map((seat) => (seat === viewer ? "you" : seatName(table, seat)));
  const single = names.length === 1 && winningSeats[0] !== viewer;
  const won = `${listed(names).replace(/^you\b/, "You")} ${single ? "wins" : "win"}`;
  if (!names.length) return "A draw";
  return resignedSeat === undefined ? won : `${won} by resignation`;
}

/** Who has won the evening so far. */
export function Tally({ table }: { table: Table }) {
  if (!table.tally.length) return null;
  return (
    <ol class="tally" aria-label="Games won at this table">
      {table.tally.map(({ name, wins, games }) => (
        <li>
          <bdi>{name}</bdi> <b>{wins}</b>
          <span class="quiet"> of {games}</span>
        </li>
      ))}
    </ol>
  );
}

export function Result(props: { session: TableSession; table: Table; result: GameResult }) {
  const { session, table, result } = props;
  const { token } = session;
  const me = session.me.value;
  const host = table.seats.find((seat) => seat.host);
  const open = !session.refusal.value;
  const rematch = () => attempt(call(lobby.startRematch, { token, gather: true }));
  return (
    <>
      <div class="asked result" role="status">
        <h2>{verdict(table, result, me?.number)}</h2>
        <Tally table={table} />
        {table.practice && <p class="quiet">A practice game counts in no standings.</p>}
        {open && host && !me?.host && <p class="quiet">{host.name} may call a rematch.</p>}
        {!open && <p class="quiet">This table has closed.</p>}
      </div>
      <div class="buttons">
        <Button href={href("replay", table.id, me?.number ?? "all")}>Replay</Button>
        {me && <Button href={href("review", table.id, me.number)}>Review</Button>}
        {open && me?.host && (
          <Button look="primary" onClick={rematch}>
            Rematch
          </Button>
        )}
      </div>
    </>
  );
}
