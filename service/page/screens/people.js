// Players who come and go, and their phones.

import { inGame } from "../lib/api.js";
import { html, useState } from "../lib/ui.js";
import { Button, Card, Empty, Form, Link, Name, Select } from "../parts/basics.js";
import { confirmed } from "../parts/dialog.js";
import { freePlace } from "../parts/seats.js";

export function People({ state: { game, phones } }) {
  if (!game || game.phase === "finished") {
    return html`<${Empty} title="No game is on"><${Link} kind="gold" href="#new">New game<//><//>`;
  }
  async function leave(player) {
    if (await confirmed(`Is ${player} leaving?`, "Their score stays on the board.", "Yes, leaving"))
      await inGame(game, "leave", { player });
  }
  return html`
    <h1>People</h1>
    <div class="columns">
      <${Newcomer} game=${game} />
      <${Card} title="Playing">
        ${!game.can_leave && html`<p class="hint">Players can leave between rounds.</p>`}
        <ul class="lines">
          ${game.standings.map(
            ({ name, left }) => html`<li key=${name} class="row">
              <${Name} name=${name} />
              ${
                phones.players.includes(name) &&
                html`<${Button} kind="small" icon="phone" label="Free the phone of ${name}" onClick=${() => freePlace({ player: name })}>Free<//>`
              }
              ${
                left
                  ? html`<small>has left</small>`
                  : html`<${Button} kind="small" label="${name} leaves" disabled=${!game.can_leave} onClick=${() => leave(name)}>Leaves<//>`
              }
            </li>`,
          )}
        </ul>
      <//>
    </div>
  `;
}

function Newcomer({ game }) {
  const [chosen, choose] = useState(null);
  const ghosts = game.tables.flatMap(({ number, seats }) =>
    seats.filter(({ ghost }) => ghost).map(({ name }) => [name, `In place of ${name}, at table ${number}`]),
  );
  const ghost = (ghosts.find(([name]) => name === chosen) ?? ghosts[0])?.[0];
  async function join(fields, form) {
    if (await inGame(game, "join", { player: { name: fields.get("name").trim() }, ghost })) form.reset();
  }
  return html`<${Card} title="Someone joins">
    <${Form} class="stack" onSubmit=${join}>
      <div class="row">
        <input name="name" aria-label="Name of the newcomer" placeholder="Name" maxlength="40" required />
        <button class="button gold" disabled=${!game.can_join}>Join</button>
      </div>
      ${ghosts.length > 0 && html`<${Select} label="Ghost" options=${ghosts} value=${ghost} onChange=${choose} />`}
    <//>
    <p class="hint">${game.can_join ? "A newcomer starts at 0." : "Newcomers join between rounds, if there is a free place."}</p>
  <//>`;
}
