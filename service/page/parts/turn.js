// Whose roll it is, on a phone.

import { html, useEffect } from "../lib/ui.js";
import { Name } from "./basics.js";

/** `own` are the players whose seats this phone holds. `children` go before the words. */
export function WhoseRoll({ turn, own = [], children }) {
  const ours = own.includes(turn);
  useEffect(() => {
    if (ours) navigator.vibrate?.([80, 60, 80]);
  }, [ours, turn]);
  const words =
    ours && own.length === 1
      ? html`<span>Your roll!</span>`
      : html`<${Name} name=${turn} /><span> to roll</span>`;
  return html`<p class="latest ${ours ? "your-roll" : ""}">${children}${words}</p>`;
}
