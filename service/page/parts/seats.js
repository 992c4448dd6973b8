// Taking a seat with a phone, giving a seat or a table up, and the host's say in it.

import { post, remove } from "../lib/api.js";
import { canStayAwake } from "../lib/awake.js";
import { html } from "../lib/ui.js";
import { Button, Name, PlayerChip } from "./basics.js";

/** `place` is `{ player }` or `{ table }`. */
export const freePlace = (place) => remove(`/access/place?${new URLSearchParams(place)}`);

export const ruleOnSeats = (type, more) => post("/access/seats", { type, ...more });

export const SeatRequests = ({ phones, most = Infinity }) =>
  phones.seat_requests.slice(0, most).map(
    (request) => html`<section class="callout suggestion" aria-label="${request.player}'s seat">
      <p><b>A phone asks for ${request.player}'s seat. </b><small>It has played for ${request.pressed_for}</small></p>
      <div class="answers">
        <${Button} kind="small" onClick=${() => ruleOnSeats("refuse", request)}>No<//>
        <${Button} kind="gold small" onClick=${() => ruleOnSeats("allow", request)}>Allow it<//>
      </div>
    </section>`,
  );

export const SeatPicker = ({ state: { game, phones }, button }) => html`
  <h1>Who are you?</h1>
  ${phones.seats_closed && html`<p class="callout">The host has closed the seats to phones.</p>`}
  <div class="people-grid large">
    ${game.tables[0].seats.map(({ name }) => {
      const taken = phones.players.includes(name);
      return html`<${Button} key=${name} kind="person" disabled=${taken} onClick=${() => post("/access/place", { player: name })}>
        <${PlayerChip} game=${game} name=${name} /><${Name} name=${name} />${taken && html`<small>has a phone</small>`}
        ${phones.seat_requests.some(({ player }) => player === name) && html`<small>the host is asked</small>`}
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
