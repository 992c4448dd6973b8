// What Farkle's screens show of the turn under way.

import { classes, html } from "../../lib/ui.js";
import { counted, figure } from "../../lib/format.js";
import { Dice } from "../../parts/dice.js";
import { Icon } from "../../parts/icon.js";

const MOST_CHOICES = 3;

export const mayBank = (game, seat) => seat.score_if_banked !== null && !seat.pressed && !game.paused;
export const mustOpen = (game, name) => game.farkle.unopened.includes(name);
export const scoringFaces = (game) => game.farkle.choices[0]?.keep ?? [];

export function Goal({ game }) {
  const { last_turns } = game.farkle;
  const words = last_turns
    ? `Last turn! ${figure(game.standings[0].score)} to beat`
    : mustOpen(game, game.tables[0].turn) && Number(game.pot) < game.rules.opening
      ? `${figure(game.rules.opening)} to open`
      : `Playing to ${figure(game.rules.target)}`;
  return html`<p class=${classes("risk", last_turns && "danger")}><${Icon} name="flag" />${words}</p>`;
}

/** The ways to throw on: hot dice alone, or else the two largest keeps and the smallest. */
export function Choices({ game }) {
  const { choices } = game.farkle;
  const sensible = choices.filter(({ dice }) => dice >= choices[0].dice);
  const shown = sensible.filter((_, at) => at < MOST_CHOICES - 1 || at === sensible.length - 1);
  return (
    shown.length > 0 &&
    html`<ul class="keeps" aria-label="Ways to throw on">
    ${shown.map(
      ({ keep, points, dice, farkle_chance }) => html`<li key=${dice}>
        <span class="keep"><${Dice} faces=${keep} target=${keep} /><b>${figure(points)}</b></span>
        <span>Throw ${counted(dice, "die", "dice")}</span>
        <span class="chance" style=${{ "--chance": farkle_chance }}>${Math.round(100 * farkle_chance)}% farkle</span>
      </li>`,
    )}
  </ul>`
  );
}
