// Linking stations: the head's code and its tables, or this station's place at another's party.

import { tableName } from "../games/party/table-card.js";
import { post, remove, send, useFetched } from "../lib/api.js";
import { go } from "../lib/route.js";
import { html, range, useState, useTicks } from "../lib/ui.js";
import { counted } from "../lib/format.js";
import { Button, Card } from "../parts/basics.js";
import { confirmed } from "../parts/dialog.js";
import { Form } from "../parts/form.js";
import { Icon } from "../parts/icon.js";

export function Linking({ state: { station } }) {
  const { link } = station;
  return html`
    <h1>Linked tables</h1>
    <div class="columns">
      ${link.table ? html`<${Membership} link=${link} />` : html`<${Invitation} />`}
      ${link.tables.length > 0 && html`<${Tables} link=${link} />`}
      ${link.tables.length === 0 && (!link.table || link.problem) && html`<${Join} key=${link.table} link=${link} />`}
    </div>
  `;
}

function Invitation() {
  const [changes, setChanges] = useState(0);
  const { data } = useFetched("/link/invitation", `${changes}/${useTicks(20)}`);
  const then = (request) => request.then(() => setChanges(changes + 1));
  return html`<${Card} title="Run the party here">
    ${
      data
        ? html`<p>On each table's station, enter the address <b>${data.head}</b> and this code:</p>
          <b class="code long">${data.code}</b>
          <p class="hint">It is good for ${counted(Math.ceil(data.expires_in_s / 60), "more minute", "more minutes")}.</p>
          <${Button} onClick=${() => then(remove("/link/invitation"))}>Withdraw the code<//>`
        : html`<p>Other stations can be the cameras of this one's Bunco party, one for each table.</p>
          <${Button} kind="gold" icon="link" onClick=${() => then(post("/link/invitation"))}>Show a code<//>`
    }
  <//>`;
}

function Tables({ link }) {
  async function unlink(table) {
    const text = "Its table goes to a phone. Throws that have not arrived are not scored.";
    if (await confirmed(`Unlink table ${table}?`, text, "Unlink it")) await remove(`/link/tables/${table}`);
  }
  return html`<${Card} title="Stations that have joined">
    <ul class="lines">
      ${link.tables.map((table) => {
        const inTouch = link.in_touch.includes(table);
        return html`<li key=${table} class="row spread">
          <span><b>${tableName(table)}</b> <${Icon} name=${inTouch ? "check" : "warning"} /> ${inTouch ? "In touch" : "Out of touch"}</span>
          <${Button} kind="small" label="Unlink table ${table}" onClick=${() => unlink(table)}>Unlink<//>
        </li>`;
      })}
    </ul>
  <//>`;
}

function Join({ link }) {
  async function join(fields) {
    const { head, code, table } = Object.fromEntries(fields);
    await send("/link/membership", { head, code, table: Number(table) });
    go("play");
    return true;
  }
  const tables = link.table ? [link.table] : [...range(2, 12), 1];
  return html`<${Card} title=${link.table ? "Join again" : "Join another station's party"}>
    <${Form} class="stack" keep="link" onSubmit=${join}>
      <label>The head station's name or address
        <input name="head" defaultValue=${link.head} maxlength="260" autocapitalize="none" spellcheck=${false} required />
      </label>
      <label>The code that it shows
        <input name="code" maxlength="32" autocapitalize="characters" spellcheck=${false} required />
      </label>
      <label>This station is at
        <select name="table">${tables.map((table) => html`<option value=${table}>${tableName(table)}</option>`)}</select>
      </label>
      <button class="button gold">Join the party</button>
    <//>
  <//>`;
}

function Membership({ link }) {
  async function leave() {
    const lost = link.unsent > 0 ? `${counted(link.unsent, "throw", "throws")} will never be scored. ` : "";
    if (await confirmed("Leave the party?", `${lost}This station then plays its own games again.`, "Leave"))
      await remove(`/link/membership?discard=${link.unsent > 0}`);
  }
  return html`<${Card} title=${tableName(link.table)}>
    <p>This station reads the dice for the party at <b>${link.head}</b>, and is ${link.problem ? "out of touch" : "in touch"}.</p>
    <${Button} kind="red" onClick=${leave}>Leave the party<//>
  <//>`;
}
