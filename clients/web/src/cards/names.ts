/** The two decks' notations, which have no card in common. */

export const COLOURS = { R: "red", B: "blue", G: "green", W: "white" } as const;
export const BEAUTIES = { wa: "Warrior", da: "Dancer", ma: "Maiden", ds: "Damsel" } as const;
export const UNITS = { D: "Cavalry", C: "Infantry", S: "Spears", H: "Archers" } as const;
const RANKS: Record<string, string> = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

export type Colour = keyof typeof COLOURS;
export type Beauty = keyof typeof BEAUTIES;
export type Suit = keyof typeof UNITS;

export type Card =
  | { kind: "number"; colour: Colour; face: string }
  | { kind: "beauty"; colour: Colour; face: Beauty }
  | { kind: "unit"; suit: Suit; rank: string }
  | { kind: "tzq" };

export function parseCard(text: string): Card | undefined {
  const [colour, face] = [text.charAt(0) as Colour, text.slice(1)];
  if (text === "TZQ") return { kind: "tzq" };
  if (/^[RBGW]\d$/.test(text)) return { kind: "number", colour, face };
  if (/^[RBGW](wa|da|ma|ds)$/.test(text)) return { kind: "beauty", colour, face: face as Beauty };
  if (!/^([2-9AJQK]|10)[DCSH]$/.test(text)) return undefined;
  return { kind: "unit", suit: text.slice(-1) as Suit, rank: text.slice(0, -1) };
}

export const isCard = (text: string) => parseCard(text) !== undefined;

export function cardName(text: string): string {
  const card = parseCard(text);
  switch (card?.kind) {
    case "number":
      return `${COLOURS[card.colour]} ${card.face === "0" ? "Zero" : card.face}`;
    case "beauty":
      return `${COLOURS[card.colour]} ${BEAUTIES[card.face]}`;
    case "unit":
      return `${UNITS[card.suit]} ${RANKS[card.rank] ?? card.rank}`;
    default:
      return text;
  }
}
