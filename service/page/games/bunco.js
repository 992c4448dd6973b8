// Bunco at one table: a race to 21.

import { classes, html } from "../lib/ui.js";
import { counted, ordinal } from "../lib/format.js";
import { LastRoll, Turn } from "../parts/arena.js";
import { Card, Name, PlayerChip } from "../parts/basics.js";
import { Board, tally } from "../parts/board.js";
import { Roll } from "../parts/dice.js";
import { Icon } from "../parts/icon.js";
import {
  buncoBasics,
  buncoMoment,
  caption,
  OutcomePad,
  Race,
  ScoringRules,
  Target,
  targetOf,
  TravellingDie,
  WinningRules,
  wipeoutMoment,
} from "./bunco-parts.js";

function Lane({ game, seat: { name, points } }) {
  const standing = game.standings.find((other) => other.name === name);
  const rolling = name === game.tables[0].turn;
  return html`<div class="player lane ${rolling ? "turn" : "in"}">
    <${PlayerChip} game=${game} name=${name} />
    <span class="who">
      <${Name} name=${name} />
      <small>
        ${rolling && html`<${Icon} name="die" />`}${ordinal(standing.rank)} · ${counted(standing.score, "point")}
        ${standing.wins > 0 && html`<span class="roomy"> · ${tally(standing, buncoBasics.counts, ["wins"])}</span>`}
      </small>
    </span>
    <span class="worth"><span class="score">${points}</span><span class="unseen"> this round</span></span>
    <${Race} points=${points} goal=${game.bunco.goal} />
  </div>`;
}

function Stage({ game, cover, children }) {
  const [{ seats, turn, last_roll }] = game.tables;
  const lanes = seats.map((seat) => html`<${Lane} key=${seat.name} game=${game} seat=${seat} />`);
  return html`<div class=${classes("split", seats.length > 8 && "crowded")}>
    <div class=${classes("arena", cover && "covered")}>
      <${Target} game=${game} />
      ${cover || html`<${LastRoll} game=${game} line=${last_roll} target=${targetOf(game.rules, last_roll?.round)} caption=${caption(last_roll)} />`}
      ${children}
      <${Turn} game=${game} name=${turn} />
    </div>
    <div class="titled">
      <h2><${Icon} name="flag" />Race to ${game.bunco.goal}</h2>
      <${Board} label="This round" rows=${lanes} mostRows=${8} />
      <${TravellingDie} game=${game} />
    </div>
  </div>`;
}

function Remote({ game }) {
  const [{ seats, turn, last_roll }] = game.tables;
  const points = seats.find(({ name }) => name === turn)?.points;
  return html`<${Card}>
    <div class="summary">
      <${Target} game=${game} />
      <p class="latest">
        ${last_roll && html`<${Roll} key=${last_roll.id} line=${last_roll} target=${targetOf(game.rules, last_roll?.round)} askew />`}
        <${Name} name=${turn} /><span> to roll, on ${points}</span>
      </p>
    </div>
    <${OutcomePad} game=${game} table=${1} />
  <//>`;
}

const Rules = ({ rules, prizes }) => html`
  <p class="lead">Three dice, each for themselves, and a race to 21 in every round.</p>
  <${ScoringRules} rules=${rules} />
  <${Card} title="First to 21">
    <p>${rules.equal_turns ? "Once someone reaches 21, everyone who has had a turn fewer still rolls, and the most points win the round" : "Whoever reaches 21 first wins the round"}. Everyone else takes a loss. The next player starts the next round.</p>
  <//>
  <${WinningRules} rules=${rules} prizes=${prizes} />
`;

export const bunco = {
  ...buncoBasics,
  tagline: "One table, and a race to 21",
  emblem: [6, 6, 6],
  felt: () => "plum",
  moments: {
    bunco: (call) => buncoMoment(call, false),
    wipeout: wipeoutMoment,
    round_won: ({ text }) => ({ tone: "gold", seconds: 2, icon: "flag", word: "Round won", detail: text }),
  },
  Stage,
  Remote,
  Rules,
};
