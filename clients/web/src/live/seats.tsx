/** The list of a table's seats, and what can be done about each. */

import type { ComponentChildren } from "preact";
import { Occupant, type Seat, type Table, TableStatus } from "#v1/table";
import { seatNotes, TeamMark } from "../board/player";
import { LevelField } from "../lobby/levels";
import { call, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { botLevel } from "../storage";
import { Button } from "../ui/button";
import { closeDialog, confirm, openDialog } from "../ui/dialog";
import { Form } from "../ui/fields";
import { Icon } from "../ui/icon";
import { Item, openMenu } from "../ui/menu";
import { attempt } from "../ui/notices";
import { Pending } from "../ui/screen";
import { counted } from "../ui/words";
import type { TableSession } from "./session";

export function SeatList(props: {
  table: Table;
  own?: number;
  tools?: (seat: Seat) => ComponentChildren;
}) {
  const { table } = props;
  return (
    <ol class="rows seat-list">
      {table.seats.map((seat) => {
        const empty = seat.occupant === Occupant.EMPTY;
        const notes = [...(seat.number === props.own ? ["you"] : []), ...seatNotes(seat)];
        return (
          <li key={seat.number}>
            <span class={empty ? "avatar empty" : "avatar"}>
              {!empty && (
                <Icon
                  name={seat.occupant === Occupant.BOT ? "bot" : seat.host ? "crown" : "person"}
                />
              )}
            </span>
            <TeamMark table={table} side={seat.side} />
            <span class="grow">
              {empty ? (
                <span class="quiet">Seat {seat.number} is empty</span>
              ) : (
                <bdi class="strong">{seat.name}</bdi>
              )}
              {!empty && <small>{notes.join(" · ")}</small>}
            </span>
            {props.tools?.(seat)}
          </li>
        );
      })}
    </ol>
  );
}

export function Players({ session }: { session: TableSession }) {
  const table = session.table.value;
  if (!table) return null;
  const tools = (seat: Seat) => {
    const items = seatItems(session, table, seat).filter(Boolean);
    const title = seat.name || `Seat ${seat.number}`;
    const open = () => openMenu(title, items);
    return (
      items.length > 0 && (
        <Button icon="more" label={`Options for ${title}`} look="plain" onClick={open} />
      )
    );
  };
  return (
    <>
      <SeatList table={table} own={session.seat.value} tools={tools} />
      {table.spectators > 0 && <p class="quiet">{table.spectators} watching</p>}
    </>
  );
}

function seatItems(session: TableSession, table: Table, seat: Seat): ComponentChildren[] {
  const { token } = session;
  const me = session.me.value;
  if (!me) return [];
  const at = { token, seat: seat.number };
  const [own, waiting] = [seat.number === me.number, table.status === TableStatus.WAITING];
  const [empty, person] = [seat.occupant === Occupant.EMPTY, seat.occupant === Occupant.PERSON];
  const offerable = own || (!empty && (!person || seat.away || seat.covered));
  const swapWith = (other: Seat) =>
    other.number !== seat.number && (
      <Item
        icon="swap"
        onClick={() => attempt(call(lobby.swapSeats, { ...at, otherSeat: other.number }))}
      >
        {other.name || `Seat ${other.number} (empty)`}
      </Item>
    );
  const remove = () =>
    confirm(
      `Remove ${seat.name}?`,
      waiting ? "The seat will be empty." : "A bot will take the seat.",
      "Remove",
      () => attempt(call(lobby.removePlayer, at)),
    );
  return [
    waiting && empty && (
      <Item icon="person" onClick={() => attempt(call(lobby.chooseSeat, at))}>
        Move here
      </Item>
    ),
    me.host && waiting && empty && (
      <Item icon="bot" onClick={() => askForBots(token, table, seat.number)}>
        Seat a bot here
      </Item>
    ),
    me.host && waiting && !empty && (
      <Item
        icon="swap"
        onClick={() => openMenu(`Swap ${seat.name} with`, table.seats.map(swapWith))}
      >
        Swap seats
      </Item>
    ),
    offerable && table.status !== TableStatus.FINISHED && (
      <Item icon="phone" onClick={() => offerSeat(token, seat.number)}>
        {own ? "Move to another device" : "Offer this seat to somebody"}
      </Item>
    ),
    me.host && person && !own && (
      <Item icon="crown" onClick={() => attempt(call(lobby.passHost, at))}>
        Make host
      </Item>
    ),
    me.host && waiting && seat.occupant === Occupant.BOT && (
      <Item icon="close" onClick={() => attempt(call(lobby.removeBot, at))}>
        Remove the bot
      </Item>
    ),
    me.host && !own && (person || (!waiting && !seat.botLevel)) && (
      <Item icon="close" onClick={remove}>
        Remove from the table
      </Item>
    ),
  ];
}

/** With no seat, for every empty one. */
export function askForBots(token: string, table: Table, seat?: number): void {
  const add = async () => {
    await call(lobby.addBots, { token, seat, level: botLevel.peek() });
    closeDialog();
  };
  openDialog(
    seat === undefined ? "Fill with bots" : "Seat a bot",
    <Form onSubmit={add}>
      <LevelField game={table.game} />
      <Button look="primary">Add</Button>
    </Form>,
  );
}

export function offerSeat(token: string, seat?: number): void {
  openDialog("Seat code", <SeatCode token={token} seat={seat} />);
}

function SeatCode(request: { token: string; seat?: number }) {
  const offer = useLoaded(() => call(lobby.offerSeat, request), "");
  if (!offer.value) return <Pending of={offer} />;
  const minutes = Math.round(Number(offer.value.timeLeft?.seconds ?? 0) / 60);
  return (
    <>
      <p class="code">{offer.value.code}</p>
      <p>
        On the other device, open this server's lobby, choose <b>Enter a code</b>, and type this. It
        works once, for {counted(minutes, "minute")}.
      </p>
    </>
  );
}

/** Those who ask for a seat, and the buttons that answer them. */
export function SeatRequests({ session }: { session: TableSession }) {
  const { token } = session;
  const table = session.table.value;
  const request = table?.seatRequests[0];
  if (!token || !request) return null;
  const decide = (approve: boolean) => () =>
    attempt(call(lobby.decideSeatRequest, { token, id: request.id, approve }));
  return (
    <div class="banner" role="alert">
      <p>
        <bdi class="strong">{request.name}</bdi> asks for {table.seats[request.seat]?.name}'s seat.
      </p>
      <Button onClick={decide(false)}>Decline</Button>
      <Button look="primary" onClick={decide(true)}>
        Approve
      </Button>
    </div>
  );
}
