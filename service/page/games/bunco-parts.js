// What Bunco at one table and the Bunco party share.

import { inRound } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Button, Card, Name } from "../parts/basics.js";
import { Dice, Die } from "../parts/dice.js";

const FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"];

export const buncoBasics = {
  counts: {
    buncos: { title: "Buncos", unit: ["Bunco"] },
    wins: { title: "Wins", unit: ["win"] },
    losses: { title: "Losses", unit: ["loss", "losses"] },
  },
  awards: {
    most_wins: { title: "Most wins", icon: "trophy", unit: ["win"] },
    most_buncos: { title: "Most Buncos", icon: "star", unit: ["Bunco"] },
    highest_score: { title: "Highest score", icon: "scores", unit: ["point"] },
    most_losses: { title: "Most losses", icon: "ghost", unit: ["loss", "losses"] },
  },
  choiceWords: { score: "Score", wins: "Wins" },
  lostByEnding: ({ round, tables }) =>
    tables.some(({ seats }) => seats.some(({ points }) => points !== "0")) &&
    `The points of round ${round} count, but nobody wins it.`,
  RollPad: Outcomes,
};

export const buncoMoment = ({ player, table }, atTable) => ({
  tone: "bunco",
  seconds: 2.6,
  word: "Bunco!",
  detail: html`<${Name} name=${player} />${atTable && html`<span>at table ${table}</span>`}`,
  confetti: true,
});

export function caption(line) {
  if (!line) return null;
  return { bunco: "Bunco!", nothing: "no points" }[line.call] ?? `+${line.points}`;
}

/** The face that a roll was aiming for, which is not today's if it was made in the round before. */
export const targetOf = (line) => line && ((line.round - 1) % 6) + 1;

export function Target({ game }) {
  const { target, set, sets } = game.bunco;
  return html`<h1 class="target">
    <span aria-hidden="true"><${Die} face=${target} kind="gold" tilt=${-8} /></span>
    <span><small>${sets > 1 && `Set ${set} of ${sets} · `}Roll for </small>${FACES[target - 1]}</span>
  </h1>`;
}

export const Race = ({ points, goal }) =>
  html`<span class="race" aria-hidden="true" style=${{ "--goal": goal, "--share": Math.min(1, points / goal) }} />`;

/** One tap a roll. */
export const OutcomePad = ({ game, table }) =>
  html`<${Outcomes} game=${game} onRoll=${(dice) => inRound(game, "roll", { table, dice })} />`;

function Outcomes({ game, onRoll }) {
  const key = (outcome, kind, big, small) =>
    html`<${Button} kind=${kind} onClick=${() => onRoll({ outcome })}>${big}<small> ${small}</small><//>`;
  return html`<div class="pad outcomes" role="group" aria-label="Type a roll">
    ${key("none", null, "0", "pass on")}${key("one", null, "1", "point")}${key("two", null, "2", "points")}
    ${key("triple", "wordy", "Three of a kind", "5 points")}${key("bunco", "gold wordy", "Bunco!", `${game.rules.bunco_points} points`)}
  </div>`;
}

export const ScoringRules = ({ rules }) =>
  html`<${Card} title="Roll for the round's number">
    <p>There are ${rules.sets > 1 && `${rules.sets} sets of `}six rounds: first for ones, last for sixes. In round 4:</p>
    <p class="example"><${Dice} faces=${[4, 2, 4]} target=${4} />Each four scores 1.</p>
    <p class="example"><${Dice} faces=${[4, 4, 4]} target=${4} />Three fours are a Bunco: ${rules.bunco_points}.</p>
    <p class="example"><${Dice} faces=${[2, 2, 2]} />Any other three of a kind scores 5.</p>
    <p class="example"><${Dice} faces=${[1, 3, 6]} />No points? Pass the dice on. Until then, keep rolling.</p>
  <//>`;

const RANKINGS = {
  score: "The highest score wins. Equal scores are split by Buncos, then by wins.",
  wins: "Whoever won the most rounds wins. A tie is split by Buncos, then by score.",
};

export const WinningRules = ({ rules }) =>
  html`<${Card} title="Who wins">
    <p>Your score is all that you rolled yourself. ${RANKINGS[rules.rank_by]}</p>
    <p>There are awards for most wins, most Buncos, highest score and most losses.</p>
  <//>`;
