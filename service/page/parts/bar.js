// The top of every screen: the round, the tabs, and how camera, connection and sound are doing.

import { hasPlayers } from "../lib/views.js";
import { post } from "../lib/api.js";
import { muted } from "../lib/caller.js";
import { shownSetUp } from "../lib/live.js";
import { audible } from "../lib/sounds.js";
import { classes, html, useEffect, useRef, useShared, useState } from "../lib/ui.js";
import { counted } from "../lib/format.js";
import { Button } from "./basics.js";
import { Die } from "./dice.js";
import { Icon } from "./icon.js";

const TABS = [
  ["table", "Scores", "scores"],
  ["play", "Play", "phone"],
  ["host", "Host", "crown"],
  ["history", "History", "clock"],
  ["more", "More", "more"],
];
const LINKS = { connecting: "Connecting", live: "Live", lost: "Offline" };
const CAMERAS = {
  real: "Camera on",
  phone: "Phone camera",
  virtual: "Virtual tray",
  video: "Video",
  none: "No camera",
};
const CAMERA_STATES = { starting: "Camera starting", fault: "Camera fault" };
const STIRRED_MS = 7000;

function progress({ phase, round, rounds, open_ended }) {
  if (phase === "finished") return "Game over";
  return open_ended ? `Round ${round}` : `Round ${round} of ${rounds}`;
}

/** Whether someone has used a pointer or a key just now. */
function useStirred() {
  const [stirred, setStirred] = useState(false);
  useEffect(() => {
    const left = new AbortController();
    let timer;
    function stir() {
      setStirred(true);
      clearTimeout(timer);
      timer = setTimeout(() => setStirred(false), STIRRED_MS);
    }
    for (const type of ["pointermove", "pointerdown", "keydown"])
      addEventListener(type, stir, { signal: left.signal });
    return () => left.abort();
  }, []);
  return stirred;
}

/** In play, a TV shows only the game and the round, until it is touched or something fails. */
export function Bar({ state, link, onTable, children }) {
  const game = shownSetUp(state) ? null : state?.game;
  const inRounds = game && hasPlayers(game);
  const inPlay = onTable && game && game.phase !== "finished" && !game.paused;
  const calm = !useStirred() && inPlay && !troubles(state, link).length;
  return html`<header class=${classes("bar", calm && "calm")}>
    <p class="heading">
      <span aria-hidden="true"><${Die} face=${5} kind="gold" tilt=${-10} /></span>
      <b class=${inRounds && "roomy"}>${game?.title ?? "dicestation"}</b>
      ${inRounds && html`<span class="round">${progress(game)}</span>`}
    </p>
    ${children}
    <div class="signs">
      ${state && link === "live" && html`<${CameraSign} station=${state.station} />`}
      <${Sign} icon="link" fine=${link === "live"}>${LINKS[link]}<//>
      <${SoundButton} />
    </div>
  </header>`;
}

export const Tabs = ({ current }) =>
  html`<nav class="tabs" aria-label="Screens">
    ${TABS.map(
      ([name, label, icon]) =>
        html`<a href="#${name}" aria-current=${name === current ? "page" : null}><${Icon} name=${icon} /><span>${label}</span></a>`,
    )}
  </nav>`;

const Sign = ({ icon, fine, children }) =>
  html`<span class=${classes("sign", !fine && "alarm")} role="status"><${Icon} name=${fine ? icon : "warning"} /><span>${children}</span></span>`;

function CameraSign({ station: { camera: own, camera_state, phone_cameras } }) {
  const camera = own === "none" && phone_cameras.some(({ in_use }) => in_use) ? "phone" : own;
  const trouble = CAMERA_STATES[camera_state];
  return html`<${Sign} icon=${camera === "none" ? "pencil" : "camera"} fine=${!trouble}>${trouble ?? CAMERAS[camera]}<//>`;
}

function SoundButton() {
  const off = useShared(muted);
  const locked = !useShared(audible) && !off;
  // The press that unlocks sound may do so before its click arrives, and must not mute it again.
  const wasLocked = useRef(false);
  const note = () => (wasLocked.current = locked);
  const label = locked ? "Tap for sound" : off ? "Unmute" : "Mute";
  return html`<button type="button" class=${classes("sign", locked && "invite")} aria-label=${label}
    onPointerDown=${note} onKeyDown=${note} onClick=${() => wasLocked.current || muted.set(!off)}>
    <${Icon} name=${off || locked ? "muted" : "sound"} />${locked && html`<span class="roomy">${label}</span>`}
  </button>`;
}

function linkTrouble({ problem, unsent } = {}) {
  const kept = unsent > 0 ? ` ${counted(unsent, "throw is", "throws are")} waiting.` : "";
  return problem ? [problem + kept] : [];
}

function troubles(state, link) {
  if (link === "lost") return ["Out of touch with the station, so these scores may be old. Trying again…"];
  const { faults = [], testing } = state?.station ?? {};
  return [
    ...faults.map(({ message }) => message),
    ...linkTrouble(state?.station.link),
    ...(testing ? ["Testing: dice and buttons do not count just now."] : []),
  ];
}

/** What is wrong with the station, on every screen until it is right again, and who asks to be host. */
export function Troubles({ state, you, link, onTable }) {
  const { notice, host_request } = state?.station ?? {};
  return html`<div class="troubles" role="alert">
    ${troubles(state, link).map((line) => html`<p key=${line}><${Icon} name="warning" />${line}</p>`)}
    ${
      onTable &&
      host_request &&
      html`<p class="host-request">
      <b class="code">${host_request.code}</b>A phone asks to be host. If it shows this number, tap the station button.
    </p>`
    }
    ${
      notice &&
      html`<p class="notice">
      ${notice}
      ${you.host && html`<${Button} kind="small" onClick=${() => post("/station", { type: "dismiss_notice" })}>Dismiss<//>`}
    </p>`
    }
  </div>`;
}
