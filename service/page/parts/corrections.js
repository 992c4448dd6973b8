// Changing what has been scored. The host sees every score that will change before any does.

import { hasPlayers, viewOf } from "../lib/views.js";
import { andRefetch, get, play, post, send, useFetched } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { figure, ordinal, titled } from "../lib/format.js";
import { Button, Name } from "./basics.js";
import { ask, askPlayer } from "./dialog.js";
import { FacePicker } from "./dice.js";

const review = (game, preview, action) =>
  ask(
    "What will change",
    (answer) => html`<${Preview} game=${game} preview=${preview} action=${action} answer=${answer} />`,
  );

/** `preview` is `post`, or `send` if a form is to show the refusal. A `game` that is no longer the open one is marked `past`. */
export async function correct(game, correction, preview = post, answers = []) {
  const request = { type: "correct", game_id: game.id, correction, answers };
  const path = game.past ? `/games/${game.id}/corrections` : "/play";
  const found = await preview(`${path}/preview`, request);
  if (found?.question) {
    const dice = await askAbout(found.question);
    return dice && correct(game, correction, preview, [...answers, { line: found.question.line, dice }]);
  }
  if (!found || !(await review(game, found, "Make the change"))) return null;
  const made = post(path, { ...request, token: found.token });
  return game.past ? andRefetch(made) : made;
}

const askAbout = ({ text, choices }) =>
  ask(
    "One more thing",
    (answer) => html`<p class="lead">${text}</p>
      <div class="people-grid">
        ${choices.map((choice) => html`<${Button} onClick=${() => answer(choice.dice)}>${choice.text}<//>`)}
      </div>`,
  );

/** By its faces, or as the game's pad would take it. The way in which `line` was entered comes first. */
function askRoll(title, game, round, line) {
  const { RollPad, diceCount } = viewOf(game.game);
  return ask(title, (answer) => {
    const faces = html`<${FacePicker} count=${diceCount(game)} faces=${line?.faces} action="Preview" onPick=${answer} />`;
    const pad = RollPad && html`<${RollPad} game=${game} round=${round} onRoll=${answer} />`;
    if (!pad) return faces;
    const [first, other, second] = line?.faces
      ? [faces, "Without the faces", pad]
      : [pad, "By its faces", faces];
    return html`${first}<details open=${!line}><summary>${other}</summary>${second}</details>`;
  });
}

/** The seats at a table in any round, each as `{ name, points, won }` and its counts. */
async function seatsAt(game, round, table) {
  const rounds = await get(`/games/${game.id}/rounds?round=${round}`);
  return rounds?.[0]?.tables[table - 1];
}

/** Undo or redo. One that touches no score and no round needs no second tap. */
export async function step(game, type) {
  const request = { type, game_id: game.id, action: game[type].action };
  const preview = await post("/play/preview", request);
  if (!preview) return;
  const slight = !preview.changes.length && !preview.round;
  if (slight || (await review(game, preview, type === "undo" ? "Undo it" : "Redo it"))) await play(request);
}

function Preview({
  game,
  preview: { text, changes, pot, round, finished, struck, revived },
  action,
  answer,
}) {
  const rows = [
    ...changes.map(({ name, what, before, after }) => [
      html`<${Name} name=${name} />`,
      what === "rank" ? "Place" : (viewOf(game.game).counts[what]?.title ?? titled(what)),
      [before, after].map(what === "rank" ? (rank) => ordinal(Number(rank)) : figure),
    ]),
    ...(pot ? [["The pot", "", pot.map(figure)]] : []),
    ...(round ? [["The round", "", round]] : []),
  ];
  const moves = (title, lines) =>
    lines.length > 0 &&
    html`<div><h3>${title}</h3><ul class="bullets">${lines.map((line) => html`<li>${line.text}${line.why_not && !line.aside && html`<small class="hint">: ${line.why_not}</small>`}</li>`)}</ul></div>`;
  return html`
    <p class="lead">${text}</p>
    ${
      rows.length > 0 &&
      html`<table class="changes">
      <thead><tr><th>Who</th><th>What</th><th>Now</th><th>Then</th></tr></thead>
      <tbody>${rows.map(([who, what, [before, after]]) => html`<tr><th scope="row">${who}</th><td>${what}</td><td>${before}</td><td><b>${after}</b></td></tr>`)}</tbody>
    </table>`
    }
    ${!changes.length && hasPlayers(game) && html`<p>No player's score changes.</p>`}
    ${moves("Struck out", struck)}${moves("Counts again", revived)}
    ${finished && !game.past && html`<p>The game will be over.</p>`}
    <div class="row even">
      <${Button} onClick=${() => answer(null)}>Leave it<//>
      <${Button} kind="gold" onClick=${() => answer(true)}>${action}<//>
    </div>
  `;
}

/** Who may have made a move: those at its table, or else anyone who has played. */
async function candidates(game, { round, table }) {
  const people = (table && (await seatsAt(game, round, table))) || game.standings;
  return people.map(({ name }) => name);
}

/** In a game with teams. */
export function ChangeTotals({ game, round, table, onDone }) {
  const { TotalsForm } = viewOf(game.game);
  async function change() {
    const seats = await seatsAt(game, round, table);
    if (!seats) return;
    async function save(told, answer) {
      const made = await correct(game, { kind: "set_totals", round, table, ...told }, send);
      if (made) answer(true);
      return made;
    }
    const keep = `change/${game.id}/${round}/${table}/${JSON.stringify(seats)}`;
    const saved = await ask(
      `Round ${round}, table ${table}`,
      (
        answer,
      ) => html`<${TotalsForm} game=${game} round=${round} seats=${seats} filled keep=${keep} action="Preview"
        onSubmit=${(told) => save(told, answer)} />`,
    );
    if (saved) onDone?.();
  }
  const over = round < game.round || (round === game.round && ["bell", "finished"].includes(game.phase));
  // A table may have been added since.
  const then = useFetched(TotalsForm && over && `/games/${game.id}/rounds?round=${round}`).data?.[0];
  return (
    then?.tables.length >= table &&
    html`<${Button} kind="small" icon="pencil" onClick=${change}>Change the totals<//>`
  );
}

