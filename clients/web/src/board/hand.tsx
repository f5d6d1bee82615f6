import { CardFace, Chip } from "../cards/card";
import { cardName, parseCard } from "../cards/names";
import { sortByColour } from "../storage";
import { signed } from "../ui/prose";
import { type BoardProps, Spot, stateOf } from "./spot";

/** A narrow screen has at most this many cards in a row, until the rows would be too many. */
const MOST_IN_A_ROW = 9;

function colourOf(text: string): string {
  const card = parseCard(text);
  return card?.kind === "unit" ? card.suit : card && "colour" in card ? card.colour : "Z";
}

export function Hand({ scene, picker }: BoardProps) {
  const { view } = scene.update;
  if (view.value?.seat === undefined) return null;
  const cards = view.value.hand.map((card, index, hand) => {
    const copy = index - hand.indexOf(card);
    return { card, name: copy ? `hand:${card}:${copy}` : `hand:${card}` };
  });
  if (sortByColour.value) cards.sort((a, b) => colourOf(a.card).localeCompare(colourOf(b.card)));
  const rows = cards.length <= MOST_IN_A_ROW ? 1 : cards.length <= 24 ? 2 : 3;
  const count = Math.max(cards.length, 1);
  const style = { "--cards": count, "--columns": Math.ceil(count / rows), "--rows": rows };
  return (
    <section class="hand" aria-label="Your hand" style={style} data-origin={view.value.seat}>
      {cards.map(({ card, name }) => {
        const points = view.case === "redCliffs" ? stateOf(picker, name)?.points : undefined;
        return (
          <Spot
            key={name}
            picker={picker}
            name={name}
            label={cardName(card)}
            class="held"
            points={points ? signed(points) : undefined}
          >
            <CardFace card={card} place="hand" />
          </Spot>
        );
      })}
    </section>
  );
}

export function Chips({ cards, place }: { cards: string[]; place?: string }) {
  return (
    <span class="chips">
      {cards.map((card) => (
        <Chip card={card} place={place} />
      ))}
    </span>
  );
}
