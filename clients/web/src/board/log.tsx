import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Event } from "#v1/update";
import { cardName } from "../cards/names";
import { Sentence } from "../ui/prose";
import { classes } from "../ui/words";
import type { Scene } from "./scene";

const MOST_LINES = 400;

/** A list that keeps to its end, unless the reader has scrolled back. */
export function Feed(props: { label: string; live?: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const box = element.current;
  const atEnd = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  useLayoutEffect(() => {
    // A dialog is shown only after its contents have been laid out.
    if (atEnd) queueMicrotask(() => element.current?.scrollTo(0, element.current.scrollHeight));
  });
  return (
    <div
      ref={element}
      class="feed"
      role="log"
      aria-live={props.live ? "polite" : "off"}
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
      tabIndex={0}
    >
      {props.children}
    </div>
  );
}

export function Log({ scene }: { scene: Scene }) {
  const first = Math.max(scene.events.length - MOST_LINES, 0);
  return (
    <Feed label="Moves">
      {scene.events.slice(first).map((event, index) => (
        <Entry key={first + index} event={event} />
      ))}
    </Feed>
  );
}

function Entry({ event }: { event: Event }) {
  const turn = event.game.value?.kind.case === "turnBegan";
  return useMemo(
    () => (
      <p class={classes({ turn })}>
        <Sentence text={event.text} />
        {event.mover?.standIn && <span class="quiet"> ({event.mover.name})</span>}
      </p>
    ),
    [event],
  );
}

/** Reads each update's news to a screen reader. */
export function Announcer({ scene }: { scene: Scene }) {
  return (
    <p class="unseen" aria-live="polite">
      {scene.update.events.slice(-6).map(({ text }) => `${text.replace(/\w+/g, cardName)} `)}
    </p>
  );
}
