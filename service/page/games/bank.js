// Bank: the table view, the host's pad, and the rules.

import { inRound } from "../lib/api.js";
import { classes, html, range } from "../lib/ui.js";
import { figure, listed, ordinal } from "../lib/format.js";
import { LastRoll, Turn } from "../parts/arena.js";
import { bankFor, Pot, seatOf } from "../parts/banking.js";
import { Button, Card, colour, Figure, Name, PlayerChip } from "../parts/basics.js";
import { Board, PlayerRow } from "../parts/board.js";
import { ask } from "../parts/dialog.js";
import { Dice } from "../parts/dice.js";
import { Icon } from "../parts/icon.js";
import { askFaces, PhotoFinish } from "../parts/rulings.js";
import { Afterword, Chances, useChances } from "./bank/chances.js";
import { mayBank, Risk, Summary, wasBeaten } from "./bank/parts.js";
import { Phone } from "./bank/phone.js";

/** With more players the board takes two columns, and then each row one line, so that all are always in sight. */
const [ROOMY, CROWDED] = [9, 16];

function caption(line) {
  if (!line) return null;
  if (line.call === "bust") return "rolled the 7";
  return line.call === "doubled" ? "doubled it" : `+${figure(line.points ?? 0)}`;
}

/** Stacks of chips beside the dice, which grow by the same height whenever the pot doubles. */
function Stacks({ pot, shares }) {
  const doublings = BigInt(pot).toString(2).length - 1;
  return html`<div class="stacks" aria-hidden="true">
    ${shares.map(([number, share]) => {
      const chips = Math.min(Math.round(doublings * share), Math.round(14 * share));
      return chips > 0 && html`<i class=${colour(number)} style=${{ "--chips": chips }} />`;
    })}
  </div>`;
}

/** Why a player is out of the round, as an icon and in words. */
function absence(standing, seat) {
  if (standing.left || !seat) return ["close", "Left the game"];
  if (seat.banked) return ["check", `Banked ${figure(seat.points)}`];
  return !seat.playing && !seat.pressed && ["clock", "Joins next round"];
}

function status(game, seat) {
  if (seat.pressed) return "BANK pressed…";
  return seat.name === game.tables[0].turn
    ? html`<${Icon} name="die" />To roll`
    : html`<span class="roomy">Still in</span>`;
}

function prospect(game, standing, seat) {
  if (!seat?.playing || seat.pressed || !game.bank.can_bank || seat.rank_if_banked === null) return null;
  if (seat.rank_if_banked === standing.rank) return gap(game, standing);
  return html`<mark><${Icon} name="up" /> Bank for ${ordinal(seat.rank_if_banked)}</mark>`;
}

/** To the best of the others. */
function gap({ standings }, { name, score }) {
  const lead = BigInt(score) - BigInt(standings.find((other) => other.name !== name).score);
  if (lead === 0n) return score === "0" ? null : "Level";
  return lead > 0n ? `${figure(lead)} ahead` : `${figure(-lead)} behind`;
}

/** Beside a big table there is room for four presses. The log has them all. */
function closest(lines) {
  const near = [...lines].sort((one, other) => Math.abs(one.margin_s) - Math.abs(other.margin_s)).slice(0, 4);
  return lines.filter((line) => near.includes(line));
}

function Stage({ game, cover, children }) {
  const [{ turn, last_roll }] = game.tables;
  const chancesOf = useChances(game);
  const rows = game.standings.map((standing) => {
    const { name } = standing;
    const [seat, chances] = [seatOf(game, name), chancesOf(name)];
    const [icon, why] = absence(standing, seat) || [];
    const aside = game.rules.show_chances
      ? chances && html`<${Chances} ...${chances} />`
      : prospect(game, standing, seat);
    return html`<${PlayerRow} key=${name} standing=${standing} look=${name === turn ? "turn" : seat?.playing ? "in" : "out"}
      chip=${html`<${PlayerChip} game=${game} name=${name} />${icon && html`<span class="absence ${icon}"><${Icon} name=${icon} /></span>`}`}
      note=${icon ? html`<${Icon} name=${icon} />${why}` : status(game, seat)} aside=${aside} />`;
  });
  return html`<div class=${classes("split", rows.length > ROOMY && "crowded big-table", rows.length > CROWDED && "packed")}>
    <div class=${classes("arena", cover && "covered")}>
      <${Risk} game=${game} />
      <${Pot} value=${game.bank.pot} />
      ${
        cover ||
        html`<div class="winnings">
        <${Stacks} pot=${game.bank.pot} shares=${[
          [2, 0.55],
          [1, 1],
        ]} />
        <${LastRoll} game=${game} line=${last_roll} caption=${caption(last_roll)} />
        <${Stacks} pot=${game.bank.pot} shares=${[
          [3, 0.8],
          [5, 0.35],
        ]} />
      </div>`
      }
      <${PhotoFinish} lines=${rows.length > ROOMY ? closest(game.photo_finish) : game.photo_finish} />
      ${children}
      <${Turn} game=${game} name=${turn} />
    </div>
    <${Board} label="Standings" rows=${rows} mostRows=${rows.length > CROWDED ? 12 : ROOMY} />
  </div>`;
}

