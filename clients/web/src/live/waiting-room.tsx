import { Occupant, type Table } from "#v1/table";
import { gameTitle, tableTitle } from "../games";
import { TableFacts } from "../lobby/table-facts";
import { ChangeTable } from "../lobby/table-form";
import { call, lobby } from "../net/calls";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { Invitation } from "../ui/invitation";
import { MenuButton } from "../ui/menu";
import { attempt } from "../ui/notices";
import { Screen } from "../ui/screen";
import { counted } from "../ui/words";
import { Banners } from "./banners";
import { Chat, useUnbrokenTyping } from "./chat";
import { Tally } from "./result";
import { askForBots, Players } from "./seats";
import type { TableSession } from "./session";
import { TableMenu } from "./table-menu";

export function WaitingRoom({ session, table }: { session: TableSession; table: Table }) {
  const { token } = session;
  useUnbrokenTyping(session);
  const empty = table.seats.filter((seat) => seat.occupant === Occupant.EMPTY).length;
  const host = session.me.value?.host;
  const change = () => openDialog("Table settings", <ChangeTable token={token} table={table} />);
  return (
    <Screen
      title={tableTitle(table)}
      detail={`${table.title ? gameTitle(table.game) : "Waiting room"} · table ${table.id}`}
      banners={<Banners session={session} />}
      tools={
        <MenuButton>
          <TableMenu session={session} />
        </MenuButton>
      }
    >
      <div class="columns">
        <div>
          <section class="box">
            <h2 aria-live="polite">
              {empty
                ? `Waiting for ${counted(empty, "more player")}`
                : host
                  ? "Everybody is here"
                  : "Waiting for the host to start"}
            </h2>
            <Players session={session} />
            {host && (
              <div class="actions">
                <Button icon="shuffle" onClick={() => attempt(call(lobby.shuffleSeats, { token }))}>
                  Shuffle
                </Button>
                {empty ? (
                  <Button icon="bot" onClick={() => askForBots(token, table)}>
                    Fill with bots
                  </Button>
                ) : (
                  <Button
                    icon="play"
                    look="primary"
                    onClick={() => attempt(call(lobby.startTable, { token }))}
                  >
                    Start
                  </Button>
                )}
              </div>
            )}
            <Tally table={table} />
          </section>
          <section class="box">
            <h2>Invite</h2>
            <Invitation tableId={table.id} />
          </section>
        </div>
        <div>
          <div class="box">
            <h2>Chat</h2>
            <Chat session={session} />
          </div>
          <section class="box">
            <h2>Settings</h2>
            <TableFacts table={table} />
            {host && (
              <Button icon="settings" onClick={change}>
                Change
              </Button>
            )}
          </section>
        </div>
      </div>
    </Screen>
  );
}