/** Buttons that add a move to a round: `before` a line, or else as late as the rules allow. */
export function Additions({ game, round, table, before, onDone }) {
  async function addRoll() {
    const dice = await askRoll("Add a roll", game, round);
    if (dice && (await correct(game, { kind: "add_roll", round, table: table ?? 1, before, dice })))
      onDone?.();
  }
  const { seatMove } = viewOf(game.game);
  async function addPress() {
    const player = await askPlayer(seatMove.question, await candidates(game, { round, table }));
    if (player && (await correct(game, { kind: "add_bank", round, before, player }))) onDone?.();
  }
  const where = before ? " before" : "";
  return html`
    <${Button} kind="small" icon="plus" onClick=${addRoll}>Add a roll${where}<//>
    ${seatMove && html`<${Button} kind="small" icon="plus" onClick=${addPress}>Add a ${seatMove.name}${where}<//>`}
  `;
}

export function LineCorrections({ game, line, onDone }) {
  const change = async (kind, more) => (await correct(game, { kind, line: line.id, ...more })) && onDone();
  async function changeDice() {
    const dice = await askRoll("What did the dice show?", game, line.round, line);
    if (dice) await change("change_roll", { dice });
  }
  async function changeRoller() {
    const by = await askPlayer("Who rolled?", await candidates(game, line));
    if (by) await change("change_roll", { by });
  }
  if (line.kind === "note") return null;
  return html`<div class="people-grid">
    ${line.kind === "roll" && html`<${Button} kind="small" icon="die" onClick=${changeDice}>Change the dice<//>`}
    ${line.kind === "roll" && line.counts && line.player && html`<${Button} kind="small" icon="people" onClick=${changeRoller}>Change the roller<//>`}
    ${
      viewOf(game.game).totalledKinds.includes(line.kind)
        ? html`<${ChangeTotals} game=${game} round=${line.round} table=${line.table} onDone=${onDone} />`
        : html`<${Additions} game=${game} round=${line.round} table=${line.table} before=${line.id} onDone=${onDone} />`
    }
    ${line.can_strike && html`<${Button} kind="small red" icon="close" onClick=${() => change("strike")}>Strike it out<//>`}
    ${line.can_restore && html`<${Button} kind="small gold" icon="check" onClick=${() => change("restore")}>Count it<//>`}
  </div>`;
}
