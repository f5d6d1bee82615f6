/** The coach's words. They only ever become text nodes. */
import type { ComponentChildren } from "preact";
import { type Prose, type Span, type Span_Row, Span_Tone } from "#v1/coach_service";
import { Chip } from "../cards/card";
import { cardName, isCard } from "../cards/names";

const TONES: Partial<Record<Span_Tone, string>> = {
  [Span_Tone.STRONG]: "strong",
  [Span_Tone.QUIET]: "quiet",
  [Span_Tone.TITLE]: "strong",
  [Span_Tone.GOOD]: "good",
  [Span_Tone.BAD]: "bad",
  [Span_Tone.CAUTION]: "caution",
};

export const signed = (points: number) => (points < 0 ? `−${-points}` : `+${points}`);

/** As it would be read aloud. */
export function spoken(prose: Prose | undefined): string {
  const words = ({ kind, text }: Span) =>
    kind.case === "card" && isCard(kind.value) ? cardName(kind.value) : text;
  return prose?.spans.map(words).join("") ?? "";
}

export function Words({ of }: { of: Prose | undefined }) {
  const parts: ComponentChildren[] = [];
  let rows: Span_Row[] | undefined;
  for (const span of of?.spans ?? []) {
    if (span.kind.case === "row") {
      if (!rows) {
        rows = [];
        parts.push(<Grid rows={rows} />);
      }
      rows.push(span.kind.value);
    } else if (!rows || span.text.trim()) {
      // A grid ends its own line.
      parts.push(<Run span={rows ? { ...span, text: span.text.trimStart() } : span} />);
      rows = undefined;
    }
  }
  return <span class="prose">{parts}</span>;
}

function Run({ span: { kind, text, tone } }: { span: Span }) {
  switch (kind.case) {
    case "card":
      return isCard(kind.value) ? <Chip card={kind.value} /> : <b>{text}</b>;
    case "control":
      return <span class="strong">{text}</span>;
    case "gain":
      return <b class={kind.value > 0 ? "good" : kind.value < 0 ? "bad" : "quiet"}>{text}</b>;
    default:
      return (
        <span class={TONES[tone]}>
          <Sentence text={text} />
        </span>
      );
  }
}

let playerNames: string[] = [];

/** Somebody may be called R2, and must not be drawn as a card. */
export function spareNames(names: string[]): void {
  playerNames = names;
}

const namesCard = (word: string) =>
  isCard(word) && !playerNames.some((name) => name.includes(word));

/** Plain text, with each card's notation put into words. */
export const aloud = (text: string) =>
  text.replace(/\w+/g, (word) => (namesCard(word) ? cardName(word) : word));

/** Plain text, with each card's notation drawn as the card. */
export function Sentence({ text }: { text: string }) {
  const parts = text.split(/\b([RBGW]\w\w?|\w\w?[DCSH]|TZQ)\b/);
  return <>{parts.map((part) => (namesCard(part) ? <Chip card={part} /> : part))}</>;
}

function Grid({ rows }: { rows: Span_Row[] }) {
  return (
    <table class="grid">
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.label ? <th scope="row">{row.label}</th> : <td />}
            {row.figures.map((figure) => (
              <td class="figure">{figure}</td>
            ))}
            <td>
              <Words of={row.remark} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
