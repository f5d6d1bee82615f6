/** Short messages that show for a few seconds over any screen. */
import { signal } from "@preact/signals";
import { asCallError } from "../net/errors";

interface Notice {
  text: string;
  bad: boolean;
}

const notice = signal<Notice | undefined>(undefined);
let timer: number | undefined;

export function notify(text: string, bad = false): void {
  notice.value = { text, bad };
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      notice.value = undefined;
    },
    Math.min(3000 + 45 * text.length, 10_000),
  );
}

/** The call's result; or nothing, once the player has been told why. */
export async function attempt<T>(result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    notify(asCallError(error).message, true);
    return undefined;
  }
}

export function Notices() {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && <p class={shown.bad ? "bad" : ""}>{shown.text}</p>}
    </div>
  );
}
