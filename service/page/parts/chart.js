// The scores after each round, as lines. The score sheets hold the same figures as tables.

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
  const [picked, pick] = useState(null);
  const sheets = all
    .filter(({ rounds }) => rounds.length)
    .sort((one, other) => Number(finalOf(other) - finalOf(one)));
  const lastRound = Math.max(...sheets.map(({ rounds }) => rounds.at(-1).round));
  const most = ceiling(finalOf(sheets[0]));
  const across = (round) => (100 * round) / lastRound;
  const down = (total) => 100 - Number((BigInt(total) * 10_000n) / most) / 100;
  const path = ({ rounds }) =>
    [{ round: rounds[0].round - 1, total: 0 }, ...rounds]
      .map(({ round, total }) => `${across(round)},${down(total)}`)
      .join(" ");
  const named = sheets.filter(({ name }, at) => (picked === null ? at < LINES_NAMED : name === picked));
  const heights = spread(named.map((sheet) => down(finalOf(sheet))));
  const every = Math.ceil(lastRound / 10);

  return html`
    <div class="chart" role="img" aria-label="Each player's total after each of ${lastRound} rounds">
      ${range(0, 4).map((quarter) => html`<small class="level" style=${{ top: `${100 - 25 * quarter}%` }}><span>${AXIS.format((most * BigInt(quarter)) / 4n)}</span></small>`)}
      ${range(1, lastRound)
        .filter((round) => round % every === 0)
        .map((round) => html`<small class="tick" style=${{ left: `${across(round)}%` }}>${round}</small>`)}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        ${sheets.map((sheet, at) => html`<polyline class=${classes(colour(at + 1), !named.includes(sheet) && "faint")} points=${path(sheet)} />`).reverse()}
      </svg>
      ${named.map((sheet, at) => html`<span class="end" style=${{ top: `${heights[at]}%` }}><${Chip} seat=${sheets.indexOf(sheet) + 1} /></span>`)}
    </div>
    <div class="row legend" role="group" aria-label="Show one player's line">
      ${sheets.map(
        (
          sheet,
          at,
        ) => html`<button type="button" aria-pressed=${sheet.name === picked} onClick=${() => pick(sheet.name === picked ? null : sheet.name)}>
          <${Chip} seat=${at + 1} /><${Name} name=${sheet.name} /><small> ${figure(finalOf(sheet))}</small>
        </button>`,
      )}
    </div>
  `;
}
