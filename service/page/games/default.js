// The view of a game that has none of its own. A game's view replaces any of these members.

import { inRound } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { figure } from "../lib/format.js";
import { LastRoll, Turn } from "../parts/arena.js";
import { Card, Link, PlayerChip } from "../parts/basics.js";
import { Board, PlayerRow } from "../parts/board.js";
import { FacePicker } from "../parts/dice.js";
import { Finale } from "../parts/finale.js";
import { Me, OwnSeats, SeatPicker } from "../parts/seats.js";
import { OwnOffer, WhoseRoll } from "../parts/turn.js";

export const defaultView = {
  /** A line under the game's title, and the dice beside it. */
  tagline: "",
  emblem: [1],
  /** For a game without players: the words on a button that starts it at once. */
  oneTap: null,
  /** The game's counts beside the score, by name: `{ title, unit, forPrize }`. A unit is [one] or [one, several]. */
  counts: {},
  /** The further columns of its records: titles, by key. */
  records: {},
  /** What cannot be right in a player's totals from paper, as a sentence: (totals, rules). */
  doubtAboutTotals: () => null,
  /** Its awards, by name: `{ title, icon, unit }`. */
  awards: {},
  /** How many dice a roll has, or a list of the numbers that it may have. */
  diceCount: (game) => game.dice,
  /** What a seat button does, so that the host can add one: `{ name, question }`. */
  seatMove: null,
  /** Whether the last roll came before a player's press, which the station would hear as too late: (game, name). */
  wasBeaten: () => false,
  /** Words for the values of house rules, and the values that set-up offers first, by rule. */
  choiceWords: {},
  usualChoices: {},
  /** The house rules that set-up folds away. */
  foldedRules: [],
  /** The chosen rules with what follows from them, and a sentence about that. */
  settledRules: (rules) => rules,
  noteOnRules: () => null,
  /** Whether players have scores of their own under these rules. */
  scored: () => true,
  /** Whether other stations can be its tables. */
  linksTables: false,
  /** The colour of the table, as named in base.css. `game` is null during set-up. */
  felt: () => "green",
  /** Whether a screen plays and says an announcement: (announcement, game, you). */
  concerns: () => true,
  /** What is lost if the game is ended now, as a sentence. */
  lostByEnding: () => null,
  /** What takes over the screen, by kind of announcement. See parts/moments.js. */
  moments: {},

  /** The table view. `children` are the referee's remarks, and `cover` a doubt, the pause sign or a replay. */
  Stage({ game, cover, children }) {
    const [{ turn, last_roll }] = game.tables;
    const rows = game.standings.map(
      (
        standing,
      ) => html`<${PlayerRow} key=${standing.name} standing=${standing} look=${standing.name === turn ? "turn" : "in"}
        chip=${html`<${PlayerChip} game=${game} name=${standing.name} />`} />`,
    );
    return html`<div class="split">
      <div class="arena">
        ${cover || html`<${LastRoll} game=${game} line=${last_roll} caption=${`+${figure(last_roll?.points ?? 0)}`} />`}
        ${children}
        <${Turn} game=${game} name=${turn} />
      </div>
      <${Board} label="Standings" rows=${rows} />
    </div>`;
  },

  /** The table view once the game is over. Its `cover` is a replay or the story. */
  Finale,

  /** More about a game that was played to a win, or has no players: `{ id, version, colourOf, onPodium }`. */
  Afterword: () => null,

  /** The game's part of the host's screen. */
  Remote: ({ game }) =>
    html`<${Card} title="Type a roll">
      <${FacePicker} count=${game.dice} action="Score these" onPick=${(dice) => inRound(game, "roll", { dice })} />
    <//>`,

  /** Enters a roll without its faces: `{ game, round, onRoll }`. */
  RollPad: null,

  /** Enters a table's totals for a round. See party/totals.js. */
  TotalsForm: null,
  /** The kinds of line in the log that are corrected through it. */
  totalledKinds: [],

  /** What a guest's phone does in this game. */
  Phone({ state, game, you }) {
    const [table] = game.tables;
    const own = you.players.filter((name) => table.seats.some((seat) => seat.name === name));
    if (!own.length) return html`<${SeatPicker} state=${state} />`;
    return html`<div class="turn-phone">
      <h1 class="unseen">Your seat</h1>
      ${own.map((name) => html`<${Me} game=${game} name=${name} />`)}
      <${WhoseRoll} game=${game} table=${table} own=${own} />
      <${Link} icon="scores" href="#table">See the scores<//>
      <${OwnSeats} state=${state} own=${own} />
      <${OwnOffer} game=${game} table=${table} own=${own} />
    </div>`;
  },

  /** More for the host's screen of people. */
  People: () => null,

  /** More questions for set-up. They call `onChange` with the fields of `draft` that change. `saved` is a group's saved set-up. */
  SetUp: () => null,

  /** How to play, under the house `rules` of the game that is on, or else the usual ones. */
  Rules: () => html`<p>This game has no rules page.</p>`,
};
