import { useEffect, useState } from "preact/hooks";
import { RefusalReason } from "#v1/refusal";
import { Occupant, type Table, TableStatus } from "#v1/table";
import { CardFace } from "../cards/card";
import { GAMES, gameTitle, tableTitle } from "../games";
import { call, lobby } from "../net/calls";
import { asCallError } from "../net/errors";
import { follow } from "../net/streams";
import { useLoaded } from "../net/use-loaded";
import { href } from "../routes";
import { savedSeats, saveSeat } from "../storage";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { Invitation } from "../ui/invitation";
import { Screen, Spinner } from "../ui/screen";
import { counted } from "../ui/words";
import { CodeForm } from "./code";
import { Preferences } from "./preferences";
import { NewTable } from "./table-form";

function usePublicTables() {
  const [tables, setTables] = useState<Table[]>();
  const [trouble, setTrouble] = useState("");
  useEffect(
    () =>
      follow(lobby.watchTables, {
        request: () => ({}),
        message({ kind }) {
          setTrouble("");
          if (kind.case === "list") setTables(kind.value.tables);
        },
        dropped: () => setTrouble("The connection is lost. Trying again…"),
        ended: (refusal) => setTrouble(refusal?.message ?? ""),
      }),
    [],
  );
  return { tables, trouble };
}

/** A finished table stays listed for this long, since it is the way to a rematch. */
const AFTER_GAME_MS = 15 * 60_000;

/** The tables at which this browser has a seat, newest first. Vanished ones are forgotten. */
async function ownTables(): Promise<Table[]> {
  const found: Table[] = [];
  for (const [tableId, seat] of savedSeats()) {
    if (seat.finishedAt && Date.now() - seat.finishedAt > AFTER_GAME_MS) continue;
    try {
      const { table } = await call(lobby.getTable, { tableId });
      if (table) found.unshift(table);
      if (table?.status === TableStatus.FINISHED && !seat.finishedAt) {
        saveSeat(tableId, { ...seat, finishedAt: Date.now() });
      }
    } catch (thrown) {
      const error = asCallError(thrown);
      if (error.temporary) throw error;
      if (error.reason === RefusalReason.UNKNOWN_TABLE) saveSeat(tableId, undefined);
    }
  }
  return found;
}

export function Lobby() {
  const server = useLoaded(() => call(lobby.getServer, {}), "").value;
  const own = useLoaded(ownTables, "").value ?? [];
  const { tables, trouble } = usePublicTables();
  const fresh = (table: Table) => tables?.find(({ id }) => id === table.id) ?? table;
  const others = tables?.filter((table) => !own.some(({ id }) => id === table.id)) ?? [];
  const listed = [...own.map(fresh), ...others.toReversed().sort((a, b) => a.status - b.status)];
  const tools = (
    <>
      <Button
        icon="qr"
        label="Invite"
        look="plain"
        onClick={() => openDialog("Invite", <Invitation />)}
      />
      <Button
        icon="settings"
        label="Preferences"
        look="plain"
        onClick={() => openDialog("Preferences", <Preferences />)}
      />
    </>
  );
  const banner = trouble && (
    <p class="banner trouble" role="alert">
      {trouble}
    </p>
  );
  return (
    <Screen title="Battle Table" detail={server?.name} back={false} tools={tools} banners={banner}>
      <div class="columns lobby">
        <section class="box">
          <h2>Tables</h2>
          {!tables && <Spinner />}
          {tables && !listed.length && (
            <p class="quiet">No table is open. Host one, or play against bots.</p>
          )}
          <ul class="rows">
            {listed.map((table, index) => (
              <TableRow key={table.id} table={table} own={index < own.length} />
            ))}
          </ul>
          <nav class="links">
            <Button
              icon="phone"
              look="plain"
              onClick={() => openDialog("Enter a code", <CodeForm />)}
            >
              Enter a code
            </Button>
            <Button icon="chart" look="plain" href={href("standings")}>
              Standings
            </Button>
            <Button icon="list" look="plain" href={href("games")}>
              Past games
            </Button>
          </nav>
        </section>
        <div>
          {Object.entries(GAMES).map(([game, { title, blurb, cards }]) => (
            <section class="box game" aria-label={title}>
              <div class={`fan ${game}`} aria-hidden="true">
                {cards.map((card) => (
                  <CardFace card={card} />
                ))}
              </div>
              <div>
                <h2>{title}</h2>
                <p class="quiet">{blurb}</p>
              </div>
              <div class="actions">
                <Button href={href("learn", game)}>Learn</Button>
                <Button
                  onClick={() =>
                    openDialog(`Host ${title}`, <NewTable game={game} alone={false} />)
                  }
                >
                  Host
                </Button>
                <Button
                  look="primary"
                  onClick={() =>
                    openDialog(`${title} against bots`, <NewTable game={game} alone />)
                  }
                >
                  Play bots
                </Button>
              </div>
            </section>
          ))}
        </div>
      </div>
    </Screen>
  );
}

function TableRow({ table, own }: { table: Table; own: boolean }) {
  const taken = table.seats.filter((seat) => seat.occupant !== Occupant.EMPTY);
  const free = table.seats.length - taken.length;
  const over = table.status === TableStatus.FINISHED;
  const playing = over ? "game over" : table.paused ? "paused" : "in play";
  const waiting = free ? `${counted(free, "seat")} free` : "full";
  const notes = [
    table.title && gameTitle(table.game),
    table.status === TableStatus.WAITING ? waiting : playing,
    table.ruleChanges.length > 0 && "house rules",
    taken.map((seat) => seat.name).join(", "),
  ];
  return (
    <li>
      <span class="thumbnail" aria-hidden="true">
        <CardFace card={GAMES[table.game]?.cards.at(-1) ?? ""} />
      </span>
      <span class="grow">
        <bdi class="strong">{tableTitle(table)}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
      <Button
        look={(own || free) && !over ? "primary" : undefined}
        href={href(own || free ? "table" : "watch", table.id)}
      >
        {over ? "Open" : own ? "Continue" : free ? "Join" : "Watch"}
      </Button>
    </li>
  );
}
