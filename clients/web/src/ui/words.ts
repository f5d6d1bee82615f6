export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export const percent = (chance: number) => `${Math.round(chance * 100)}%`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The classes whose condition holds. */
export function classes(conditions: Record<string, unknown>): string {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}
