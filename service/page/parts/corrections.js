// Changing what has been scored. The host sees every score that will change before any does.

import { viewOf } from "../games/index.js";
import { play, post } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { figure, ordinal, titled } from "../lib/format.js";
import { Button, Name } from "./basics.js";
import { ask } from "./dialog.js";
import { askFaces } from "./rulings.js";

const review = (preview, action) =>
  ask(
    "What will change",
    (answer) => html`<${Preview} preview=${preview} action=${action} answer=${answer} />`,
  );

export async function correct(game, correction) {
  const request = { type: "correct", game_id: game.id, correction };
  const preview = await post("/play/preview", request);
  return preview && (await review(preview, "Make the change")) && play({ ...request, token: preview.token });
}

/** Undo or redo. One that touches no score and no round needs no second tap. */
export async function step(game, type) {
  const request = { type, game_id: game.id, action: game[type].action };
  const preview = await post("/play/preview", request);
  if (!preview) return;
  const slight = !preview.changes.length && !preview.round;
  if (slight || (await review(preview, type === "undo" ? "Undo it" : "Redo it"))) await play(request);
}

function Preview({ preview: { text, changes, pot, round, finished, struck, revived }, action, answer }) {
  const rows = [
    ...changes.map(({ name, what, before, after }) => [
      html`<${Name} name=${name} />`,
      what === "rank" ? "Place" : titled(what),
      [before, after].map(what === "rank" ? (rank) => ordinal(Number(rank)) : figure),
    ]),
    ...(pot ? [["The pot", "", pot.map(figure)]] : []),
    ...(round ? [["The round", "", round]] : []),
  ];
  const moves = (title, lines) =>
    lines.length > 0 &&
    html`<div><h3>${title}</h3><ul class="bullets">${lines.map((line) => html`<li>${line.text}</li>`)}</ul></div>`;
  return html`
    <p class="lead">${text}</p>
    ${
      rows.length > 0 &&
      html`<table class="changes">
      <thead><tr><th>Who</th><th>What</th><th>Now</th><th>Then</th></tr></thead>
      <tbody>${rows.map(([who, what, [before, after]]) => html`<tr><th scope="row">${who}</th><td>${what}</td><td>${before}</td><td><b>${after}</b></td></tr>`)}</tbody>
    </table>`
    }
    ${!changes.length && html`<p>No player's score changes.</p>`}
    ${moves("Struck out", struck)}${moves("Counts again", revived)}
    ${finished && html`<p>The game will be over.</p>`}
    <div class="row even">
      <${Button} onClick=${() => answer(null)}>Leave it<//>
      <${Button} kind="gold" onClick=${() => answer(true)}>${action}<//>
    </div>
  `;
}

const askPlayer = (title, names) =>
  ask(
    title,
    (answer) => html`<div class="people-grid">
    ${names.map((name) => html`<${Button} kind="person" onClick=${() => answer(name)}><${Name} name=${name} /><//>`)}
  </div>`,
  );

/** Who may have made a move. Of a party's earlier rounds the page does not know who sat where. */
function candidates(game, { round, table }) {
  const names = (people) => people.map(({ name }) => name);
  if (round === game.round && game.tables.length > 1) return names(game.tables[table - 1].seats);
  return [...new Set([...names(game.tables.flatMap(({ seats }) => seats)), ...names(game.standings)])];
}

/** Buttons that add a move to a round: `before` a line, or else as late as the rules allow. */
export function Additions({ game, round, table, before, onDone }) {
  async function addRoll() {
    const dice = await askFaces("Add a roll", game.dice, null, "Preview");
    if (dice && (await correct(game, { kind: "add_roll", round, table: table ?? 1, before, dice })))
      onDone?.();
  }
  const { seatMove } = viewOf(game.game);
  async function addPress() {
    const player = await askPlayer(seatMove.question, candidates(game, { round, table }));
    if (player && (await correct(game, { kind: "add_press", round, before, player }))) onDone?.();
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
    const dice = await askFaces("What did the dice show?", game.dice, line.faces, "Preview");
    if (dice) await change("change_roll", { dice });
  }
  async function changeRoller() {
    const by = await askPlayer("Who rolled?", candidates(game, line));
    if (by) await change("change_roll", { by });
  }
  if (line.kind === "note") return null;
  return html`<div class="people-grid">
    ${line.kind === "roll" && html`<${Button} kind="small" icon="die" onClick=${changeDice}>Change the dice<//>`}
    ${line.kind === "roll" && line.counts && html`<${Button} kind="small" icon="people" onClick=${changeRoller}>Change the roller<//>`}
    <${Additions} game=${game} round=${line.round} table=${line.table} before=${line.id} onDone=${onDone} />
    ${line.counts && html`<${Button} kind="small red" icon="close" onClick=${() => change("strike")}>Strike it out<//>`}
    ${line.can_restore && html`<${Button} kind="small gold" icon="check" onClick=${() => change("restore")}>Count it<//>`}
  </div>`;
}
