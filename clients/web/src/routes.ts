/** The screen is named by the URL's fragment, which a browser sends to nobody. */
import { signal } from "@preact/signals";

const parts = () => location.hash.replace(/^#\/?/, "").split("/").filter(Boolean);

export const route = signal(parts());
addEventListener("hashchange", () => {
  route.value = parts();
});

export function href(...path: (string | number)[]): string {
  return `#/${path.map(encodeURIComponent).join("/")}`;
}

export function go(link: string): void {
  location.hash = link;
}

/** Goes there, so that Back skips the present screen. */
export function redirect(link: string): void {
  location.replace(link);
}

/** Notes where a reload should return to, and leaves the screen as it is. */
export function bookmark(link: string): void {
  history.replaceState(null, "", link);
}
