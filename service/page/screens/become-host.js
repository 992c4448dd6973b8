// Stands in for every screen that is the host's, until this phone is one.

import { post, send } from "../lib/api.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { Button, Card } from "../parts/basics.js";
import { Form } from "../parts/form.js";

export function BecomeHost({ state: { station } }) {
  const tryPin = (fields, form) =>
    send("/access/host", { pin: fields.get("pin").trim() }).finally(() => form.reset());
  return html`<div class="stack narrow">
    <h1>Become the host</h1>
    <p class="hint">The host runs the game and sees the camera. Anyone may watch the scores.</p>
    ${station.buttons !== "none" && html`<${ByButton} shown=${station.host_request?.code} />`}
    <${Card} title="With the PIN">
      <${Form} class="row" onSubmit=${tryPin}>
        <input class="pin" name="pin" aria-label="PIN" inputmode="numeric" maxlength="12" required />
        <button class="button gold">Enter</button>
      <//>
      <p class="hint">The station's own screen shows it under More, then Station.</p>
    <//>
  </div>`;
}

function ByButton({ shown }) {
  const [request, setRequest] = useState(null);
  useEffect(() => {
    const timer = request && setTimeout(() => setRequest(null), request.expires_in_s * 1000);
    return () => clearTimeout(timer);
  }, [request]);
  return html`<${Card} title="With the station button">
    <div class="stack" role="status">
      ${
        request &&
        html`<b class="code">${request.code}</b>
        <p>${shown === request.code ? "The table view shows this number. Now tap the station button." : "The station button is needed for something else. Settle that first."}</p>`
      }
    </div>
    ${!request && html`<${Button} icon="crown" onClick=${async () => setRequest(await post("/access/host-request"))}>Ask the station<//>`}
  <//>`;
}
