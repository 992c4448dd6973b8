// Cup play: dice that are uncovered or set down are a roll.

import { inGame } from "../lib/api.js";
import { html, useTicks } from "../lib/ui.js";
import { Button, Choice } from "./basics.js";

const OPTIONS = [
  [false, "Thrown"],
  [true, "Under a cup"],
];

export const readsDice = (station) =>
  station.camera !== "none" || station.link.tables.length + station.phone_cameras.length > 0;

export const setCup = (game, cup) => inGame(game, "set_cup", { cup });

export const CupChoice = ({ cup, onChange }) => html`
  <${Choice} label="The dice are" options=${OPTIONS} value=${cup} onChange=${onChange} />
  ${cup && html`<p class="hint">Dice that are uncovered or set down count as a roll, so pass them on by hand.</p>`}
`;

/** It takes an offer's place, and so waits a second: a double tap on "Count it" must not answer it. */
export function CupSuggestion({ game }) {
  if (!useTicks(1)) return null;
  return html`<section class="callout suggestion" aria-label="Cup play">
    <p><b>Playing with a cup? </b><small>Cup play needs no taps</small></p>
    <div class="answers">
      <${Button} kind="small" onClick=${() => setCup(game, false)}>No thanks<//>
      <${Button} kind="gold small" onClick=${() => setCup(game, true)}>Turn it on<//>
    </div>
  </section>`;
}
