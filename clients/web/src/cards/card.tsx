import { PORTRAITS } from "./beauties";
import { Emblem } from "./emblems";
import { BEAUTIES, type Card, cardName, parseCard, UNITS } from "./names";
import { UNIT_PICTURES } from "./units";

interface Props {
  /** In notation. Empty for a card that lies face down. */
  card: string;
  /** Where it lies, if it should be seen to move when that changes. */
  place?: string;
}

function inkOf(card: Card | undefined): string {
  if (!card) return "back";
  return card.kind === "unit"
    ? `suit-${card.suit}`
    : `colour-${"colour" in card ? card.colour : "K"}`;
}

/** A whole card, as wide as its parent allows. */
export function CardFace({ card: text, place }: Props) {
  const card = parseCard(text);
  return (
    <svg
      class={`card ${inkOf(card)}`}
      viewBox="0 0 60 84"
      role="img"
      aria-label={card ? cardName(text) : "a card face down"}
      data-card={text}
      data-place={place}
    >
      <rect class="paper" width="60" height="84" rx="6" />
      <rect class="ground" x="2.5" y="2.5" width="55" height="79" rx="4" />
      {card ? <Face card={card} /> : BACK}
    </svg>
  );
}

const BACK = (
  <>
    <rect class="frame" x="6.5" y="6.5" width="47" height="71" rx="2" />
    <path class="frame" d="M30 18l17 24-17 24-17-24z" />
    <Emblem of="star" x={30} y={42} size={20} />
  </>
);

function Face({ card }: { card: Card }) {
  switch (card.kind) {
    case "number":
      return (
        <>
          <Emblem of={card.colour} x={13} y={13.5} size={14} />
          <circle class="wash" cx="30" cy="44" r="21" />
          <text x="30" y="58" font-size="40">
            {card.face}
          </text>
          <Emblem of={card.colour} x={48} y={72} size={11} />
        </>
      );
    case "beauty":
      return (
        <>
          <circle class="halo" cx="30" cy="43" r="23" />
          <Emblem of={card.colour} x={13} y={13.5} size={14} />
          {PORTRAITS[card.face]}
          <text x="30" y="78" font-size="10.5">
            {BEAUTIES[card.face]}
          </text>
        </>
      );
    case "tzq":
      return (
        <>
          <circle class="frame" cx="30" cy="35" r="16" />
          <Emblem of="star" x={30} y={35} size={46} />
          <text x="30" y="75" font-size="15">
            TZQ
          </text>
        </>
      );
    case "unit": {
      const royal = "JQK".includes(card.rank);
      return (
        <>
          {royal && <rect class="royal" x="2.5" y="2.5" width="55" height="79" rx="4" />}
          <text x={card.rank === "10" ? 16 : 13} y="22" font-size="20">
            {card.rank}
          </text>
          {royal && <Emblem of="royal" x={31} y={14.5} size={11} />}
          <Emblem of={card.suit} x={47} y={14.5} size={14} />
          {UNIT_PICTURES[card.suit]}
          <text x="30" y="78.5" font-size="8.5">
            {UNITS[card.suit]}
          </text>
        </>
      );
    }
  }
}

/** A card too small for its picture: in a line of text, or in a row of score cards. */
export function Chip({ card: text, place }: Props) {
  const card = parseCard(text);
  const [face, emblem] = !card
    ? ["?", undefined]
    : card.kind === "unit"
      ? [card.rank, card.suit]
      : card.kind === "tzq"
        ? ["TZQ", "star" as const]
        : [card.face.replace(/^./, (first) => first.toUpperCase()), card.colour];
  return (
    <svg
      class={`card chip ${inkOf(card)}`}
      viewBox="0 0 20 28"
      role="img"
      aria-label={card ? cardName(text) : "a card face down"}
      data-card={text}
      data-place={place}
    >
      <rect class="ground" x=".4" y=".4" width="19.2" height="27.2" rx="3" />
      <text x="10" y={emblem ? 14.5 : 19.5} font-size={[16, 11, 8][face.length - 1]}>
        {face}
      </text>
      {emblem && <Emblem of={emblem} x={10} y={21.3} size={8.5} />}
    </svg>
  );
}
