// Adding a table for latecomers, and closing the last one.

import { inGame, send, tell } from "../../lib/api.js";
import { html, range } from "../../lib/ui.js";
import { Button, Card } from "../../parts/basics.js";
import { confirmed } from "../../parts/dialog.js";
import { Form } from "../../parts/form.js";

export function People({ game }) {
  const last = game.tables.length;
  const between = game.phase === "waiting";
  async function add(fields, form) {
    const players = [...fields.values()].map((name) => name.trim()).filter(Boolean);
    await send("/play", { type: "add_table", game_id: game.id, players });
    tell(`Table ${last + 1} is open.`);
    form.reset();
    return true;
  }
  async function close() {
    const text = "Its players take over ghosts at the other tables.";
    if (await confirmed(`Close table ${last}?`, text, "Close it"))
      await inGame(game, "close_table", { table: last });
  }
  return html`<${Card} title="Tables">
    <details>
      <summary>Add table ${last + 1}</summary>
      <${Form} class="stack" keep="new-table" onSubmit=${add}>
        ${range(1, 2 * game.rules.team_size).map((seat) => html`<input name="players.${seat - 1}" aria-label="Seat ${seat} of the new table" placeholder=${seat > 1 ? `Seat ${seat}, or a ghost` : "Seat 1"} maxlength="40" required=${seat === 1} />`)}
        <button class="button gold" disabled=${!between}>Add the table</button>
      <//>
    </details>
    ${last > 1 && html`<${Button} kind="small" disabled=${!between} onClick=${close}>Close table ${last}<//>`}
    ${!between && html`<p class="hint">Tables are added and closed between rounds.</p>`}
  <//>`;
}
