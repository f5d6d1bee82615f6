/** The four Beauties' portraits, on a card of 60 by 84. Each is known by her outline. */
import type { ComponentChildren } from "preact";
import type { Beauty } from "./names";

const FIGURE = (
  <>
    <path class="robe" d="M13 68c0-11 7-15 14-17h6c7 2 14 6 14 17z" />
    <path class="skin" d="M27 45h6v6l-3 5-3-5z" />
    <path class="trim" d="M25.5 51.5L30 59l4.5-7.5M30 59l-5 9" />
    <ellipse class="skin" cx="30" cy="39" rx="7.6" ry="9" />
    <path class="line" d="M25 40q1.6 1.4 3.2 0M31.8 40q1.6 1.4 3.2 0" />
    <path class="lips" d="M28.3 44.3q1.7-.9 3.4 0-1.7 1.9-3.4 0z" />
  </>
);
const FRINGE = <path class="hair" d="M21.5 41c-3-17 20-17 17 0-1-5-5-6-8.5-9-3.5 3-7.5 4-8.5 9z" />;

export const PORTRAITS: Record<Beauty, ComponentChildren> = {
  // A plumed helmet and a sword.
  wa: (
    <>
      <path class="hair" d="M21 36h18l2 15H19z" />
      {FIGURE}
      <path class="robe" d="M30 25c-1-8 8-12 14-6-6-1-9 1-11 7z" />
      <path class="gold" d="M20 45V35c0-14 20-14 20 0v10l-3.5-3v-6.5L30 37l-6.5-1.5V42z" />
      <path class="gold" d="M11 62c1-7 6-10 11-10l1 7zM49 62c-1-7-6-10-11-10l-1 7z" />
      <path class="steel" d="M47.2 56V31l1.8-4 1.8 4v25z" />
      <path class="gold" d="M44.5 55h9v2.5h-3.3V65h-2.4v-7.5h-3.3z" />
    </>
  ),
  // Two buns and a flying ribbon.
  da: (
    <>
      <path
        class="ribbon"
        d="M15 63C1 56 19 48 10 39 6 35 8 30 12 29M45 63c15-8-3-14 6-24 6-8-3-15-9-20"
      />
      <circle class="hair" cx="21.5" cy="28.5" r="5" />
      <circle class="hair" cx="38.5" cy="28.5" r="5" />
      {FIGURE}
      {FRINGE}
      <circle class="gold" cx="24" cy="31" r="1.6" />
      <circle class="gold" cx="36" cy="31" r="1.6" />
    </>
  ),
  // Long hair and a blossom.
  ma: (
    <>
      <path class="hair" d="M30 27c-14 0-9 16-14 30h28c-5-14 0-30-14-30z" />
      {FIGURE}
      {FRINGE}
      <path class="hair" d="M22 39c2 9 1 16-3 25-3-8 0-16 3-25z" />
      {[0, 72, 144, 216, 288].map((angle) => (
        <circle class="robe" cx="39" cy="25.5" r="3" transform={`rotate(${angle} 39 29.5)`} />
      ))}
      <circle class="gold" cx="39" cy="29.5" r="2.2" />
    </>
  ),
  // A pinned topknot and a fan.
  ds: (
    <>
      <path class="pin" d="M20 21l21 7M40 20l-20 8" />
      <ellipse class="hair" cx="30" cy="24" rx="5" ry="6" />
      {FIGURE}
      {FRINGE}
      <path class="gold" d="M40 67L27 54c6-9 20-10 27-1z" />
      <path class="line" d="M40 67l-7-17M40 67V47M40 67l8-18" />
    </>
  ),
};
