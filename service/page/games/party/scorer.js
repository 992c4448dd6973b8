// Keeping one table's score, on that table's phone or the host's.

import { inRound, post } from "../../lib/api.js";
import { html, useEffect } from "../../lib/ui.js";
import { Button, Form, Name, Qr } from "../../parts/basics.js";
import { ask, closeDialogs, confirmed } from "../../parts/dialog.js";
import { Doubt } from "../../parts/rulings.js";
import { OutcomePad } from "../bunco-parts.js";
import { tableName } from "./table-card.js";

const atTable = (game, table, type, more) => inRound(game, type, { table: table.number, ...more });

export function TableScorer({ game, table }) {
  if (table.doubt) return html`<${Doubt} game=${game} table=${table} mayAnswer />`;
  if (table.status === "waiting") return null;
  if (table.status === "done")
    return html`<p class="callout">Totals are in. Waiting for the other tables.</p>`;
  if (table.way === "paper") return html`<${PaperTable} game=${game} table=${table} />`;
  return html`
    ${
      table.status === "confirming"
        ? html`<${Button} kind="gold large" icon="check" onClick=${() => atTable(game, table, "confirm")}>Confirm ${table.team_points.join(" to ")}<//>
          <details>
            <summary>Add a roll thrown before the bell</summary>
            <${OutcomePad} game=${game} table=${table.number} />
          </details>`
        : html`<p class="latest">
            <${Name} name=${table.rolls_for_ghost ?? table.turn} /><span> ${table.rolls_for_ghost ? `rolls for ${table.turn}` : "to roll"}</span>
          </p>
          <${OutcomePad} game=${game} table=${table.number} />`
    }
    <${Button} icon="undo" disabled=${!table.can_undo_roll} onClick=${() => atTable(game, table, "undo_roll", { line: table.last_roll?.id })}>
      Take back the last roll
    <//>
  `;
}

export function RingBell({ game }) {
  async function ring() {
    if (await confirmed("Ring the bell?", "Every table stops rolling.", "Ring it"))
      await inRound(game, "ring_bell");
  }
  return html`<${Button} icon="bell" onClick=${ring}>Ring the bell<//>`;
}

function PaperTable({ game, table }) {
  if (game.phase === "playing") {
    return html`<p class="callout">Note each player's points and Buncos. They are entered after the bell.</p>
      ${table.number === 1 && html`<${RingBell} game=${game} />`}`;
  }
  function enter(fields) {
    const totals = table.seats.map(({ name }, at) => ({
      name,
      points: Number(fields.get(`points${at}`)),
      buncos: Number(fields.get(`buncos${at}`)),
    }));
    return atTable(game, table, "totals", { totals });
  }
  return html`<${Form} class="stack" key="${game.round}/${table.number}" onSubmit=${enter}>
    ${table.status === "roll_off" && html`<p class="callout">Tied! Take one more turn each, and enter the new totals.</p>`}
    <div class="entries" style=${{ "--fields": 2 }}>
      <span /><small>Points</small><small>Buncos</small>
      ${table.seats.map(
        ({ name }, at) => html`<${Name} name=${name} />
          <input name="points${at}" aria-label="Points of ${name}" type="number" inputmode="numeric" min="0" max="999" required />
          <input name="buncos${at}" aria-label="Buncos of ${name}" type="number" inputmode="numeric" min="0" max="99" placeholder="0" />`,
      )}
    </div>
    <button class="button gold">Hand in the totals</button>
  <//>`;
}

export function HandOver({ station, table }) {
  // Once the other phone has the table, this button goes, and its code with it.
  useEffect(() => closeDialogs, []);
  async function showCode() {
    const answer = await post("/access/hand-over", { table });
    if (!answer) return;
    ask(
      `${tableName(table)}: hand over`,
      () => html`<${Qr} station=${station} path="play/${table}/${answer.key}" label="QR code to take over this table" />
        <p>The phone that scans this keeps the table's score from then on.</p>`,
    );
  }
  return html`<${Button} kind="small" icon="phone" onClick=${showCode}>Hand over to another phone<//>`;
}
