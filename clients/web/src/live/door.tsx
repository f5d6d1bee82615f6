/** What somebody without a seat finds at a table's link. */
import { useEffect, useState } from "preact/hooks";
import { Occupant, type Seat, TableStatus } from "#v1/table";
import { gameTitle, tableTitle } from "../games";
import { NameField } from "../lobby/name";
import { TableFacts } from "../lobby/table-facts";
import { call, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { href, redirect } from "../routes";
import { newSecret, playerName, saveSeat } from "../storage";
import { Button } from "../ui/button";
import { Form } from "../ui/fields";
import { DeadEnd, Screen, Spinner } from "../ui/screen";
import { SeatList } from "./seats";
import { openSession } from "./session";

export function Door({ tableId, refusal }: { tableId: string; refusal?: string }) {
  const loaded = useLoaded(() => call(lobby.getTable, { tableId }), tableId + refusal);
  const [missingName, setMissingName] = useState(false);
  const table = loaded.value?.table;
  useEffect(() => {
    // Seats are saved under the id as the server spells it.
    if (table && table.id !== tableId) redirect(href("table", table.id));
  }, [table]);
  if (loaded.error) return <Gone tableId={tableId} text={loaded.error.message} />;
  if (!table)
    return (
      <Screen title="Table">
        <Spinner />
      </Screen>
    );
  const join = (seat?: Seat) => {
    const name = playerName.peek().trim();
    setMissingName(!name);
    if (!name) return;
    const askForSeat = seat && seat.occupant !== Occupant.EMPTY;
    saveSeat(tableId, {
      request: { requestId: newSecret(), name, seat: seat?.number, askForSeat },
    });
    openSession(tableId, false);
  };
  const free = table.seats.some((seat) => seat.occupant === Occupant.EMPTY);
  const over = table.status === TableStatus.FINISHED;
  const tools = (seat: Seat) => {
    const empty = seat.occupant === Occupant.EMPTY;
    if (empty) return table.teamSize > 1 && <Button onClick={() => join(seat)}>Sit here</Button>;
    const unused = seat.botLevel || seat.away || seat.covered;
    return !over && unused && <Button onClick={() => join(seat)}>Ask for it</Button>;
  };
  const complaint = missingName ? "Give your name first." : refusal;
  return (
    <Screen title={tableTitle(table)} detail={`${gameTitle(table.game)} · table ${table.id}`}>
      <section class="box narrow">
        <h2>{free ? "You are invited" : over ? "This game is over" : "Every seat is taken"}</h2>
        <Form onSubmit={() => free && join()}>
          {!over && <NameField />}
          {complaint && (
            <p class="refusal" role="alert">
              {complaint}
            </p>
          )}
          <div class="actions">
            <Button icon="eye" href={over ? href("replay", tableId) : href("watch", tableId)}>
              {over ? "Replay" : "Watch"}
            </Button>
            {free && <Button look="primary">Sit down</Button>}
          </div>
        </Form>
        <SeatList table={table} tools={tools} />
        <TableFacts table={table} />
        <a href={href("learn", table.game)}>New to this game? Learn it in a few minutes.</a>
      </section>
    </Screen>
  );
}

/** A table that is no more. If its game was finished, there is still the replay. */
export function Gone({ tableId, text }: { tableId: string; text: string }) {
  const record = useLoaded(() => call(lobby.getRecord, { tableId, newestFormat: 2 }), tableId);
  return (
    <DeadEnd title="No such table" text={record.value ? "The game at this table is over." : text}>
      {record.value && (
        <Button look="primary" href={href("replay", tableId)}>
          Replay
        </Button>
      )}
    </DeadEnd>
  );
}
