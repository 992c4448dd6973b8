// The host's remote control.

import { hasPlayers, viewOf } from "../lib/views.js";
import { inGame, inRound } from "../lib/api.js";
import { useAwake } from "../lib/awake.js";
import { shownSetUp } from "../lib/live.js";
import { html } from "../lib/ui.js";
import { Button, Card, Dock, Empty, Link } from "../parts/basics.js";
import { step } from "../parts/corrections.js";
import { CupChoice, CupSuggestion, readsDice, setCup } from "../parts/cup.js";
import { confirmed } from "../parts/dialog.js";
import { whoWon, WhatNext } from "../parts/finale.js";
import { OneTapGames } from "../parts/game-choices.js";
import { LogLines } from "../parts/log.js";
import { Offer } from "../parts/offer.js";
import { Doubt, SetAside } from "../parts/rulings.js";
import { SeatRequests } from "../parts/seats.js";
import { throwDice } from "../parts/tray.js";
import { GuideOffer } from "./first-start.js";

const LINES_SHOWN = 5;
const LATE_PRESSES_DOCKED = 2;

export function Host({ state, you }) {
  useAwake();
  const { game, set_up, station } = state;
  if (shownSetUp(state) || !game) {
    return html`<${Empty} title="You are the host">
      <${GuideOffer} station=${station} you=${you} />
      <${Link} kind="gold large" icon="play" href="#new">${set_up ? "Go on setting up" : "New game"}<//>
      <${OneTapGames} />
      <${Link} icon="die" href="#try">Try my dice<//>
      <${Link} icon="phone" href="#phone-cameras">Use a phone as the camera<//>
      <${Link} icon="camera" href="#camera">Camera<//>
      <${Link} icon="bell" href="#buttons">Buttons<//>
    <//>`;
  }
  const over = game.phase === "finished";
  const own = game.tables.find(({ way }) => way === "camera");
  const late = game.restorable.filter(({ aside }) => aside === "too_late").slice(-LATE_PRESSES_DOCKED);
  const { Remote } = viewOf(game.game);
  return html`
    <${Steps} game=${game} over=${over} />
    ${game.tables.map((table) => table.doubt && html`<${Doubt} key=${table.number} game=${game} table=${table} mayAnswer />`)}
    <div class="columns">
      ${
        over
          ? html`<${Card}><h1 class="winners">${whoWon(game)}</h1><${WhatNext} game=${game} />${hasPlayers(game) && html`<${OneTapGames} />`}<//>`
          : html`<${Remote} state=${state} game=${game} />`
      }
      <${Card} title="Latest">
        ${game.tables.map((table) => table !== own && table.offer && html`<${Offer} key=${table.number} game=${game} table=${table} mayAnswer />`)}
        <${SetAside} game=${game} mayAnswer lines=${game.restorable.filter((line) => !late.includes(line))} />
        <${LogLines} gameId=${game.id} lines=${game.log.slice(-LINES_SHOWN)} game=${game} host />
        <${Link} icon="list" href="#log">Log and corrections<//>
      <//>
      ${!over && html`<${Course} game=${game} station=${station} />`}
    </div>
    <${Dock}>
      <${SeatRequests} phones=${state.phones} />
      <${SetAside} game=${game} mayAnswer lines=${late} />
      ${own?.offer ? html`<${Offer} game=${game} table=${own} mayAnswer />` : game.suggest_cup && html`<${CupSuggestion} game=${game} />`}
    <//>
  `;
}

const Steps = ({ game, over }) =>
  html`<div class="row even steps">
    <${Button} icon="undo" disabled=${!game.undo} title=${game.undo?.text} onClick=${() => step(game, "undo")}>Undo<//>
    <${Button} icon="redo" disabled=${!game.redo} title=${game.redo?.text} onClick=${() => step(game, "redo")}>Redo<//>
    <${Button} kind=${game.paused && "gold"} icon=${game.paused ? "play" : "pause"} disabled=${over}
      onClick=${() => inGame(game, game.paused ? "resume" : "pause")}>${game.paused ? "Resume" : "Pause"}<//>
  </div>`;

export async function endGame(game) {
  const text = [
    viewOf(game.game).lostByEnding(game),
    game.tables.some(({ doubt }) => doubt) &&
      "A doubtful roll, and whatever waits behind it, will not count.",
    hasPlayers(game) ? "The scores stand as they are." : "Its rolls stay in the history.",
  ];
  if (await confirmed("End the game now?", text.filter(Boolean).join(" "), "End it"))
    await inGame(game, "end_game");
}

function Course({ game, station }) {
  async function lastRound() {
    const text = `The game will end with round ${game.round}${game.open_ended ? "" : `, not ${game.rounds}`}.`;
    if (await confirmed("Make this the last round?", text, "Make it the last"))
      await inRound(game, "last_round");
  }
  return html`<${Card} title="This game">
    <div class="people-grid">
      ${
        hasPlayers(game) &&
        html`
        <${Link} icon="people" href="#people">People<//>
        ${game.tables[0].team_points === null && html`<${Button} icon="skip" onClick=${() => inRound(game, "skip")}>Skip turn<//>`}
        <${Button} icon="flag" disabled=${game.round === game.rounds} onClick=${lastRound}>Last round<//>
      `
      }
      <${Button} icon="close" onClick=${() => endGame(game)}>End game<//>
      ${station.camera === "virtual" && html`<${Button} icon="die" onClick=${throwDice}>Virtual throw<//>`}
    </div>
    ${readsDice(station) && html`<${CupChoice} cup=${game.cup} onChange=${(cup) => setCup(game, cup)} />`}
  <//>`;
}
