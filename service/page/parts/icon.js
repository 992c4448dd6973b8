import { html } from "../lib/ui.js";

// Strokes on a grid of 24.
const SPEAKER = "M4 9v6h4l5 4V5L8 9z";
const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const PATHS = {
  bell: "M4 17h16c-2-2-2-4-2-7a6 6 0 0 0-12 0c0 3 0 5-2 7zM10 21h4",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  check: "M4 13l5 5L20 6",
  clock: `${RING}M12 7v5l3 3`,
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 19L3 7l5 4 4-7 4 7 5-4-1 12z",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  flag: "M5 21V4h14l-3 4 3 5H5",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  link: "M3 9a13 13 0 0 1 18 0M6.5 13a8 8 0 0 1 11 0M12 18h.1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  more: "M4 6h16M4 12h16M4 18h16",
  muted: `${SPEAKER}M17 9l5 6M22 9l-5 6`,
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  people: "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c0-7 14-7 14 0M16 4c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  phone: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17h2",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6a8 8 0 1 0 10 0",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  scores: "M3 20v-8h6v8M9 20V5h6v15M15 20V9h6v11M3 20h18",
  shield: "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15z",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  skip: "M5 5l10 7-10 7zM19 5v14",
  sound: `${SPEAKER}M16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12`,
  star: "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.6-5.6-3.3-5.6 3.3 1.2-6.6L3 9.8 9.2 9z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5h.1",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
