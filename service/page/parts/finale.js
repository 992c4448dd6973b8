// The end of a game: the podium, the awards, and everyone's place.

import { viewOf } from "../games/index.js";
import { inGame } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { counted, listed, ordinal, titled } from "../lib/format.js";
import { Button, Figure, Link, Name } from "./basics.js";
import { Board, PlayerRow, tally } from "./board.js";
import { Icon } from "./icon.js";

const NAMES_ON_A_STEP = 3;
const NAMES_ON_AN_AWARD = 12;
export const UNCOUNTED = "It ended too soon, or with no score, so it is left out of the records.";

export function Finale({ game, you, children }) {
  const { counts } = viewOf(game.game);
  const headline = verdict(game);
  const rows = game.standings.map(
    (standing) =>
      html`<${PlayerRow} key=${standing.name} standing=${standing} look=${game.winners.includes(standing.name) ? "turn" : "in"} note=${tally(standing, counts)} />`,
  );
  return html`<div class="split finale">
    <div class="arena">
      <h1 class="winners" style=${{ "--length": headline.length }}>${headline}</h1>
      ${game.winners.length ? html`<${Podium} standings=${game.standings} />` : html`<p class="uncounted">${UNCOUNTED}</p>`}
      <${Awards} game=${game.game} awards=${game.awards} mostNames=${NAMES_ON_AN_AWARD} />
      ${children}
      ${you.host && html`<${WhatNext} game=${game} />`}
    </div>
    <${Board} label="Final standings" rows=${rows} mostColumns=${1} />
  </div>`;
}

export function verdict({ winners }) {
  if (!winners.length) return "No winner";
  if (winners.length > 2) return `${winners.length} players share the win!`;
  return `${listed(winners)} ${winners.length === 1 ? "wins" : "win"}!`;
}

export const WhatNext = ({ game }) =>
  html`<div class="row centred">
    <${Button} kind="gold" icon="redo" onClick=${() => inGame(game, "rematch", { next_first: true })}>Rematch<//>
    <${Link} icon="plus" href="#new">New game<//>
    <${Link} icon="list" href="#history/${game.id}">Results<//>
  </div>`;

function Podium({ standings }) {
  const steps = [1, 2, 3]
    .map((rank) => standings.filter((standing) => standing.rank === rank))
    .filter((step) => step.length);
  return html`<ol class="podium" aria-label="Podium">
    ${steps.map((step) => {
      const [{ rank, score }] = step;
      const more = step.length - NAMES_ON_A_STEP;
      return html`<li class="step-${rank}">
        ${rank === 1 && html`<${Icon} name="crown" />`}
        ${step.slice(0, NAMES_ON_A_STEP).map(({ name }) => html`<${Name} name=${name} />`)}
        ${more > 0 && html`<small>and ${more} more</small>`}
        <div class="block"><b>${ordinal(rank)}</b><${Figure} value=${score} /></div>
      </li>`;
    })}
  </ol>`;
}

const plainAward = (award) => ({ title: titled(award), icon: "star", unit: ["time"] });

function sharers(names, most) {
  if (names.length <= most) return listed(names) || "Nobody";
  return listed([...names.slice(0, most - 1), `${names.length - most + 1} more`]);
}

export const Awards = ({ game, awards, mostNames = Infinity }) =>
  awards.length > 0 &&
  html`<ul class="awards" aria-label="Awards">
    ${awards.map(({ award, names, value }) => {
      const { title, icon, unit } = viewOf(game).awards[award] ?? plainAward(award);
      const who = sharers(names, mostNames);
      return html`<li>
        <h2><${Icon} name=${icon} />${title}</h2>
        <p style=${{ "--length": who.length }}>${who}</p>
        <small>${counted(value, ...unit)}</small>
      </li>`;
    })}
  </ul>`;
