/** Cards that changed place fly there, from where they lay or from whoever played them. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "./scene";

const FLIGHT_MS = 320;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

interface Lying {
  card: string | undefined;
  place: string | undefined;
  element: SVGElement;
  box: DOMRect;
}

const survey = (board: HTMLElement): Lying[] =>
  [...board.querySelectorAll<SVGElement>("[data-place]")].map((element) => ({
    card: element.dataset.card,
    place: element.dataset.place,
    element,
    box: element.getBoundingClientRect(),
  }));

/** Returns the ref for the board's element. */
export function useMotion(scene: Scene) {
  const board = useRef<HTMLDivElement>(null);
  // While rendering, the page still shows the moment before.
  const before = board.current && !stillness.matches ? survey(board.current) : [];
  useLayoutEffect(() => {
    const element = board.current;
    if (!element || !before.length || document.hidden) return;
    const take = (fits: (old: Lying) => boolean) => {
      const index = before.findIndex(fits);
      return index < 0 ? undefined : before.splice(index, 1)[0];
    };
    const arrived = survey(element).filter(
      ({ card, place }) => !take((old) => old.card === card && old.place === place),
    );
    const mover = scene.update.events.findLast((event) => event.mover)?.mover?.seat;
    for (const now of arrived) {
      const origin = element.querySelector(
        `[data-origin="${now.place === "hand" ? "deck" : mover}"]`,
      );
      const from = take((old) => old.card === now.card)?.box;
      if (from?.width) fly(now, from);
      else if (origin) fly(now, origin.getBoundingClientRect());
    }
  }, [scene.update]);
  return board;
}

function fly({ element, box }: Lying, from: DOMRect): void {
  if (!box.width || element.closest(".covered")) return;
  // A copy flies, since the card's own panel would clip it.
  const copy = element.cloneNode(true) as SVGElement;
  copy.classList.add("flying");
  copy.ariaHidden = "true";
  const px = (length: number) => `${length}px`;
  const { left, top, width, height } = box;
  Object.assign(copy.style, { left: px(left), top: px(top), width: px(width), height: px(height) });
  document.body.append(copy);
  const x = from.left + (from.width - width) / 2 - left;
  const y = from.top + (from.height - height) / 2 - top;
  const scale = Math.min(from.height / height, 2.5);
  const path = { transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"] };
  copy.animate(path, { duration: FLIGHT_MS, easing: "ease-out" }).onfinish = () => copy.remove();
  element.animate({ opacity: [0, 0] }, FLIGHT_MS);
}
