// The table view before a game.

import { viewOf } from "../games/index.js";
import { play, useFetched } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Address, Button, Chip, Link, Name, Qr } from "../parts/basics.js";
import { Dice } from "../parts/dice.js";

const Invitation = ({ station }) =>
  html`<p class="invitation large">
    <${Qr} station=${station} path="play" label="QR code to join with a phone" />
    <span><b>Scan to join</b><${Address} station=${station} /></span>
  </p>`;

export const Idle = ({ state: { station }, you }) =>
  html`<div class="split lobby">
    <div class="arena">
      <div class="last-roll"><${Dice} faces=${[5, 2, 6]} seed=${3} /></div>
      <h1 class="wordmark">dicestation</h1>
      <p class="lead">
        ${station.buttons === "none" ? "You roll the dice. It keeps the score." : "To play Bank, press your seat's button, then the station button."}
      </p>
      <div class="row centred">
        <${Link} kind="gold" icon="play" href="#new">${you.host ? "New game" : "Host a game"}<//>
        <${Link} icon="book" href="#rules">How to play<//>
      </div>
    </div>
    <${Invitation} station=${station} />
  </div>`;

export function Gathering({ state: { set_up, station, tap }, you }) {
  const { game, players, rules, cup, problem } = set_up;
  const kind = useFetched("/catalogue").data?.find((each) => each.game === game);
  const hasButtons = station.buttons !== "none";
  const next = hasButtons && players.length <= 8 && players.find(({ seat }) => seat === null);
  const ready = hasButtons && tap === "start_game" ? "Tap the station button to start" : "Ready to start";
  return html`<div class="split lobby">
    <div class="arena">
      <h1 class="wordmark">${kind?.title ?? "New game"}</h1>
      <p class="lead">${viewOf(game).tagline}</p>
      <ul class="guests" aria-label="Players" style=${{ "--guests": players.length }}>
        ${players.map(({ name, seat }, place) => html`<li key=${name}><${Chip} name=${seat ? null : name} seat=${seat} place=${place} /><${Name} name=${name} /></li>`)}
      </ul>
      <p class="turn-banner">${next ? html`<${Name} name=${next.name} /><span>, press your button</span>` : (problem ?? ready)}</p>
      ${
        you.host &&
        html`<div class="row centred">
        <${Button} kind="gold" icon="play" disabled=${Boolean(problem)} onClick=${() => play({ type: "start_game", game, players, rules, cup })}>Start<//>
        <${Link} icon="pencil" href="#new">Names and rules<//>
      </div>`
      }
    </div>
    <${Invitation} station=${station} />
  </div>`;
}
