// How much the caller says, and how it says each name.

import { get, news, post, showRefusal, upload } from "../lib/api.js";
import { hush, say } from "../lib/speech.js";
import { html, pause, useEffect, useState } from "../lib/ui.js";
import { Button, Card, Choice, FileButton, Name } from "./basics.js";
import { ask } from "./dialog.js";

const RATE_HZ = 22050;
const RECORDING_MS = 2500;
const LONGEST_S = 4;
const STYLES = [
  [true, "Lively"],
  [false, "Brief"],
];

export function CallerChoice({ state: { station, set_up, game }, lively, onChanged }) {
  const names = (set_up?.players ?? game?.standings ?? []).map(({ name }) => name);
  const pronounce = (name) =>
    ask(`How to say ${name}`, (done) => html`<${Pronounce} name=${name} done=${done} />`);
  return html`<${Card} title="Caller" class="unprinted">
    <${Choice} label="A lively caller varies its words, and follows the lead" options=${STYLES} value=${lively}
      onChange=${(wanted) => post("/station", { type: "caller", lively: wanted }).then(onChanged)} />
    ${
      station.natural_voice
        ? html`<p class="hint">${names.length ? "Tap a name to change how it is said." : "Set up a game, then tell the caller here how to say its names."}</p>
          <div class="people-grid">
            ${names.map((name) => html`<${Button} kind="person" onClick=${() => pronounce(name)}><${Name} name=${name} /><//>`)}
          </div>`
        : html`<p class="hint">For a natural voice, run the installer again, or <code>make voice</code> in a checkout.</p>`
    }
  <//>`;
}

function Pronounce({ name, done }) {
  const [way, setWay] = useState(null);
  const [recording, setRecording] = useState(false);
  const query = new URLSearchParams({ name });
  useEffect(() => {
    get(`/voice/name?${query}`).then(setWay);
  }, []);
  function hear(saved) {
    if (!saved) return;
    setWay(saved);
    hush();
    say(name);
  }
  async function spell(submit) {
    submit.preventDefault();
    hear(await post("/voice/name", { name, spelling: new FormData(submit.target).get("spelling") }));
  }
  async function keep(sound) {
    const samples = await sound.then(samplesOf).catch(() => null);
    setRecording(false);
    if (samples) hear(await upload(`/voice/recording?${query}`, samples).catch(showRefusal));
    else
      news.set({
        text: `No sound of up to ${LONGEST_S} seconds came. Check the microphone, or the file.`,
        good: false,
      });
  }
  if (!way) return null;
  // Without HTTPS a page gets no microphone, but a phone can hand it a recording.
  return html`<form class="stack" onSubmit=${spell}>
      <label>Spell it as it sounds
        <input name="spelling" key=${way.spelling} defaultValue=${way.spelling} placeholder=${name} maxlength="60" autocomplete="off" />
      </label>
      <button class="button">Save and hear it</button>
    </form>
    ${
      navigator.mediaDevices
        ? html`<${Button} onClick=${() => keep(record(() => setRecording(true)))}>${recording ? "Say it now" : "Record it"}<//>`
        : html`<${FileButton} accept="audio/*" capture="user" onFile=${(file) => keep(Promise.resolve(file))}>Record it<//>`
    }
    ${way.recorded && html`<p class="hint">The caller plays your recording.</p>`}
    <${Button} onClick=${() => done()}>Done<//>`;
}

async function record(onStart) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  try {
    const recorder = new MediaRecorder(stream);
    const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
    recorder.start();
    onStart();
    await pause(RECORDING_MS);
    recorder.stop();
    return await recorded;
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

async function samplesOf(file) {
  const sound = await new OfflineAudioContext(1, 1, RATE_HZ).decodeAudioData(await file.arrayBuffer());
  if (sound.duration > LONGEST_S) return null;
  return new Blob([
    Int16Array.from(sound.getChannelData(0), (each) => 32767 * Math.max(-1, Math.min(1, each))),
  ]);
}
