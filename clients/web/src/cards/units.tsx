/** The four units' pictures, on a card of 60 by 84. */
import type { ComponentChildren } from "preact";
import type { Suit } from "./names";

const SPEAR = (
  <path d="M30 26c4 6 4.5 10 1.2 14l2.3 2.5h-2.3V69h-2.4V42.5h-2.3l2.3-2.5c-3.3-4-2.8-8 1.2-14z" />
);

export const UNIT_PICTURES: Record<Suit, ComponentChildren> = {
  // A horse's head.
  D: (
    <>
      <path d="M21 68c0-9 8-12 9-20-3 2-6 2-8 3l-3 4c-4 1-8-2-7-5l9-14 4-3 1-6 5 5c14 0 19 15 17 36z" />
      <path class="cut" d="M34 37c7 4 10 14 9 27M17.5 45l5 4" />
      <circle class="paper" cx="25" cy="39.5" r="1.5" />
    </>
  ),
  // A shield over a sword.
  C: (
    <>
      <g transform="rotate(42 31 49)">
        <path d="M29 29h4v44l-2 4-2-4zM24.5 27.5h13v2.6h-13zM29.7 21h2.6v7h-2.6z" />
        <circle cx="31" cy="21" r="2.4" />
      </g>
      <path
        class="outlined"
        d="M30 33c4 3 9 4 14 4 1 16-4 26-14 32-10-6-15-16-14-32 5 0 10-1 14-4z"
      />
      <path class="cut" d="M30 39v23M21.5 48h17" />
    </>
  ),
  // Three spears.
  S: (
    <>
      {SPEAR}
      <g transform="rotate(-17 30 84) translate(0 1)">{SPEAR}</g>
      <g transform="rotate(17 30 84) translate(0 1)">{SPEAR}</g>
    </>
  ),
  // A drawn bow.
  H: (
    <g transform="rotate(-35 30 49)">
      <path d="M27 26c1 5 14 8 14 23S28 67 27 72l-2-1c1-6 12-9 12-22S26 33 25 27z" />
      <path class="string" d="M26 28L15 49l11 21" />
      <path d="M14 48h32v-3l9 4-9 4v-3H14l-4 3H6l4-4-4-4h4z" />
    </g>
  ),
};
