// The station itself: its PIN, its backup, its caller and speaker, its Wi-Fi, and turning it off.

import { API, post, tell, useFetched } from "../lib/api.js";
import { html, useState, useTicks } from "../lib/ui.js";
import { Backup } from "../parts/backup.js";
import { Address, Button, Card, Choice, Link, Loaded, Qr } from "../parts/basics.js";
import { CallerChoice } from "../parts/caller-choice.js";
import { confirmed } from "../parts/dialog.js";
import { Wifi } from "../parts/wifi.js";

// Another host may make a new PIN, which the state must not tell.
const POLL_S = 2;
const SWITCH = [
  [true, "On"],
  [false, "Off"],
];

export function Station({ state }) {
  const { station } = state;
  const [changes, setChanges] = useState(0);
  const onChanged = () => setChanges(changes + 1);
  const fetched = useFetched("/station", `${changes}/${useTicks(POLL_S)}`);
  return html`
    <h1 class="unprinted">Station</h1>
    <${Loaded} fetched=${fetched}>
      ${({ pin, can_shut_down, speaker, lively, hotspot }) => html`<div class="columns">
        <${Welcome} station=${station} hotspot=${hotspot} />
        <${Pin} pin=${pin} onChanged=${onChanged} />
        <${Backup} />
        <${CallerChoice} state=${state} lively=${lively} onChanged=${onChanged} />
        <${Speaker} on=${speaker} onChanged=${onChanged} />
        ${hotspot && can_shut_down && html`<${Wifi} hotspot=${hotspot} />`}
        <${Card} title="Parties with several stations">
          <${Link} icon="link" href="#link">Linked tables<//>
        <//>
        <${Power} possible=${can_shut_down} version=${station.version} />
      </div>`}
    <//>
  `;
}

const Welcome = ({ station, hotspot }) =>
  html`<div class="stack">
    <article class="sheet welcome">
      <h2>Join the game</h2>
      ${
        hotspot &&
        html`<p class="invitation">
        <img class="qr" src="${API}/station/hotspot.svg" alt="QR code to join the station's Wi-Fi" />
        <span><b>First the Wi-Fi</b><span>Network: ${hotspot.name}</span><span>Password: ${hotspot.password}</span></span>
      </p>`
      }
      <p class="invitation">
        <${Qr} station=${station} path="play" label="QR code to join with a phone" />
        <span><b>${hotspot ? "Then the scores" : "Scan to join"}</b><${Address} station=${station} /></span>
      </p>
    </article>
    <${Button} kind="unprinted" icon="print" onClick=${() => print()}>Print this card<//>
  </div>`;

/** Hidden at first, since this screen may be the TV. */
function Pin({ pin, onChanged }) {
  const [shown, show] = useState(false);
  async function renew() {
    const sure = await confirmed("Make a new PIN?", "Every other phone stops being host.", "Make a new one");
    if (sure && (await post("/station", { type: "new_pin" }))) onChanged();
  }
  return html`<${Card} title="The host's PIN" class="unprinted">
    <b class="code">${shown ? pin : "••••••"}</b>
    <div class="row even">
      <${Button} onClick=${() => show(!shown)}>${shown ? "Hide it" : "Show it"}<//>
      <${Button} onClick=${renew}>New PIN<//>
    </div>
  <//>`;
}

const Speaker = ({ on, onChanged }) =>
  html`<${Card} title="Speaker" class="unprinted">
    ${
      on === null
        ? html`<p class="hint">The station has no voice of its own without espeak-ng. Any open page can call the game: see Sound, under More.</p>`
        : html`<${Choice} label="The station calls the game aloud, with no page open" options=${SWITCH} value=${on}
          onChange=${(wanted) => post("/station", { type: "speaker", on: wanted }).then(onChanged)} />`
    }
  <//>`;

function Power({ possible, version }) {
  async function shutDown() {
    const sure = await confirmed(
      "Shut the station down?",
      "The game is saved, and goes on at the next start.",
      "Shut down",
    );
    if (sure && (await post("/station", { type: "shut_down" })))
      tell("Shutting down. Pull the plug once the Pi's green light stays off.");
  }
  return html`<${Card} title="Power" class="unprinted">
    <${Button} kind="red" icon="power" disabled=${!possible} onClick=${shutDown}>Shut down<//>
    <p class="hint">${!possible && "Only an installed station shuts down from here. "}This is dicestation ${version}.</p>
  <//>`;
}
