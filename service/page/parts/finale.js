// The end of a game: the podium, the awards, and everyone's place.

import { hasPlayers, viewOf } from "../lib/views.js";
import { inGame } from "../lib/api.js";
import { classes, html } from "../lib/ui.js";
import { listed, ordinal } from "../lib/format.js";
import { Awards, SettleAwards } from "./awards.js";
import { Button, colourOf, Link, Name, PlayerChip } from "./basics.js";
import { Board, PlayerRow, tally, Worth } from "./board.js";
import { Icon } from "./icon.js";

const NAMES_ON_A_STEP = 3;
const NAMES_ON_AN_AWARD = 12;
export const UNCOUNTED = "It ended too soon, or with no score, so it is left out of the records.";

/** `cover` takes the podium's place. */
export function Finale({ game, you, cover, children }) {
  const { counts, Afterword } = viewOf(game.game);
  const headline = whoWon(game);
  const rows = game.standings.map(
    (standing) =>
      html`<${PlayerRow} key=${standing.name} standing=${standing} scored=${game.scored} look=${game.winners.includes(standing.name) ? "turn" : "in"} note=${tally(standing, counts)}
        chip=${game.tables[0].team_points === null && html`<${PlayerChip} game=${game} name=${standing.name} />`} />`,
  );
  return html`<div class="split finale">
    <div class=${classes("arena", cover && "covered")}>
      <h1 class="winners" style=${{ "--length": headline.length }}>${headline}</h1>
      ${game.winners.length ? html`<${Podium} ...${game} />` : html`<p class="uncounted">${UNCOUNTED}</p>`}
      <${Awards} game=${game.game} awards=${game.awards} mostNames=${game.awards.length > 4 ? NAMES_ON_A_STEP : NAMES_ON_AN_AWARD} />
      ${game.winners.length > 0 && html`<${Afterword} id=${game.id} version=${game.undo?.action} colourOf=${(name) => colourOf(game, name)} onPodium />`}
      ${cover}
      ${children}
      ${you.host && html`<${WhatNext} game=${game} />`}
    </div>
    <${Board} label="Final standings" rows=${rows} mostColumns=${1} />
  </div>`;
}

export function whoWon(game) {
  const { winners } = game;
  if (!winners.length) return hasPlayers(game) ? "No winner" : "Finished";
  if (winners.length > 2) return `${winners.length} players share the win!`;
  return `${listed(winners)} ${winners.length === 1 ? "wins" : "win"}!`;
}

export const WhatNext = ({ game }) =>
  html`<div class="row centred">
    ${game.can_rematch && html`<${Button} kind="gold" icon="redo" onClick=${() => inGame(game, "rematch")}>${hasPlayers(game) ? "Rematch" : "Start again"}<//>`}
    <${SettleAwards} game=${game} />
    <${Link} icon="plus" href="#new">New game<//>
    <${Link} icon="list" href="#history/${game.id}">Results<//>
  </div>`;

function Podium({ standings, scored }) {
  const steps = [1, 2, 3]
    .map((rank) => standings.filter((standing) => standing.rank === rank))
    .filter((step) => step.length);
  return html`<ol class="podium" aria-label="Podium">
    ${steps.map((step) => {
      const [{ rank }] = step;
      const more = step.length - NAMES_ON_A_STEP;
      return html`<li class="step-${rank}">
        ${rank === 1 && html`<${Icon} name="crown" />`}
        ${step.slice(0, NAMES_ON_A_STEP).map(({ name }) => html`<${Name} name=${name} />`)}
        ${more > 0 && html`<small>and ${more} more</small>`}
        <div class="block"><b>${ordinal(rank)}</b><${Worth} standing=${step[0]} scored=${scored} /></div>
      </li>`;
    })}
  </ol>`;
}
