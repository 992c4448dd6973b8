// The table view before a game.

import { hasPlayers, viewOf } from "../lib/views.js";
import { play, useFetched } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Button, Chip, Invitation, Link, Name } from "../parts/basics.js";
import { Dice } from "../parts/dice.js";
import { startGame } from "../parts/draft.js";
import { OneTapGames } from "../parts/game-choices.js";
import { SEATS, WIRED_SEATS } from "../parts/seats.js";
import { GuideOffer } from "./first-start.js";

const GUESTS_SHOWN = 48;

export const Idle = ({ state: { station }, you }) =>
  html`<div class="split lobby">
    <div class="arena">
      <div class="last-roll"><${Dice} faces=${[5, 2, 6]} seed=${3} /></div>
      <h1 class="wordmark">dicestation</h1>
      <p class="lead">
        ${station.buttons === "none" ? "You roll the dice. It keeps the score." : "To play Bank, press your seat's button, then the station button."}
      </p>
      <${GuideOffer} station=${station} you=${you} />
      <div class="row centred">
        <${Link} kind=${!station.first_start && "gold"} icon="play" href="#new">${you.host ? "New game" : "Host a game"}<//>
        ${you.host && html`<${OneTapGames} />`}
        <${Link} icon="book" href="#rules">How to play<//>
        ${you.host && html`<${Link} icon="die" href="#try">Try my dice<//>`}
      </div>
    </div>
    <${Invitation} station=${station} large />
  </div>`;

export function Gathering({ state: { set_up, game: last, station, tap }, you }) {
  const { game, problem } = set_up;
  const kind = useFetched("/catalogue").data?.find((each) => each.game === game);
  const players = kind?.max_players === 0 ? [] : set_up.players;
  const hasButtons = station.buttons !== "none";
  const { working } = station.seat_buttons;
  const most = station.buttons === "plug-in" || working.at(-1) > WIRED_SEATS ? SEATS : WIRED_SEATS;
  const claiming = viewOf(game).seatMove || players.length <= WIRED_SEATS;
  const buttonsLeft = hasButtons && claiming && players.filter(({ seat }) => seat).length < most;
  const next = buttonsLeft && players.find(({ seat }) => seat === null);
  const earlier = Math.max(0, players.length - GUESTS_SHOWN);
  const ready = hasButtons && tap === "start_game" ? "Tap the station button to start" : "Ready to start";
  return html`<div class="split lobby">
    <div class="arena">
      <h1 class="wordmark">${kind?.title ?? "New game"}</h1>
      <p class="lead">${viewOf(game).tagline}</p>
      <ul class="guests" aria-label="Players" style=${{ "--guests": players.length }}>
        ${earlier > 0 && html`<li class="more">${earlier} more, and</li>`}
        ${players.slice(earlier).map(({ name, seat }, place) => html`<li key=${name}><${Chip} name=${seat ? null : name} seat=${seat} place=${place} /><${Name} name=${name} /></li>`)}
      </ul>
      <p class="turn-banner">${next ? html`<${Name} name=${next.name} /><span>, press your button</span>` : !problem ? ready : players.length ? problem : "Waiting for the players"}</p>
      ${
        you.host &&
        html`<div class="row centred">
        <${Button} kind="gold" icon="play" disabled=${Boolean(problem)} onClick=${() => startGame(set_up)}>Start<//>
        <${Link} icon="pencil" href="#new">Names and rules<//>
        <${Button} onClick=${() => play({ type: "cancel_set_up" })}>${last ? "Last game" : "Cancel"}<//>
      </div>`
      }
    </div>
    <${Invitation} station=${station} large />
  </div>`;
}

/** Under the podium: what the station button starts, and the seats claimed for a game of buttons alone. */
export function NextGame({ state: { game, set_up, tap, station } }) {
  if (!set_up?.players.length) {
    const byButton = tap === "rematch" && station.buttons !== "none";
    return (
      byButton &&
      html`<p class="hint">Tap the station button ${hasPlayers(game) ? "for a rematch" : "to start again"}</p>`
    );
  }
  return html`<p class="callout next-game">
    ${set_up.players.map(({ seat }) => html`<${Chip} seat=${seat} />`)}
    ${tap === "start_game" ? "Tap the station button for a new game" : "Press your button to join a new game"}
  </p>`;
}
