import { obeysSilentSwitch, playSounds } from "../lib/sounds.js";
import { html } from "../lib/ui.js";
import { Button } from "./basics.js";

export const BellTest = () => html`
  <${Button} kind="small" icon="bell" onClick=${() => playSounds(["bell"])}>Try the bell<//>
  <p class="hint">
    To hear it, turn the volume up${obeysSilentSwitch && ", turn silent mode off"} and keep this page on the screen.
  </p>
`;
