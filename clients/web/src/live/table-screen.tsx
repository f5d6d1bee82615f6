/** Chooses what to show of a table: its door, its waiting room, its game, or why none of them. */
import { useEffect, useLayoutEffect } from "preact/hooks";
import { RefusalReason } from "#v1/refusal";
import { href, redirect } from "../routes";
import { savedSeats, saveSeat } from "../storage";
import { Button } from "../ui/button";
import { closeDialog } from "../ui/dialog";
import { DeadEnd, Screen, Spinner } from "../ui/screen";
import { Banners } from "./banners";
import { Door, Gone } from "./door";
import { Game } from "./game";
import { closeSession, session as current, openSession, type TableSession } from "./session";
import { Television } from "./television";
import { WaitingRoom } from "./waiting-room";

export type Role = "table" | "watch" | "screen";

export function TableScreen({ tableId, role }: { tableId: string; role: Role }) {
  const watching = role !== "table";
  const open = current.value;
  const session = open?.tableId === tableId && open.watching === watching ? open : undefined;
  const entitled = watching || savedSeats().has(tableId);
  useLayoutEffect(() => {
    if (!entitled) closeSession();
    else if (!session) openSession(tableId, watching);
  }, []);
  const rematch = session?.rematch.value;
  useEffect(() => {
    if (!rematch) return;
    if (!watching) saveSeat(tableId, undefined);
    redirect(href(role, rematch.tableId));
  }, [rematch]);
  if (!session) return entitled ? null : <Door tableId={tableId} />;
  const [table, scene] = [session.table.value, session.scene.value];
  if (session.refusal.value && !scene?.update.result) return <Refused session={session} />;
  if (!table) return <Arriving session={session} />;
  if (role === "screen") return <Television session={session} table={table} />;
  if (scene) return <Game session={session} scene={scene} />;
  return <WaitingRoom session={session} table={table} />;
}

function Arriving({ session }: { session: TableSession }) {
  const asking = !session.watching && savedSeats().get(session.tableId)?.request?.askForSeat;
  const withdraw = () => {
    saveSeat(session.tableId, undefined);
    closeSession();
  };
  return (
    <Screen title="Table" banners={<Banners session={session} />}>
      <Spinner text={asking ? "Waiting for the table to approve…" : undefined} />
      {asking && (
        <div class="narrow actions">
          <Button onClick={withdraw}>Never mind</Button>
        </div>
      )}
    </Screen>
  );
}

function Refused({ session }: { session: TableSession }) {
  const { tableId } = session;
  useLayoutEffect(closeDialog, []);
  const { reason, message = "" } = session.refusal.value ?? {};
  if (reason === RefusalReason.UNKNOWN_TABLE) return <Gone tableId={tableId} text={message} />;
  if (reason === RefusalReason.TABLE_CLOSED) return <DeadEnd title="Table closed" text={message} />;
  if (!session.watching && !savedSeats().has(tableId)) {
    const lost = reason === RefusalReason.BAD_TOKEN;
    return (
      <Door tableId={tableId} refusal={lost ? "Your seat here is no longer yours." : message} />
    );
  }
  const replaced = reason === RefusalReason.REPLACED;
  return (
    <DeadEnd title={replaced ? "Your seat is elsewhere" : "Disconnected"} text={message}>
      <Button look="primary" onClick={() => session.connect()}>
        {replaced ? "Play here" : "Try again"}
      </Button>
    </DeadEnd>
  );
}
