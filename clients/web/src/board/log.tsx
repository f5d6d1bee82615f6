import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Event } from "#v1/update";

import { aloud, Sentence } from "../ui/prose";
import { classes } from "../ui/words";
import type { Scene } from "./scene";

const MOST_LINES = 400;

export function Feed(props: { label: string; children: ComponentChildren }) {
  return (
    <div
      class="feed"
      role="log"
      aria-live="off"
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
      tabIndex={0}
    >
      <div>{props.children}</div>
    </div>
  );
}

export function Log({ scene }: { scene: Scene }) {
  const first = Math.max(scene.events.length - MOST_LINES, 0);
  return (
    <Feed label="Moves">
      {!scene.events.length && <p class="quiet">No move has been made yet.</p>}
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
      {scene.update.events.slice(-6).map(({ text }) => `${aloud(text)} `)}
    </p>
  );
}