const askDoubles = () =>
  ask(
    "Which doubles?",
    (answer) => html`<div class="people-grid">
      ${range(1, 6).map((face) => html`<${Button} onClick=${() => answer({ faces: [face, face] })}>${face} and ${face}<//>`)}
    </div>`,
  );

/** `danger` is known only of the next roll. Any other may be a safe one, whose doubles need their faces. */
function SumPad({ game, danger, onRoll }) {
  async function doubles() {
    const dice = game.rules.doubles_add_faces || !danger ? await askDoubles() : { doubles: true };
    if (dice) await onRoll(dice);
  }
  return html`<div class="pad sums">
    ${range(2, 12).map((sum) => html`<${Button} kind=${sum === 7 && (danger ? "red" : "gold")} onClick=${() => onRoll({ sum })}>${sum}<//>`)}
    <${Button} kind="gold wordy" disabled=${danger === false} onClick=${doubles}>Doubles<//>
  </div>`;
}

function lostByEnding({ bank: { pot }, tables: [{ seats }] }) {
  const names = seats.filter(({ playing, pressed }) => playing && !pressed).map(({ name }) => name);
  if (pot === "0" || !names.length) return null;
  return `The pot of ${figure(pot)} is lost: ${listed(names)} ${names.length > 1 ? "have" : "has"} not banked.`;
}

function Remote({ game }) {
  const roll = (dice) => dice && inRound(game, "roll", { dice });
  return html`
    <section class="card" aria-label="Type a roll">
      <${Summary} game=${game} />
      <${SumPad} game=${game} danger=${game.bank.danger} onRoll=${roll} />
      <${Button} kind="bare small" icon="die" onClick=${async () => roll(await askFaces("Type a roll", game))}>Enter the faces instead<//>
    </section>
    <${Card} title="Bank for">
      <div class="people-grid">
        ${game.tables[0].seats.map(
          (
            seat,
          ) => html`<${Button} key=${seat.name} kind="person" label="Bank for ${seat.name}" disabled=${!mayBank(game, seat)} onClick=${() => bankFor(game, seat.name)}>
            <${PlayerChip} game=${game} name=${seat.name} /><${Name} name=${seat.name} />${seat.banked && html`<${Icon} name="check" />`}
          <//>`,
        )}
      </div>
    <//>
  `;
}

const SafeRolls = ({ rules: { safe_rolls, bank_during_safe_rolls } }) =>
  html`<${Card} title=${safe_rolls === 1 ? "The first roll is safe" : `The first ${safe_rolls} rolls are safe`}>
    <p class="example"><${Dice} faces=${[3, 4]} />A 7 adds 70 to the pot.</p>
    <p class="example"><${Dice} faces=${[5, 5]} />Anything else, doubles too, adds its sum.</p>
    ${!bank_during_safe_rolls && html`<p>Nobody may bank until the danger begins.</p>`}
  <//>`;

const Rules = ({ rules }) => html`
  <p class="lead">Everyone shares one pot. Bank it before the 7 comes, or get nothing. The highest total wins.</p>
  ${rules.safe_rolls > 0 && html`<${SafeRolls} rules=${rules} />`}
  <${Card} title=${rules.safe_rolls ? "Then comes the danger" : "No roll is safe"}>
    <p class="example"><${Dice} faces=${[6, 1]} />A 7 ends the round. Whoever has not banked gets nothing.</p>
    <p class="example"><${Dice} faces=${[2, 2]} />Doubles double the pot${rules.doubles_add_faces && ", and then add their sum"}.</p>
    <p class="example"><${Dice} faces=${[3, 5]} />Anything else adds its sum.</p>
  <//>
  <${Card} title="Bank whenever you dare">
    <p>Slap your button, once a round. You score the pot and sit out, and the pot stays for the others.</p>
    <p>A press counts until ${rules.bank_cutoff === "throw" ? "the dice are thrown" : "the last die comes to rest"}. The camera settles close calls.</p>
    <p>The dice pass clockwise among those still in. The round also ends when everyone has banked.</p>
  <//>
  ${
    rules.show_chances &&
    html`<${Card} title="Winning chances">
    <p>The station plays the rest of the game thousands of times. <b>Bank</b> is how often you win if you bank now, and <b>Stay</b> if you stay for one more roll.</p>
    <p>It supposes that after the safe rolls everyone banks a pot of 100 one time in four, and a pot of 300 one time in two. In the last round they bank only for the lead.</p>
  <//>`
  }
`;

export const bank = {
  tagline: "Push your luck, and bank before the 7",
  emblem: [3, 4],
  seatMove: { name: "BANK", question: "Who banked?" },
  choiceWords: { rest: "come to rest", throw: "are thrown" },
  usualChoices: { rounds: [10, 15, 20] },
  foldedRules: ["bank_during_safe_rolls", "bank_cutoff", "doubles_add_faces"],
  felt: (game) => (game?.bank?.danger && game.phase !== "finished" ? "red" : "green"),
  moments: {
    doubled: ({ pot }) => ({
      tone: "gold",
      seconds: 1.8,
      word: "Doubled!",
      detail: html`<${Figure} value=${pot} />`,
    }),
    bust: ({ points }) => ({
      tone: "bust",
      seconds: 2,
      word: "Seven!",
      detail: points > 0 ? `${figure(points)} gone` : "The round is over",
    }),
  },
  lostByEnding,
  wasBeaten,
  Afterword,
  RollPad: SumPad,
  Stage,
  Remote,
  Phone,
  Rules,
};
