// Draws the story of a game as one picture. The browser does it, since it has a font for every name.

import { dated, some } from "./format.js";

const [WIDTH, HEAD, ROW, GAP, FOOT, MARGIN] = [1080, 350, 210, 20, 80, 50];
const FIGURE_WIDTH = 340;
const [DISPLAY, PLAIN, BOLD] = ['400 1px "Lilita One", Outfit', "500 1px Outfit", "800 1px Outfit"];
const PIPS = {
  3: [0, 4, 8],
  4: [0, 2, 6, 8],
};

export const headline = ({ winners, title }) =>
  winners.length ? `${some(winners)} ${winners.length > 1 ? "win" : "wins"}!` : title;

/** Resolves to a PNG. */
export async function drawStory(story) {
  const { title, started, highlights } = story;
  const loading = [DISPLAY, PLAIN].map((font) => document.fonts.load(font, JSON.stringify(story)));
  await Promise.allSettled(loading);
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: WIDTH, height: HEAD + highlights.length * (ROW + GAP) + FOOT });
  const pen = canvas.getContext("2d");

  drawFelt(pen);
  drawDie(pen, 3, WIDTH / 2 - 58, -0.2);
  drawDie(pen, 4, WIDTH / 2 + 58, 0.14);
  const across = { x: WIDTH / 2, width: WIDTH - 2 * MARGIN, align: "center" };
  write(pen, headline(story), { ...across, y: 245, size: 100, font: BOLD, colour: "gold" });
  write(pen, `${title} · ${dated(started.slice(0, 10))}`, { ...across, y: 310, size: 38 });
  highlights.forEach((highlight, row) => drawHighlight(pen, highlight, HEAD + row * (ROW + GAP)));
  write(pen, "dicestation", { ...across, y: canvas.height - 36, size: 40, font: DISPLAY });
  return new Promise((done) => canvas.toBlob(done));
}

const colourOf = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function drawFelt(pen) {
  const lamp = pen.createRadialGradient(WIDTH / 2, 200, 0, WIDTH / 2, 200, pen.canvas.height);
  lamp.addColorStop(0, "#12795f");
  lamp.addColorStop(1, "#06382c");
  pen.fillStyle = lamp;
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);
}

function fill(pen, colour, shape) {
  pen.fillStyle = colourOf(colour);
  pen.beginPath();
  shape();
  pen.fill();
}

function drawDie(pen, face, x, tilt) {
  pen.translate(x, 90);
  pen.rotate(tilt);
  fill(pen, "cream", () => pen.roundRect(-44, -44, 88, 88, 18));
  for (const place of PIPS[face])
    fill(pen, "ink", () =>
      pen.arc(22 * ((place % 3) - 1), 22 * (Math.floor(place / 3) - 1), 8, 0, 2 * Math.PI),
    );
  pen.resetTransform();
}

function drawHighlight(pen, { title, figure, players, text }, top) {
  fill(pen, "shade", () => pen.roundRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW, 28));
  const left = { x: MARGIN + FIGURE_WIDTH / 2, width: FIGURE_WIDTH - 50, align: "center", font: DISPLAY };
  write(pen, title, { ...left, y: top + 66, size: 40 });
  write(pen, figure, { ...left, y: top + 162, size: 92, colour: "gold" });

  const right = { x: MARGIN + FIGURE_WIDTH + 10, width: WIDTH - 2 * MARGIN - FIGURE_WIDTH - 40 };
  const lines = wrapped(pen, text, 34, right.width);
  let y = top + (ROW - 42 * lines.length - (players.length ? 66 : 0)) / 2 - 10;
  if (players.length) write(pen, some(players), { ...right, y: (y += 66) - 6, size: 54, font: BOLD });
  for (const line of lines) write(pen, line, { ...right, y: (y += 42), size: 34, colour: "soft" });
}

const setFont = (pen, font, size) => (pen.font = `${font.replace("1px", `${size}px`)}, sans-serif`);

/** Text that is too wide shrinks to a third of its size, and then grows narrow. */
function write(pen, text, { x, y, width, size, font = PLAIN, colour = "cream", align = "left" }) {
  setFont(pen, font, size);
  setFont(pen, font, size * Math.max(1 / 3, Math.min(1, width / pen.measureText(text).width)));
  Object.assign(pen, { fillStyle: colourOf(colour), textAlign: align });
  pen.fillText(text, x, y, width);
}

/** One line, or two of about the same length. */
function wrapped(pen, text, size, width) {
  setFont(pen, PLAIN, size);
  const middle = text.indexOf(" ", text.length / 2);
  const fits = pen.measureText(text).width <= width || middle < 0;
  return fits ? [text] : [text.slice(0, middle), text.slice(middle + 1)];
}
