import { TableStatus } from "#v1/table";
import { BoardItems, CommonItems } from "../board/tools";
import { TableFacts } from "../lobby/table-facts";
import { call, lobby, tables } from "../net/calls";
import { go, href } from "../routes";
import { saveSeat } from "../storage";
import { confirm, openDialog } from "../ui/dialog";
import { Invitation } from "../ui/invitation";
import { Item } from "../ui/menu";
import { attempt } from "../ui/notices";
import { offerSeat, Players } from "./seats";
import type { TableSession } from "./session";

export function TableMenu({ session }: { session: TableSession }) {
  const { token, tableId } = session;
  const [table, scene, me] = [session.table.value, session.scene.value, session.me.value];
  if (!table) return null;
  const playing = me && table.status === TableStatus.PLAYING;
  const depart = (farewell: () => Promise<unknown>) => async () => {
    if (!(await attempt(farewell()))) return;
    saveSeat(tableId, undefined);
    go(href());
  };
  const leave = () =>
    confirm(
      "Give up your seat?",
      playing
        ? "A bot takes it for good. To keep your seat for later, just go to the lobby."
        : "Somebody else may then take it.",
      "Give it up",
      depart(() => call(lobby.leaveTable, { token })),
    );
  const close = () =>
    confirm(
      "Close the table?",
      playing ? "The game ends for everybody, and is not kept." : "Everybody has to leave.",
      "Close it",
      depart(() => call(lobby.closeTable, { token })),
    );
  const resign = () =>
    confirm("Resign?", "Your opponent wins this game.", "Resign", () =>
      attempt(call(tables.resign, { token })),
    );
  const spectatorsTalk = !table.spectatorsTalk;
  const about = [<Players session={session} />, <TableFacts table={table} />];
  return (
    <>
      {playing && !table.paused && (
        <Item icon="pause" onClick={() => attempt(call(tables.pause, { token }))}>
          Pause
        </Item>
      )}
      {me && table.takeBacks && (
        <Item icon="again" onClick={() => attempt(call(tables.takeBack, { token }))}>
          Take back my move
        </Item>
      )}
      {scene ? (
        <>
          <Item icon="person" onClick={() => openDialog("Players and settings", about)}>
            Players and settings
          </Item>
          <BoardItems scene={scene} />
          <Item icon="qr" onClick={() => openDialog("Invite", <Invitation tableId={tableId} />)}>
            Invite
          </Item>
        </>
      ) : (
        <CommonItems table={table} />
      )}
      <Item icon="screen" onClick={() => open(href("screen", tableId))}>
        Open the television view
      </Item>
      {!me && table.status !== TableStatus.FINISHED && (
        <Item icon="person" onClick={() => go(href("table", tableId))}>
          Take a seat
        </Item>
      )}
      {playing && (
        <Item icon="phone" onClick={() => offerSeat(token)}>
          Move to another device
        </Item>
      )}
      {me?.host && (
        <Item
          icon="chat"
          onClick={() => attempt(call(lobby.changeTable, { token, spectatorsTalk }))}
        >
          {spectatorsTalk ? "Let spectators talk" : "Stop spectators talking"}
        </Item>
      )}
      {playing && table.seats.length === 2 && (
        <Item icon="flag" onClick={resign}>
          Resign
        </Item>
      )}
      {me && (
        <Item icon="leave" onClick={leave}>
          Give up my seat
        </Item>
      )}
      {me?.host && (
        <Item icon="close" onClick={close}>
          Close the table
        </Item>
      )}
    </>
  );
}
