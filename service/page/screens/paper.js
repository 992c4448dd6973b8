// Entering a game that was played on paper.

import { viewOf } from "../games/index.js";
import { post, useFetched } from "../lib/api.js";
import { today } from "../lib/format.js";
import { goInstead } from "../lib/route.js";
import { html, range, useState } from "../lib/ui.js";
import { Button, Card, Loaded } from "../parts/basics.js";
import { Form } from "../parts/form.js";
import { GamePicker, HouseRules } from "../parts/game-choices.js";

export const Paper = () => html`
  <h1>A game on paper</h1>
  <${Loaded} fetched=${useFetched("/catalogue")}>${(kinds) => html`<${Totals} kinds=${kinds} />`}<//>
`;

function Totals({ kinds }) {
  const [{ game, rules }, choose] = useState({ game: kinds[0].game, rules: {} });
  const [rows, setRows] = useState(4);
  const kind = kinds.find((each) => each.game === game);
  const counts = Object.entries(viewOf(game).counts);

  async function save(fields) {
    const typed = (key, row) => fields.get(`${key}${row}`).trim();
    const scores = range(1, rows)
      .filter((row) => typed("name", row) || typed("score", row))
      .map((row) => ({
        name: typed("name", row),
        score: typed("score", row).replaceAll(",", "") || "0",
        counts: Object.fromEntries(counts.map(([count]) => [count, Number(typed(count, row))])),
      }));
    const answer = await post("/history/paper", { game, rules, scores, started: fields.get("started") });
    if (answer) goInstead(`history/${answer.id}`);
  }

  return html`
    <${GamePicker} kinds=${kinds} value=${game} onChange=${(next) => choose({ game: next, rules: {} })} />
    <${Card} title="Final totals">
      <${Form} class="stack" onSubmit=${save}>
        <label class="row">Played on <input name="started" type="date" required defaultValue=${today()} max=${today()} /></label>
        <div class="entries" style=${{ "--fields": counts.length + 1 }}>
          <small>Name</small><small>Score</small>${counts.map(([, { title }]) => html`<small>${title}</small>`)}
          ${range(1, rows).map(
            (row) => html`<input name="name${row}" aria-label="Name ${row}" maxlength="40" />
              <input name="score${row}" aria-label="Score ${row}" inputmode="numeric" pattern="[0-9,]*" placeholder="0" />
              ${counts.map(([count, { title }]) => html`<input name="${count}${row}" aria-label="${title} ${row}" type="number" min="0" placeholder="0" />`)}`,
          )}
        </div>
        <div class="row even">
          <${Button} icon="plus" disabled=${rows >= kind.max_players} onClick=${() => setRows(rows + 4)}>More players<//>
          <button class="button gold">Save the game</button>
        </div>
      <//>
      <details>
        <summary>House rules</summary>
        <div class="stack"><${HouseRules} kind=${kind} rules=${rules} onChange=${(next) => choose({ game, rules: next })} /></div>
      </details>
    <//>
  `;
}
