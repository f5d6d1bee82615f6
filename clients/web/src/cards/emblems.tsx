/** A shape for each colour and suit, so that no card is told by its colour alone. */
import type { Colour, Suit } from "./names";

/** Each fills a square from -10 to 10. */
const EMBLEMS: Record<Colour | Suit | "star" | "royal", string> = {
  // A flame, waves, a leaf and the moon.
  R: "M1-10c1 5 7 7 7 13a8 7 0 01-16 0c0-3 2-5 3-7 1 1 1 3 2 3 2-2 0-6 4-9z",
  B: "M-10-5q5-6 10-1t10-1v5q-5 6-10 1t-10 1zM-10 4q5-6 10-1t10-1v5q-5 6-10 1t-10 1z",
  G: "M9-9C10 3 5 9-4 7l-4 3-2-2 4-3C-9-4-2-9 9-9z",
  W: "M2-9.5A9.5 9.5 0 109.5 3 7.6 7.6 0 012-9.5z",
  D: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z",
  C: "M-3-2a4.6 4.6 0 116 0 4.6 4.6 0 11-1.8 6L4 10h-8l2.8-6A4.6 4.6 0 11-3-2z",
  S: "M0-10C3-5 9-2 9 2.5c0 4-5 5.5-7.8 2L4 10h-8l2.8-5.5C-4 8-9 6.5-9 2.5-9-2-3-5 0-10z",
  H: "M0 9.5C-3 5-9.5 1-9.5-4c0-5.5 7.5-7 9.5-1 2-6 9.5-4.5 9.5 1C9.5 1 3 5 0 9.5z",
  star: "M0-10Q1.5-1.5 10 0 1.5 1.5 0 10-1.5 1.5-10 0-1.5-1.5 0-10z",
  royal: "M0-10l2.9 6.6 7.1.7-5.3 4.8 1.5 7L0 5.4l-6.2 3.7 1.5-7L-10-2.7l7.1-.7z",
};

interface Props {
  of: keyof typeof EMBLEMS;
  x: number;
  y: number;
  size: number;
}

export function Emblem({ of, x, y, size }: Props) {
  return <path d={EMBLEMS[of]} transform={`translate(${x} ${y}) scale(${size / 20})`} />;
}
