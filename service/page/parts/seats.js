// Taking a seat with a phone, and giving a seat or a table up.

import { post, remove } from "../lib/api.js";
import { canStayAwake } from "../lib/awake.js";
import { html } from "../lib/ui.js";
import { Button, Name, PlayerChip } from "./basics.js";

/** `place` is `{ player }` or `{ table }`. */
export const freePlace = (place) => remove(`/access/place?${new URLSearchParams(place)}`);

export const SeatPicker = ({ state: { game, phones }, button }) => html`
  <h1>Who are you?</h1>
  <div class="people-grid large">
    ${game.tables[0].seats.map(({ name }) => {
      const taken = phones.players.includes(name);
      return html`<${Button} key=${name} kind="person" disabled=${taken} onClick=${() => post("/access/place", { player: name })}>
        <${PlayerChip} game=${game} name=${name} /><${Name} name=${name} />${taken && html`<small>has a phone</small>`}
      <//>`;
    })}
  </div>
  <p class="hint">This phone becomes your ${button} button. If your seat is taken, the host can free it.</p>
`;

export const LeaveSeat = ({ place, children }) =>
  html`<div class="footnote">
    <${Button} kind="plain small" onClick=${() => freePlace(place)}>${children}<//>
    ${!canStayAwake && html`<p class="hint">Turn off auto-lock, so that this screen stays on.</p>`}
  </div>`;
