// Lines that follow each player through the rounds. The score sheets hold the scores as tables too.

import { classes, html, range, useState } from "../lib/ui.js";
import { figure } from "../lib/format.js";
import { Chip, colour, Name } from "./basics.js";

const LINES_NAMED = 8;
const CHIP_GAP = 7.5;
const AXIS = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

const finalOf = (sheet) => BigInt(sheet.rounds.at(-1).total);

/** The least of 4, 8, 12, 20, 40, 80... that holds `most`, so that its quarters are round numbers. */
function ceiling(most) {
  const scale = 10n ** BigInt(Math.max(0, most.toString().length - 2));
  return [4n, 8n, 12n, 20n, 40n, 60n, 80n, 100n].map((step) => step * scale).find((limit) => limit >= most);
}

/** Moves heights apart, from the top down and then back up, so that no chip hides another. */
function spread(heights) {
  const spaced = [];
  for (const height of heights) spaced.push(Math.max(height, (spaced.at(-1) ?? -CHIP_GAP) + CHIP_GAP));
  return spaced.map((height, at) => Math.min(height, 100 - CHIP_GAP * (spaced.length - 1 - at)));
}

export function ScoreChart({ sheets: all }) {
  const sheets = all
    .filter(({ rounds }) => rounds.length)
    .sort((one, other) => Number(finalOf(other) - finalOf(one)));
  const totals = sheets.flatMap(({ rounds }) => rounds.map(({ total }) => BigInt(total)));
  // A penalty can take a total back down, and below 0.
  const least = totals.reduce((lowest, total) => (total < lowest ? total : lowest), 0n);
  const span = ceiling(totals.reduce((most, total) => (total > most ? total : most), 0n) - least);
  const lines = sheets.map((sheet) => ({
    name: sheet.name,
    seat: all.indexOf(sheet) + 1,
    note: figure(finalOf(sheet)),
    points: [{ round: sheet.rounds[0].round - 1, total: 0 }, ...sheet.rounds].map(({ round, total }) => [
      round,
      Number(((BigInt(total) - least) * 10_000n) / span) / 10_000,
    ]),
  }));
  const levels = range(0, 4).map((quarter) => AXIS.format(least + (span * BigInt(quarter)) / 4n));
  return html`<${LineChart} label="Each player's total after each round" lines=${lines} levels=${levels} legend />`;
}

/**
 * `lines` are `{ name, seat, note, points }`, the one that ends highest first. `seat` gives the colour.
 * A point, like `mark`, is a round and a height from 0 to 1.
 * `levels` name even heights from the bottom up. The first `chips` lines end in a chip.
 */
export function LineChart({ label, lines, levels, mark, chips = LINES_NAMED, legend }) {
  const [picked, pick] = useState(null);
  const lastRound = Math.max(...lines.map(({ points }) => points.at(-1)[0]));
  const across = (round) => (100 * round) / lastRound;
  const down = (height) => 100 - 100 * height;
  const path = ({ points }) => points.map(([round, height]) => `${across(round)},${down(height)}`).join(" ");
  const named = lines.filter(({ name }, at) => (picked === null ? at < LINES_NAMED : name === picked));
  const ends = named.slice(0, chips);
  const heights = spread(ends.map(({ points }) => down(points.at(-1)[1])));
  const every = Math.ceil(lastRound / 10);

  return html`
    <div class="chart" role="img" aria-label=${label}>
      ${levels.map((level, at) => html`<small class="level" style=${{ top: `${down(at / (levels.length - 1))}%` }}><span>${level}</span></small>`)}
      ${range(1, lastRound)
        .filter((round) => round % every === 0)
        .map((round) => html`<small class="tick" style=${{ left: `${across(round)}%` }}>${round}</small>`)}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        ${lines.map((line) => html`<polyline class=${classes(colour(line.seat), !named.includes(line) && "faint")} points=${path(line)} />`).reverse()}
      </svg>
      ${mark && html`<i class="spot" style=${{ left: `${across(mark[0])}%`, top: `${down(mark[1])}%` }} />`}
      ${ends.map((line, at) => html`<span class="end" style=${{ top: `${heights[at]}%` }}><${Chip} name=${legend ? null : line.name} seat=${line.seat} /></span>`)}
    </div>
    ${
      legend &&
      html`<div class="row legend" role="group" aria-label="Show one player's line">
      ${lines.map(
        ({
          name,
          seat,
          note,
        }) => html`<button type="button" aria-pressed=${name === picked} onClick=${() => pick(name === picked ? null : name)}>
          <${Chip} seat=${seat} /><${Name} name=${name} />${note && html`<small> ${note}</small>`}
        </button>`,
      )}
    </div>`
    }
  `;
}
