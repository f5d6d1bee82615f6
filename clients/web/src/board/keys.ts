/** The board by keyboard. Tab, Space and Enter work as on any page; these are the short cuts. */
import { isDialogOpen } from "../ui/dialog";

/** By the name of the offer's control. */
export const CONTROL_KEYS: Record<string, string> = {
  confirm: "Enter",
  back: "Escape",
  peng: "p",
  decline: "n",
  "end turn": "e",
  done: "d",
  discard: "d",
  "best set": "m",
  "play zero": "z",
  "pile B": "b",
  "pile C": "c",
  arrow: "a",
  jack: "j",
  king: "k",
  rout: "r",
};

export const KEY_HELP = [
  ["Arrows", "Move over the board"],
  ["Space", "Pick a card, or put it back"],
  ["1 to 9", "Pick that card of your hand"],
  ["Enter", "Confirm"],
  ["Esc", "Take back a pick"],
  ["i", "Explain the card in focus"],
  ["h", "Hint"],
  ["t", "Talk"],
  ["Other letters", "As marked on the buttons"],
];

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const CONFIRMING = '.primary[data-option], [aria-keyshortcuts="Enter"]:enabled';

const shown = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.offsetParent);

export function onBoardKey(event: KeyboardEvent, explain: (spot: string) => void): void {
  const focus = document.activeElement as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
  // Typing is never a move.
  if (focus.matches("input, select, textarea")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const { spot } = focus.dataset;
  const picked = spot || focus.matches('.choice[aria-pressed="true"]');
  if (key === "Enter" && !picked && focus.matches("button, a, summary")) return;
  const arrow = ARROWS[key];
  const target = /^[1-9]$/.test(key)
    ? shown(".hand .spot")[Number(key) - 1]
    : shown(key === "Enter" ? CONFIRMING : `[aria-keyshortcuts="${CSS.escape(key)}"]:enabled`)[0];
  if (target) {
    // A held key would go on to answer the next prompt.
    if (!event.repeat || arrow) target.click();
    if (target.dataset.spot) target.focus();
  } else if (arrow && !focus.matches("section")) nearest(focus, arrow)?.focus();
  else if (key === "i" && spot) explain(spot);
  else return;
  event.preventDefault();
}

function nearest(from: HTMLElement, [x, y]: [number, number]): HTMLElement | undefined {
  const all = shown(".board button:enabled");
  if (!all.includes(from)) return shown(".board .fits, .hand .spot")[0] ?? all[0];
  const centre = (element: HTMLElement) => {
    const box = element.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2] as const;
  };
  const [fromX, fromY] = centre(from);
  const cost = (element: HTMLElement) => {
    const [toX, toY] = centre(element);
    const ahead = (toX - fromX) * x + (toY - fromY) * y;
    const aside = Math.abs((toX - fromX) * y + (toY - fromY) * x);
    // Sideways keeps to the row. Up and down go to the next row, however far along its cards lie.
    return ahead > 16 ? ahead + aside * (x ? 4 : 0.2) : Infinity;
  };
  return all.filter((each) => cost(each) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}
