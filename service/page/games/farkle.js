// Farkle: the table view, the host's pad, a player's phone, and the rules.

import { inRound } from "../lib/api.js";
import { html, range } from "../lib/ui.js";
import { figure, ordinal } from "../lib/format.js";
import { bankFor, BankingPhone, Pot, seatOf } from "../parts/banking.js";
import { Button, Figure, Name } from "../parts/basics.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { WhoseRoll } from "../parts/turn.js";
import { Rules } from "./farkle/rules.js";
import { Stage } from "./farkle/stage.js";
import { Choices, Goal, mayBank, mustOpen, scoringFaces } from "./farkle/turn.js";

function Summary({ game, own }) {
  const [table] = game.tables;
  const line = game.farkle.choices.length > 0 && table.last_roll;
  return html`<div class="summary farkle">
    <${Goal} game=${game} />
    <${Pot} label="At stake" value=${game.pot} />
    ${line && html`<${Dice} key=${line.id} faces=${line.faces} seed=${line.id} target=${scoringFaces(game)} />`}
    ${own && html`<${Choices} game=${game} />`}
    <${WhoseRoll} game=${game} table=${table} own=${own} />
  </div>`;
}

function buttonNote(game, seat) {
  if (seat.pressed) return "Pressed: waiting for the dice";
  if (game.paused) return "Paused";
  if (mayBank(game, seat))
    return `to be ${ordinal(seat.rank_if_banked)} with ${figure(seat.score_if_banked)}`;
  if (seat.name !== game.tables[0].turn)
    return seat.playing ? "Wait for your turn" : "You have had your last turn";
  return mustOpen(game, seat.name) ? `You need ${figure(game.rules.opening)} to open` : "Roll first";
}

const Phone = ({ state, game, you }) =>
  html`<${BankingPhone} state=${state} game=${game} you=${you} Summary=${Summary}
    button=${(seat) => ({ ready: mayBank(game, seat), note: buttonNote(game, seat) })} />`;

function Remote({ game }) {
  const [{ turn, last_roll }] = game.tables;
  return html`<section class="card" aria-label="Type a roll">
    <${Summary} game=${game} />
    <${FacePicker} key="${game.id} ${last_roll?.id}" count=${game.next_dice} action="Score these" onPick=${(dice) => inRound(game, "roll", { dice })} />
    <${Button} kind="gold" disabled=${!mayBank(game, seatOf(game, turn))} onClick=${() => bankFor(game, turn)}>Bank for <${Name} name=${turn} /><//>
  </section>`;
}

export const farkle = {
  tagline: "Keep what scores, and bank in time",
  emblem: [1, 5],
  diceCount: () => range(1, 6),
  seatMove: { name: "BANK", question: "Who banked?" },
  doubtAboutTotals: ({ name, score }) =>
    BigInt(score) % 50n > 0n && `${name} has ${figure(score)}, but every score is a multiple of 50.`,
  choiceWords: { flat: "1,000 more a die", doubling: "double for each die" },
  usualChoices: { target: [3000, 5000, 10000], opening: [0, 350, 500], three_farkles: [0, 500, 1000] },
  foldedRules: ["three_ones", "more_of_a_kind", "three_farkles"],
  felt: (game) => (game?.farkle?.last_turns && game.phase !== "finished" ? "red" : "green"),
  moments: {
    hot_dice: ({ pot }) => ({
      tone: "gold",
      seconds: 1.8,
      word: "Hot dice!",
      detail: html`<${Figure} value=${pot} />`,
    }),
    farkle: ({ points }) => ({
      tone: "bust",
      seconds: 2,
      word: "Farkle!",
      detail: points > 0 ? `${figure(points)} gone` : "Nothing scores",
    }),
    three_farkles: ({ points }) => ({
      tone: "bust",
      seconds: 2,
      word: "Three in a row!",
      detail: `That costs ${figure(points)}`,
    }),
    last_turns: ({ points }) => ({
      tone: "bell",
      seconds: 3,
      icon: "flag",
      word: "Last turn!",
      detail: `${figure(points)} to beat`,
    }),
  },
  lostByEnding: ({ pot, tables: [{ turn }] }) => pot !== "0" && `${turn} has not banked ${figure(pot)}.`,
  Stage,
  Remote,
  Phone,
  Rules,
};
