import { post } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { Button } from "./button";
import { notify } from "./notices";
import { Pending } from "./screen";

interface Reply {
  url: string;
  /** The code's rows, in which "1" is dark. */
  qr: string[];
  shared: boolean;
}

const QUIET_ZONE = 4;

async function fetchInvitation(tableId: string | undefined): Promise<Reply> {
  const bytes = await post("/invitation", "application/json", JSON.stringify({ tableId }));
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** The link to a table, or to the server, and its QR code. */
export function Invitation({ tableId }: { tableId?: string }) {
  const loaded = useLoaded(() => fetchInvitation(tableId), tableId ?? "");
  if (!loaded.value) return <Pending of={loaded} />;
  const { url, qr, shared } = loaded.value;
  const size = qr.length + 2 * QUIET_ZONE;
  const dark = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return (
    <div class="invitation">
      <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
        <path d={dark.join("")} transform={`translate(${QUIET_ZONE} ${QUIET_ZONE})`} />
      </svg>
      <div>
        <p class="quiet">
          {shared
            ? "Point a phone's camera here, or open"
            : "Only this computer can reach this server, at"}
        </p>
        <p class="link">
          {url.split(/(?=#)/).map((part) => (
            <span>{part}</span>
          ))}
        </p>
        <Button onClick={() => copy(url)}>Copy link</Button>
      </div>
    </div>
  );
}

/** Plain http has no clipboard API. */
function copy(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  notify(copied ? "The link is copied." : "This browser does not allow that. Select the link.");
}
