// A guest's phone at a party: it keeps one table's score, or shows where everyone sits.

import { post } from "../../lib/api.js";
import { html } from "../../lib/ui.js";
import { Button, Dock } from "../../parts/basics.js";
import { BellTest } from "../../parts/bell-test.js";
import { Offer } from "../../parts/offer.js";
import { LeaveSeat } from "../../parts/seats.js";
import { Target } from "../bunco-parts.js";
import { HandOver, TableScorer, useHandOver } from "./scorer.js";
import { BellSign, SeatsSign } from "./stage.js";
import { TableCard } from "./table-card.js";

const take = (table) => post("/access/place", { table });

export function Phone({ state, game, you, path }) {
  useHandOver(path);
  const table = game.tables.find((other) => other.number === you.table);
  if (!table) return html`<${TablePicker} game=${game} phones=${state.phones} />`;

  const waiting = game.phase === "waiting";
  const Sign = { waiting: SeatsSign, confirming: BellSign, done: BellSign }[table.status] ?? Target;
  return html`<div class="stack narrow">
    <div class="summary">
      <${Sign} game=${game} />
    </div>
    <${TableCard} game=${game} table=${table} phones=${state.phones} />
    ${game.paused && html`<p class="callout">The game is paused.</p>`}
    <${TableScorer} game=${game} table=${table} />
    ${waiting && html`<p class="hint">This phone scores table ${table.number}. If you are moving, hand over first.</p>`}
    ${waiting && html`<${BellTest} />`}
    <${HandOver} station=${state.station} table=${table.number} />
    <${LeaveSeat} place=${{ table: table.number }}>Stop scoring this table<//>
    ${waiting && game.tables.filter((other) => other !== table).map((other) => html`<${TableCard} game=${game} table=${other} phones=${state.phones} />`)}
    <${Dock}>${table.offer && html`<${Offer} game=${game} table=${table} mayAnswer />`}<//>
  </div>`;
}

const TablePicker = ({ game, phones }) => html`
  <h1>Which table is yours?</h1>
  <p class="hint">One phone at each table keeps its score. Every phone that stays on this page rings with the bell.</p>
  <div class="columns">
    ${game.tables.map((table) => {
      const taken = phones.tables.includes(table.number);
      return html`<div class="stack" key=${table.number}>
        <${TableCard} game=${game} table=${table} phones=${phones} />
        <${Button} kind=${table.way === "phone" && "gold"} disabled=${taken} onClick=${() => take(table.number)}>
          ${taken ? `Table ${table.number} has a phone` : `Score table ${table.number}`}
        <//>
      </div>`;
    })}
  </div>
`;
