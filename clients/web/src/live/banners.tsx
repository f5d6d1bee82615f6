import { Button } from "../ui/button";
import { SeatRequests } from "./seats";
import type { TableSession } from "./session";

export function Banners({ session }: { session: TableSession }) {
  const fault = session.table.value?.storageFault;
  const text = session.online.value ? fault : "The connection is lost. Trying again…";
  return (
    <>
      {text && (
        <p class="banner trouble" role="alert">
          {text}
        </p>
      )}
      {session.me.value?.covered && !session.scene.value?.update.result && (
        <div class="banner" role="alert">
          <p>A bot is playing for you.</p>
          <Button look="primary" onClick={() => session.showPresence()}>
            I am back
          </Button>
        </div>
      )}
      <SeatRequests session={session} />
    </>
  );
}
