// What the referee shows beside the score: doubts, throws that it set aside, and close calls.

import { viewOf } from "../lib/views.js";
import { API, inGame, pictureUrl } from "../lib/api.js";
import { state } from "../lib/live.js";
import { classes, html, range } from "../lib/ui.js";
import { counted, listed, margin, notCounted } from "../lib/format.js";
import { Button, Name, Photo } from "./basics.js";
import { ask } from "./dialog.js";
import { Dice, FacePicker } from "./dice.js";
import { Icon } from "./icon.js";

export const askFaces = (title, game, faces, action = "Score these") =>
  ask(
    title,
    (answer) =>
      html`<${FacePicker} count=${viewOf(game.game).diceCount(game)} faces=${faces} action=${action} onPick=${answer} />`,
  );

/** A linked table's game is not in its own history, but at the head station. */
export const diceUrl = (game, picture) =>
  state.value.station.link.table
    ? `${API}/link/pictures/${picture}/dice.jpg`
    : pictureUrl(game.id, picture, "dice.jpg");

/** `brief` leaves out the picture and the cause, for whoever has the dice in front of them. */
export function Doubt({ game, table, mayAnswer, byButton, brief }) {
  const { id, kind, question, reason, text, guess, seen, picture, throws_behind } = table.doubt;
  const answer = (type, more) => inGame(game, type, { table: table.number, doubt: id, ...more });
  async function pickFaces() {
    const dice = await askFaces("What do the dice show?", game, guess ?? seen);
    if (dice) await answer("settle", { dice });
  }
  const symbolIs = (face) => ({
    faces: [...seen, ...range(seen.length + 1, table.doubt.dice).map(() => face)],
  });
  return html`<section class=${classes("doubt", brief && "brief")} aria-label="Doubtful roll">
    <h2>${game.tables.length > 1 && html`<small>Table ${table.number}: </small>`}${kind === "bad_throw" ? "Check the dice" : question}</h2>
    <div class="evidence" hidden=${brief}>
      ${picture && html`<${Photo} key=${picture} src=${diceUrl(game, picture)} alt="What the camera saw" />`}
      ${guess && html`<${Dice} faces=${guess} />`}
    </div>
    <p hidden=${brief && kind !== "bad_throw"}>${text}${throws_behind > 0 && ` ${counted(throws_behind, "throw is", "throws are")} waiting behind it.`}</p>
    ${
      mayAnswer &&
      html`<div class="row even">
      ${guess && html`<${Button} kind="gold" icon="check" onClick=${() => answer("settle")}>Yes, ${listed(guess)}<//>`}
      ${reason === "symbol" && [1, 6].map((face) => html`<${Button} kind="gold" onClick=${() => answer("settle", { dice: symbolIs(face) })}>It is a ${face}<//>`)}
      <${Button} onClick=${pickFaces}>${guess || reason === "symbol" ? "Other faces" : "Enter the faces"}<//>
      <${Button} onClick=${() => answer("dismiss")}>No roll<//>
    </div>`
    }
    ${byButton && html`<p class="hint">Station button: once for yes, twice for no.</p>`}
  </section>`;
}

/** Ignored throws and late presses, by default the latest. One tap scores them, so there is no preview. */
export function SetAside({ game, mayAnswer, lines = game.restorable.slice(-1) }) {
  const restore = (line) => inGame(game, "correct", { correction: { kind: "restore", line: line.id } });
  return lines.map(
    (
      line,
    ) => html`<div class=${classes("callout set-aside", line.aside === "too_late" && "late")} key=${line.id}>
      ${line.faces && html`<${Dice} faces=${line.faces} />`}
      <p><b>${line.text}. </b>${notCounted(line)}.</p>
      ${mayAnswer && html`<${Button} kind="gold small" onClick=${() => restore(line)}>Count it<//>`}
    </div>`,
  );
}

export const PhotoFinish = ({ lines }) =>
  lines.length > 0 &&
  html`<div class="callout finish">
    <b><${Icon} name="camera" />Photo finish</b>
    <ul>
      ${lines.map(
        (line) =>
          html`<li key=${line.id}><${Name} name=${line.player} /><span>${margin(line.margin_s)}${!line.counts && ": too late"}</span></li>`,
      )}
    </ul>
  </div>`;
