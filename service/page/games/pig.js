// Pig: one die, and a race to the target.

import { inRound } from "../lib/api.js";
import { classes, html, range } from "../lib/ui.js";
import { figure } from "../lib/format.js";
import { LastRoll, Turn } from "../parts/arena.js";
import { bankFor, BankingPhone, Pot, seatOf } from "../parts/banking.js";
import { Button, Card, Name, PlayerChip } from "../parts/basics.js";
import { Board, PlayerRow } from "../parts/board.js";
import { Dice, Die, Roll } from "../parts/dice.js";
import { PhotoFinish } from "../parts/rulings.js";
import { WhoseRoll } from "../parts/turn.js";

const mayBank = (game, seat) => seat.score_if_banked !== null && !seat.pressed && !game.paused;
const prospect = (game, { score_if_banked: score }) =>
  Number(score) >= game.rules.target ? "to win" : `for ${figure(score)}`;

function caption(line) {
  if (line?.call !== "pig") return line && `+${line.points}`;
  return line.points > 0 ? `lost ${line.points}` : "rolled a pig";
}

function Row({ game, standing }) {
  const { name, score, left } = standing;
  const [seat, { target }] = [seatOf(game, name), game.rules];
  const note = left ? "Left the game" : `${Math.max(0, target - score)} to go`;
  return html`<${PlayerRow} standing=${standing} look=${name === game.tables[0].turn ? "turn" : left ? "out" : "in"}
    chip=${html`<${PlayerChip} game=${game} name=${name} />`} note=${note}
    aside=${seat && mayBank(game, seat) && html`<mark>Bank ${prospect(game, seat)}</mark>`} />`;
}

function Stage({ game, cover, children }) {
  const [{ turn, last_roll }] = game.tables;
  const rows = game.standings.map(
    (standing) => html`<${Row} key=${standing.name} game=${game} standing=${standing} />`,
  );
  return html`<div class=${classes("split", rows.length > 9 && "crowded big-table")}>
    <div class=${classes("arena", cover && "covered")}>
      <${Pot} label="At stake" value=${game.pot} />
      ${cover || html`<${LastRoll} game=${game} line=${last_roll} caption=${caption(last_roll)} />`}
      <${PhotoFinish} lines=${game.photo_finish} />
      ${children}
      <${Turn} game=${game} name=${turn} />
    </div>
    <${Board} label="Standings" rows=${rows} />
  </div>`;
}

function Summary({ game, own }) {
  const [table] = game.tables;
  return html`<div class="summary">
    <${Pot} label="At stake" value=${game.pot} />
    <${WhoseRoll} game=${game} table=${table} own=${own}>
      ${table.last_roll && html`<${Roll} key=${table.last_roll.id} line=${table.last_roll} askew />`}
    <//>
  </div>`;
}

function buttonNote(game, seat) {
  if (seat.pressed) return "Pressed: waiting for the die";
  if (game.paused) return "Paused";
  if (mayBank(game, seat)) return prospect(game, seat);
  return seat.name === game.tables[0].turn ? "Roll first" : "Wait for your turn";
}

const Phone = ({ state, game, you }) =>
  html`<${BankingPhone} state=${state} game=${game} you=${you} Summary=${Summary}
    button=${(seat) => ({ ready: mayBank(game, seat), note: buttonNote(game, seat) })} />`;

function Remote({ game }) {
  const [{ turn }] = game.tables;
  const key = (face) =>
    html`<${Button} kind=${face === 1 && "red"} label="Roll a ${face}" onClick=${() => inRound(game, "roll", { dice: { faces: [face] } })}><${Die} face=${face} /><//>`;
  return html`<section class="card" aria-label="Type a roll">
    <${Summary} game=${game} />
    <div class="pad" style=${{ gridTemplateColumns: "repeat(3, 1fr)" }}>${range(1, 6).map(key)}</div>
    <${Button} kind="gold" disabled=${!mayBank(game, seatOf(game, turn))} onClick=${() => bankFor(game, turn)}>Bank for <${Name} name=${turn} /><//>
  </section>`;
}

const Rules = ({ rules }) => html`
  <p class="lead">One die. Roll as often as you dare. The first to bank ${rules.target} points in all wins.</p>
  <${Card} title="On your turn">
    <p class="example"><${Dice} faces=${[5]} />A 2, 3, 4, 5 or 6 adds to the points at stake. Roll again, or bank them.</p>
    <p class="example"><${Dice} faces=${[1]} />A 1 is a pig. The points at stake are lost, and the die passes on.</p>
  <//>
  <${Card} title="Bank before you pass the die">
    <p>Slap your button to score the points at stake. Until you do, every roll is yours.</p>
    <p>A press counts until the die is thrown.</p>
  <//>
`;

export const pig = {
  tagline: "Roll on, or bank before the 1",
  emblem: [1],
  seatMove: { name: "BANK", question: "Who banked?" },
  counts: { pigs: { title: "Pigs", unit: ["pig"] } },
  records: { pigs: "Pigs" },
  awards: { most_pigs: { title: "Most pigs", icon: "star", unit: ["pig"] } },
  usualChoices: { target: [50, 100, 200] },
  moments: {
    pig: ({ points }) => ({
      tone: "bust",
      seconds: 1.5,
      word: "Pig!",
      detail: points > 0 ? `${points} gone` : "Nothing lost",
    }),
  },
  lostByEnding: ({ pot, tables: [{ turn }] }) => pot !== "0" && `${turn} has not banked ${pot}.`,
  Stage,
  Remote,
  Phone,
  Rules,
};
