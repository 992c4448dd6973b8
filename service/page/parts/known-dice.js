// What the station has learnt of its owner's dice.

import { html } from "../lib/ui.js";
import { counted } from "../lib/format.js";
import { Button, Card } from "./basics.js";
import { confirmed } from "./dialog.js";

export function KnownDice({ known, onForget }) {
  async function forget() {
    const text = "The station learns them again as you play, and asks again about any symbol.";
    if (await confirmed("Forget these dice?", text, "Forget them")) await onForget();
  }
  return html`<${Card} title="Your dice">
    <p>
      ${known.length ? "Learned from sure rolls and from your answers." : "Nothing is learned yet. The station gets to know your dice as you play."}
    </p>
    ${
      known.length > 0 &&
      html`<ul class="known-dice">
        ${known.map(
          ({ face, symbol, examples, picture }) => html`<li>
            <img src=${picture} alt="" />
            <b>${symbol ? `Symbol: ${face}` : face}</b>
            <small>${counted(examples, "picture")}</small>
          </li>`,
        )}
      </ul>
      <${Button} onClick=${forget}>Forget the dice<//>`
    }
  <//>`;
}
