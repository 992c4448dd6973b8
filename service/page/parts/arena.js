// The left half of the table view, as games at one table share it.

import { html } from "../lib/ui.js";
import { Name, PlayerChip } from "./basics.js";
import { Die, Roll } from "./dice.js";

/** The last dice, which tumble in afresh for each roll, so that equal rolls are seen too. */
export function LastRoll({ game, line, target, caption }) {
  if (!line) {
    return html`<div class="last-roll waiting">
      <span class="dice" aria-hidden="true">${Array(game.dice).fill(html`<${Die} face=${1} kind="blank" />`)}</span>
      <p>Throw the dice</p>
    </div>`;
  }
  return html`<div class="last-roll" key=${line.id}>
    <${Roll} line=${line} target=${target} askew />
    <p><${Name} name=${line.player} /><b>${caption}</b></p>
  </div>`;
}

export const Turn = ({ game, name }) =>
  name &&
  html`<p class="turn-banner" key=${name}><${PlayerChip} game=${game} name=${name} /><${Name} name=${name} /><span> to roll</span></p>`;
