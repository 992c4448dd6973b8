// Free roll: the dice and their sum, and tonight's sums beside those of fair dice.

import { inGame, inRound, play, useFetched } from "../lib/api.js";
import { you } from "../lib/live.js";
import { classes, html, range, useShared } from "../lib/ui.js";
import { counted } from "../lib/format.js";
import { Pot } from "../parts/banking.js";
import { Card, Choice } from "../parts/basics.js";
import { confirmed } from "../parts/dialog.js";
import { Dice, Die, FacePicker } from "../parts/dice.js";
import { WhatNext } from "../parts/finale.js";

const EARLIER_SHOWN = 4;
const ALL_LABELLED = 16;

const sumOf = (line) => line?.faces.reduce((sum, face) => sum + face, 0);
const diceCount = ({ dice, next_dice }) => (next_dice.length > 1 ? next_dice : dice);
const rollsOf = ({ log }) => log.filter(({ kind, counts }) => kind === "roll" && counts);

function Sums({ game, latest }) {
  const { rolls, sums } = game.free_roll;
  const shareOf = (count) => count / (rolls || 1);
  const highest = Math.max(...sums.flatMap((each) => [shareOf(each.rolls), each.fair_share]));
  return html`<figure class=${classes("sum-chart", sums.length > ALL_LABELLED && "dense")}>
    <figcaption><span class="rolled">${counted(rolls, "roll")}</span><span class="fair">Fair dice</span></figcaption>
    <ol aria-label="Sums">
      ${sums.map(
        ({
          sum,
          rolls: count,
          fair_share,
        }) => html`<li key=${sum} class=${classes(sum === latest && "newest", sum % 5 === 0 && "fifth")}
          style=${{ "--rolled": shareOf(count) / highest, "--fair": fair_share / highest }}>
          <span class="unseen">${sum}: ${counted(count, "roll")}, and ${(fair_share * rolls).toFixed(1)} from fair dice</span>
          <small aria-hidden="true">${count > 0 && `${count}×`}</small><i /><b aria-hidden="true">${sum}</b>
        </li>`,
      )}
    </ol>
  </figure>`;
}

function Latest({ game }) {
  const [{ last_roll: line }] = game.tables;
  if (!line) {
    return html`<div class="last-roll free" style=${{ "--count": game.dice }}>
      <span class="dice" aria-hidden="true">${range(1, game.dice).map(() => html`<${Die} face=${1} kind="blank" />`)}</span>
      <h1>Throw the dice</h1>
    </div>`;
  }
  return html`<div class="last-roll free" key=${line.id} style=${{ "--count": line.faces.length }}>
    <${Dice} faces=${line.faces} seed=${line.id} />
    <${Pot} label="Sum" value=${sumOf(line)} />
  </div>`;
}

function Earlier({ game }) {
  const lines = rollsOf(game).slice(-EARLIER_SHOWN - 1, -1);
  return html`<p class="earlier">
    ${lines.length > 0 && "Before: "}${lines.reverse().map((line) => html`<b key=${line.id}>${sumOf(line)} </b>`)}
  </p>`;
}

const Stage = ({ game, cover, children }) =>
  html`<div class="split free-roll">
    <div class=${classes("arena", cover && "covered")}>
      ${cover || html`<${Latest} game=${game} /><${Earlier} game=${game} />`}
      ${children}
    </div>
    <${Sums} game=${game} latest=${sumOf(game.tables[0].last_roll)} />
  </div>`;

const Finale = ({ game, you: { host }, cover, children }) =>
  html`<div class="split free-roll">
    <div class="arena">
      <h1 class=${cover ? "winners" : "wordmark"} style=${{ "--length": 30 }}>${counted(game.free_roll.rolls, "roll")}</h1>
      ${cover}
      ${children}
      ${host && html`<${WhatNext} game=${game} />`}
    </div>
    <${Sums} game=${game} />
  </div>`;

function Afterword({ id }) {
  const game = useFetched(useShared(you).host && `/games/${id}/scoreboard`).data;
  return game && html`<${Card} title="Sums"><${Sums} game=${game} /><//>`;
}

const Phone = ({ game }) =>
  html`<div class="summary free-roll"><${Latest} game=${game} /><${Earlier} game=${game} /></div>
    <${Sums} game=${game} latest=${sumOf(game.tables[0].last_roll)} />`;

function Remote({ game }) {
  async function startWith(dice) {
    const text = "The chart starts again. These rolls stay in the history.";
    if (dice === game.rules.dice) return;
    if (game.free_roll.rolls && !(await confirmed("Change the dice?", text, "Change them"))) return;
    if (await inGame(game, "end_game"))
      await play({ type: "start_game", game: game.game, players: [], rules: { dice } });
  }
  const options = [...range(1, 6).map((dice) => [dice, dice]), ["any", "Any"]];
  return html`
    <${Card}>
      <div class="summary"><${Latest} game=${game} /></div>
      <${Choice} label="Dice in a throw" options=${options} value=${game.rules.dice} onChange=${startWith} />
    <//>
    <${Card} title="Type a roll">
      <${FacePicker} key="${game.id} ${game.tables[0].last_roll?.id}" count=${diceCount(game)} action="Add this roll" onPick=${(dice) => inRound(game, "roll", { dice })} />
    <//>
  `;
}

const Rules = () => html`
  <p class="lead">Dice for Catan, backgammon, Monopoly, Risk or any other game. Nobody needs a name, and nobody scores.</p>
  <${Card} title="Just throw">
    <p class="example"><${Dice} faces=${[3, 5]} />The station shows each roll and its sum, calls it, and keeps it in the log.</p>
    <p>It draws the sums beside those that fair dice would give. Even fair dice stray far from that in one evening.</p>
  <//>
  <${Card} title="How many dice">
    <p>With a fixed number, the station asks if a die is missing. With <b>Any</b>, it counts the dice that land in the tray, so it cannot tell that one has jumped out.</p>
  <//>
`;

export const freeRoll = {
  tagline: "Dice for any game",
  emblem: [2, 5],
  oneTap: "Free roll",
  diceCount,
  choiceWords: { any: "Any" },
  felt: () => "blue",
  Stage,
  Finale,
  Afterword,
  Phone,
  Remote,
  Rules,
};
