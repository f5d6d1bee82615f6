/** What this browser remembers. A browser that refuses storage remembers it until the tab closes. */
import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "battletable.";
const unsaved = new Map<string, unknown>();

/** The stored value, if it has the type of `absent`. */
export function load<T>(key: string, absent: T): T {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    const value: unknown = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return value !== null && typeof value === typeof absent ? (value as T) : absent;
  } catch {
    return absent;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function stored<T>(key: string, absent: T): Signal<T> {
  const value = signal(load(key, absent));
  effect(() => save(key, value.value));
  return value;
}

export const playerName = stored("name", "");
export const password = stored("password", "");
export const theme = stored<string>("theme", "auto");
export const sound = stored("sound", true);
export const botLevel = stored("botLevel", "normal");
export const sortByColour = stored("sortByColour", false);
/** Each as "GAME/LESSON". */
export const lessonsDone = stored<string[]>("lessonsDone", []);

/** Plain http has no `randomUUID`. */
export function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Says who is playing under this name, for the standings. */
export function playerKey(name: string): string {
  const key = `key.${name.toLowerCase()}`;
  const secret = load(key, "") || newSecret();
  save(key, secret);
  return secret;
}

/** A seat that this browser holds, or has asked for. */
export interface SavedSeat {
  token?: string;
  hostToken?: string;
  /** When this browser learnt that the game is over, by `Date.now()`. */
  finishedAt?: number;
  /** The Join that has yet to be answered, so that a reload repeats it and takes no second seat. */
  request?: { requestId: string; name: string; seat?: number; askForSeat?: boolean };
}

const MOST_SEATS = 40;

/** By table id, oldest first. Read afresh each time, since another tab may have changed them. */
export function savedSeats(): Map<string, SavedSeat> {
  const seats = load<[string, SavedSeat][]>("seats", []);
  return new Map(Array.isArray(seats) ? seats.filter(Array.isArray) : []);
}

export function saveSeat(tableId: string, seat: SavedSeat | undefined): void {
  const seats = savedSeats();
  seats.delete(tableId);
  if (seat) seats.set(tableId, seat);
  save("seats", [...seats].slice(-MOST_SEATS));
}
