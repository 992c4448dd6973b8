// The table view: the TV's screen, and anyone's who only wants the scores.

import { viewOf } from "../lib/views.js";
import { inGame, tell } from "../lib/api.js";
import { useAwake } from "../lib/awake.js";
import { calls } from "../lib/caller.js";
import { shownSetUp } from "../lib/live.js";
import { html, useLayoutEffect } from "../lib/ui.js";
import { listed } from "../lib/format.js";
import { Button, Invitation, Qr } from "../parts/basics.js";
import { CupSuggestion } from "../parts/cup.js";
import { Icon } from "../parts/icon.js";
import { Offer } from "../parts/offer.js";
import { useReplay } from "../parts/replay.js";
import { Doubt, SetAside } from "../parts/rulings.js";
import { SeatRequests, wantsInvitation } from "../parts/seats.js";
import { StoryLink, useStory } from "../parts/story.js";
import { VirtualTray } from "../parts/tray.js";
import { asLinkedTable, NoParty } from "./linked-table.js";
import { Gathering, Idle, NextGame } from "./lobby.js";

export function Table({ state, you }) {
  useAwake();
  useSeatNews(Boolean(state.game) && !state.set_up);
  const scene = state.station.link.table && state.game ? asLinkedTable(state, you) : { state, you };
  return html`
    ${you.host && html`<${VirtualTray} state=${state} />`}
    <div class="stage-frame">
      <div class="stage">
        <${Scene} ...${scene} />
        <${CornerCode} state=${state} />
        ${state.station.demo && html`<p class="demo">Demo: the game plays itself until you take over</p>`}
      </div>
    </div>
  `;
}

/** A party and a pause have places of their own for the code. */
function CornerCode({ state }) {
  const { game, station } = state;
  if (!game || game.phase === "finished" || game.paused) return null;
  if (game.tables[0].team_points || !wantsInvitation(state)) return null;
  return html`<p class="corner-code">
    <${Qr} station=${station} path="play" label="QR code to join with a phone" />Scan to join
  </p>`;
}

/** Everyone sees who takes a seat in mid-game. */
function useSeatNews(gameOn) {
  useLayoutEffect(
    () =>
      calls.follow((batch) => batch.forEach(({ kind, text }) => gameOn && kind === "claimed" && tell(text))),
    [gameOn],
  );
}

function Scene({ state, you }) {
  const { game, station } = state;
  // A linked table has neither the head station's frames nor its history.
  const own = station.link.table || shownSetUp(state) ? null : game;
  const replay = useReplay(own);
  const story = useStory(own, station, Boolean(replay));
  if (shownSetUp(state)) return html`<${Gathering} state=${state} you=${you} />`;
  if (!game && station.link.table) return html`<${NoParty} link=${station.link} />`;
  if (!game) return html`<${Idle} state=${state} you=${you} />`;
  const { Stage, Finale } = viewOf(game.game);
  if (game.phase === "finished") {
    return html`<${Finale} game=${game} you=${you} cover=${replay || story}>
      ${you.host && html`<${SetAside} game=${game} mayAnswer />`}
      <${NextGame} state=${state} />
      ${own && html`<${StoryLink} kind="story-link" game=${game} />`}
    <//>`;
  }
  return html`<${Stage} state=${state} game=${game} you=${you} cover=${cover(state, you) || (!offer(state, you) && replay)}>
    <${SetAside} game=${game} mayAnswer=${you.host} />
    ${offer(state, you) || (you.host && game.suggest_cup && html`<${CupSuggestion} game=${game} />`)}
    ${you.host && html`<${SeatRequests} phones=${state.phones} most=${1} />`}
    ${state.stuck_seats.length > 0 && html`<${StuckButtons} seats=${state.stuck_seats} />`}
  <//>`;
}

const answersFor = (you, table) => you.host || you.table === table.number;

const buttonDoes = ({ tap, station }, table, what) =>
  station.buttons !== "none" && table.way === "camera" && tap === what;

/** There is room for one: that of this screen's table, or else the newest. */
function offer(state, you) {
  const { game } = state;
  const tables = game.tables.filter((each) => each.offer).sort((one, other) => other.offer.id - one.offer.id);
  const table =
    tables.find(({ number, way }) => (you.table ? number === you.table : way === "camera")) ?? tables[0];
  return (
    table &&
    html`<${Offer} game=${game} table=${table} mayAnswer=${answersFor(you, table)} byButton=${buttonDoes(state, table, "count_offer")} />`
  );
}

/** What stops play, and so takes the place of the dice. */
function cover(state, you) {
  const { game, station } = state;
  const table = game.tables.find(({ doubt }) => doubt);
  const hasButton = station.buttons !== "none";
  if (table) {
    return html`<${Doubt} game=${game} table=${table} mayAnswer=${answersFor(you, table)} byButton=${buttonDoes(state, table, "accept_guess")} />`;
  }
  return (
    game.paused &&
    html`<section class="paused">
    <h2><${Icon} name="pause" />Paused</h2>
    ${you.host && html`<${Button} kind="gold" icon="play" onClick=${() => inGame(game, "resume")}>Resume<//>`}
    ${hasButton && html`<p class="hint">Hold the station button to go on.</p>`}
    <${Invitation} station=${station} />
  </section>`
  );
}

const StuckButtons = ({ seats }) =>
  html`<p class="callout bad"><${Icon} name="warning" />Stuck down: the button of seat ${listed(seats)}.</p>`;
