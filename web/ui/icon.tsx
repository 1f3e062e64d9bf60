const RING = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";

/** Strokes on a 24-unit square. */
const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  archive: "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
  arrow: "M5 12h14M13 6l6 6-6 6",
  attach: "M17 8v8a5 5 0 0 1-10 0V7a3.3 3.3 0 0 1 6.6 0v9a1.6 1.6 0 0 1-3.2 0V8",
  branch: "M7 3v18M17 5v3c0 5-10 3-10 8",
  chart: "M6 20v-7M12 20V4M18 20V9",
  check: "m5 12.5 4.5 4.5L19 7",
  chevron: "m9 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  folder: "M3 5h6l2 3h10v11H3z",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  info: `${RING}M12 11v5M12 8v.1`,
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  pause: "M8 5v14M16 5v14",
  pin: "M8 4h8M10 4v6l-4 5h12l-4-5V4M12 15v6",
  play: "M7 5v14l12-7z",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  question: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1-1.5 2.3M12 18.5v.1",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8L20 9M20 4v5h-5",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7c2 2 4 2 6 0zM19 7l-3 7c2 2 4 2 6 0z",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  shield: "M12 3l8 3c0 7-2 12-8 15-6-3-8-8-8-15z",
  speak: "M4 5h16v11H10l-4 4v-4H4z",
  stop: "M6 6h12v12H6z",
  tag: "M4 4h8l9 9-8 8-9-9zM8.5 8.5v.1",
  theme: `${RING}M12 3v18M12 8h8M12 12h9M12 16h8`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export type IconName = keyof typeof PATHS;

export const IconPath = ({ name }: { name: IconName }) => <path d={PATHS[name]} />;

/** Decoration only: the text beside it carries the meaning. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <IconPath name={name} />
    </svg>
  );
}
