/** Something on the board that can be touched. The protocol's CoachService names the spots. */
import type { ComponentChildren } from "preact";
import { call, coach } from "../net/calls";
import { openDialog } from "../ui/dialog";
import { attempt } from "../ui/notices";
import { spoken, Words } from "../ui/prose";
import { classes } from "../ui/words";
import type { Picker } from "./picker";
import type { Scene } from "./scene";

export interface BoardProps {
  scene: Scene;
  picker: Picker;
}

export const stateOf = (picker: Picker, name: string) =>
  picker.preview.value.spots.find((state) => state.spot === name);

export async function explain(picker: Picker, spot: string): Promise<void> {
  picker.explaining.value = false;
  const reply = await attempt(call(coach.explain, { moment: picker.question?.moment, spot }));
  if (!reply?.section) return;
  openDialog(reply.section.heading, <Words of={reply.section.body} />);
}

const LONG_PRESS_MS = 500;
let pressTimer: number | undefined;
let pressWasLong = false;

/** An iPhone has no contextmenu event, so a long press is timed here. */
function onLongPress(act: () => void) {
  const release = () => clearTimeout(pressTimer);
  return {
    onPointerDown(event: PointerEvent) {
      release();
      pressWasLong = false;
      if (event.pointerType !== "touch") return;
      pressTimer = setTimeout(() => {
        pressWasLong = true;
        act();
      }, LONG_PRESS_MS);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onContextMenu(event: Event) {
      event.preventDefault();
      release();
      if (!pressWasLong) act();
    },
  };
}

interface Props {
  picker: Picker;
  name: string;
  /** What a screen reader says of it. */
  label: string;
  class: string;
  /** A touch explains it, unless the coach invites the pick. */
  informative?: boolean;
  /** Shown in its corner. */
  points?: string;
  children: ComponentChildren;
}

export function Spot({ picker, name, label, informative, points, children, ...props }: Props) {
  const state = stateOf(picker, name);
  const { picked = false, fits = false, badge = "" } = state ?? {};
  function touch(event: MouseEvent) {
    if (pressWasLong && event.detail) return;
    const inert = !picker.question?.promptId || (informative && !fits && !picked);
    if (picker.explaining.peek() || inert) explain(picker, name);
    else picker.pick(name);
  }
  const words = [label, fits && "fits", points, badge];
  return (
    <button
      type="button"
      class={`spot ${props.class} ${classes({ picked, fits })}`}
      data-spot={name}
      aria-pressed={informative && !fits && !picked ? undefined : picked}
      title={spoken(state?.note) || undefined}
      onClick={touch}
      {...onLongPress(() => explain(picker, name))}
    >
      <span class="look" aria-hidden="true">
        {children}
        {points && <span class="points">{points}</span>}
        {badge && <span class="badge">{badge}</span>}
      </span>
      <span class="unseen">{words.filter(Boolean).join(", ")}</span>
    </button>
  );
}
