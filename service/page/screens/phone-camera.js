// What a phone shows on its way to being a table's camera, and while it is one.

import { post, remove } from "../lib/api.js";
import { sleeps } from "../lib/awake.js";
import { voice, VOICES } from "../lib/caller.js";
import { listed } from "../lib/format.js";
import { goInstead } from "../lib/route.js";
import { html, pause, useEffect, useShared, useState } from "../lib/ui.js";
import { Button, Card, Choice, Empty, Link, Name } from "../parts/basics.js";
import { Roll } from "../parts/dice.js";
import { Icon } from "../parts/icon.js";
import { Offer } from "../parts/offer.js";
import { Found } from "../parts/outline.js";
import { Doubt } from "../parts/rulings.js";
import { canFilm } from "../phone-camera/camera.js";
import { camera as sharedCamera, filmsHere, Viewfinder } from "../phone-camera/filming.js";

const AIM_EVERY_MS = 2000;

export function PhoneCamera({ state, you, path: [asked, key, port] }) {
  const table = Number(asked);
  if (key && !isSecureContext)
    return html`<${WarningAhead} to="https://${location.hostname}:${Number(port)}/${location.hash}" />`;
  if (!key && !(you.camera && isSecureContext))
    return html`<${Empty} title="This phone is not filming"><p>To make it a camera, scan the code that the host shows under Phone cameras.</p><//>`;
  if (!canFilm())
    return html`<${Empty} title="This browser cannot film"><p>Update it, or open the code in Chrome or Safari.</p><//>`;
  return key
    ? html`<${Start} table=${table} secret=${key} />`
    : html`<${AtTheTray} state=${state} you=${you} />`;
}

const WarningAhead = ({ to }) => html`
  <h1>Your browser will warn you</h1>
  <${Card}>
    <p>Only a secure page may use the camera. The station secures its page by itself, with no authority on the internet to vouch for it, so the browser says that the connection is not private. On your own Wi-Fi, it is safe to go on.</p>
    <p><b>In Safari: </b>tap Show Details, then “visit this website”.</p>
    <p><b>In Chrome: </b>tap Advanced, then Proceed.</p>
    <${Link} kind="gold large" icon="shield" href=${to}>Go on to the warning<//>
  <//>
`;

/** The tap also lets the page make sounds. */
function Start({ table, secret }) {
  async function start() {
    if (!(await post(`/phone-cameras/${table}`, { key: secret }))) return;
    if (voice.value === "bell") voice.set("caller");
    goInstead("phone-camera");
  }
  return html`
    <h1>Be the camera${table > 1 && ` at table ${table}`}</h1>
    <${Card}>
      <ol class="photo-steps">
        <li>Plug the phone in, lock its rotation, and turn on Do Not Disturb.</li>
        <li>Start the camera, and allow it.</li>
        <li>Prop the phone about 30 cm above the tray, looking straight down.</li>
      </ol>
      <${Button} kind="gold large" icon="camera" onClick=${start}>Start the camera<//>
      <p class="hint">The pictures go only to this station, which keeps those of the throws.</p>
    <//>
  `;
}

function AtTheTray({ state: { game }, you }) {
  useEffect(() => filmsHere.set(true), []);
  const camera = useShared(sharedCamera);
  const [problem, chosen] = [useShared(camera.problem), useShared(voice)];
  const [lenses, slow] = [useShared(camera.lenses), useShared(camera.slow)];
  const table = game?.tables.find(({ number }) => number === you.camera);
  const [aim, checkAim] = useAim(camera, table?.last_roll?.id);
  const mayAnswer = you.host || you.table === you.camera;
  function otherLens() {
    camera.otherLens();
    checkAim();
  }
  return html`<section class="card tray-setup filming" aria-label="Phone camera">
    <div class="outline">
      <${Viewfinder} />
      ${aim?.dice.map((die) => html`<${Found} ...${die} />`)}
    </div>
    <div class="stack">
      ${problem && html`<p class="callout bad" role="alert">${problem}</p>`}
      ${slow && html`<p class="callout"><${Icon} name="warning" />The camera has slowed down, as it does in dim light. Add a lamp.</p>`}
      ${table?.doubt && html`<${Doubt} game=${game} table=${table} mayAnswer=${mayAnswer} />`}
      ${table?.offer && html`<${Offer} game=${game} table=${table} mayAnswer=${mayAnswer} />`}
      <div class="stack" role="status">
        ${aim ? html`<${Aim} ...${aim} />` : html`<${LastRoll} line=${table?.last_roll} />`}
      </div>
      ${sleeps.value && html`<p class="callout"><${Icon} name="warning" />This browser cannot keep the screen on. Turn off auto-lock in the phone's settings.</p>`}
      <div class="row even controls">
        <${Button} kind="small" icon="camera" onClick=${checkAim}>Check the aim<//>
        ${lenses.all.length > 1 && html`<${Button} kind="small" icon="camera" onClick=${otherLens}>Other lens<//>`}
        <${Button} kind="small" icon="close" onClick=${() => remove(`/phone-cameras/${you.camera}`)}>Stop being a camera<//>
      </div>
      ${lenses.all.length > 1 && html`<p class="hint">Lens: ${lenses.all[lenses.place]?.label}</p>`}
      <${Choice} label="This phone plays" options=${Object.entries(VOICES)} value=${chosen} onChange=${(option) => voice.set(option)} />
    </div>
  </section>`;
}

const isGood = ({ dice, reason, advice }) => dice.length > 0 && !reason && advice.length === 0;

/** Each check costs the station a whole reading, so they end once the aim is good, or play shows that it is. */
function useAim(camera, rollId) {
  const [aim, setAim] = useState(null);
  const [asked, setAsked] = useState({ rollId });
  const aiming = asked.rollId === rollId;
  useEffect(() => {
    let wanted = aiming;
    (async () => {
      while (wanted) {
        const found = await camera.run?.checkAim();
        if (found) setAim(found);
        if (found && isGood(found)) return;
        await pause(AIM_EVERY_MS);
      }
    })();
    return () => (wanted = false);
  }, [asked, aiming, camera]);
  return [aiming ? aim : null, () => setAsked({ rollId })];
}

function Aim(aim) {
  const faces = aim.dice.map(({ face }) => face).sort();
  return html`
    <p class="lead">${faces.length > 0 ? `It sees ${listed(faces)}.` : "Aim at the whole tray, and put dice in it."}</p>
    ${aim.advice.map(({ text }) => html`<p class="callout"><${Icon} name="warning" />${text}</p>`)}
    ${isGood(aim) && html`<p class="callout"><${Icon} name="check" />The aim is good. Leave the phone as it is.</p>`}
  `;
}

const LastRoll = ({ line }) =>
  line
    ? html`<p class="example last-read" key=${line.id}><${Roll} line=${line} /><${Name} name=${line.player} /></p>`
    : html`<p class="lead">Waiting for a throw.</p>`;
