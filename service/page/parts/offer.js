// Dice that seem to have been set down. They are a roll only if someone counts them.

import { inGame } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Button, Photo } from "./basics.js";
import { Dice } from "./dice.js";
import { askFaces, diceUrl } from "./rulings.js";

export function Offer({ game, table, mayAnswer, byButton }) {
  const { id, faces, picture } = table.offer;
  const count = (dice) => inGame(game, "count_offer", { table: table.number, offer: id, dice });
  async function pickFaces() {
    const dice = await askFaces("What do the dice show?", game, faces, "Count these");
    if (dice) await count(dice);
  }
  const where = game.tables.length > 1 ? ` at table ${table.number}` : "";
  return html`<section class="callout offer" aria-label="Dice set down${where}">
    ${picture && html`<${Photo} key=${picture} src=${diceUrl(game, picture)} alt="What the camera saw" />`}
    <${Dice} faces=${faces} />
    <p><b>Set down${where}? </b><small>${byButton ? "Station button: count it" : "Not counted"}</small></p>
    ${
      mayAnswer &&
      html`<div class="answers">
      <${Button} kind="small" icon="pencil" label="Change the faces" onClick=${pickFaces} />
      <${Button} kind="gold small" onClick=${() => count()}>Count it<//>
    </div>`
    }
  </section>`;
}
