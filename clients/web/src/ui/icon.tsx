const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "M7 5l7 7-7 7M18 5v14",
  rewind: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  forward: "M12 6l6 6-6 6M5 6l6 6-6 6",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M12 5v.5M12 11.75v.5M12 18.5v.5",
  chat: "M4 5h16v11H11l-4.5 4v-4H4z",
  hint: "M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0112 0c0 4.5-3 5-3 8z",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5.5M12 7.5v.5",
  book: "M12 6c-2-1.5-5-2-9-1.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5zv14",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 100 6 3 3 0 000-6zM8 14a3 3 0 100 6 3 3 0 000-6z",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20.5c1-7 14-7 15 0",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  crown: "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  screen: "M3 5h18v12H3zM8 21h8",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2.5v3H20v3M14 20h2M20 14v.1",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  cards: "M9 4h10v14H9zM5 8v13h10",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  phone: "M7 3h10v18H7zM11.5 17.5h1",
  again: "M4 5v5h5M4.5 10A8 8 0 115 16",
  send: "M4 12l16-7-6 15-3-6z",
  keys: "M3 6h18v12H3zM7 10h.5M12 10h.5M16.5 10h.5M8 14.5h8",
  swap: "M7 20V5M3 9l4-4 4 4M17 4v15M13 15l4 4 4-4",
  away: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3.5 2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, label }: { name: IconName; label?: string }) {
  const path = <path d={PATHS[name]} />;
  return label ? (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label}>
      {path}
    </svg>
  ) : (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {path}
    </svg>
  );
}
