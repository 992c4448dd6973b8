// Sound effects, made with oscillators so that there is nothing to load, and the voice's recordings.

import { Shared } from "./ui.js";

// A note is [start in s, pitch in Hz, length in s, wave].
const run = (step_s, length_s, wave, ...pitches) =>
  pitches.map((hz, at) => [at * step_s, hz, length_s, wave]);
const strike = (start_s) =>
  [1175, 2350, 3243].map((hz, overtone) => [start_s, hz, 1.2 / (overtone + 1), "sine"]);

const TUNES = {
  scored: run(0.07, 0.16, "triangle", 523, 784),
  nothing: run(0, 0.14, "triangle", 262),
  doubled: run(0.075, 0.25, "square", 392, 523, 659, 784, 1047),
  bust: run(0.24, 0.42, "sawtooth", 233, 220, 208, 147),
  banked: run(0.08, 0.5, "sine", 1319, 1976),
  jackpot: run(0.11, 0.4, "square", 523, 523, 659, 784, 659, 784, 1047),
  refused: run(0.16, 0.13, "sawtooth", 139, 139),
  look: run(0.17, 0.22, "sine", 880, 698, 880, 698),
  bell: [0, 0.22, 0.44, 0.66, 0.88].flatMap(strike),
  won: run(0.15, 0.6, "triangle", 392, 523, 659, 784, 659, 784, 1047, 1319),
  click: run(0, 0.06, "triangle", 988),
  offer: run(0, 0.03, "sine", 1480),
};
const LOUDNESS = { sine: 0.25, triangle: 0.3, square: 0.08, sawtooth: 0.1 };

/** Browsers keep a page silent until it has been tapped, unless they were started as a kiosk. */
export const audible = new Shared(false);

/** Before iOS 16.4 a page cannot sound past the silent switch. Only iOS has `navigator.standalone` and a touch screen. */
export const obeysSilentSwitch =
  "standalone" in navigator && navigator.maxTouchPoints > 0 && !navigator.audioSession;

let context = null;

export function allowSoundOnTap() {
  // Otherwise an iPhone's silent switch mutes the bell.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  context = new AudioContext();
  const note = () => audible.set(context.state === "running");
  context.addEventListener("statechange", note);
  for (const tap of ["click", "keydown"]) addEventListener(tap, () => context.resume());
  note();
}

/** Plays the named sounds one after the other. */
export function playSounds(names) {
  // A suspended context would keep them, and play them all at the first tap.
  if (!audible.value) return;
  let start_s = context.currentTime;
  for (const tune of names.map((name) => TUNES[name]).filter(Boolean)) {
    for (const [offset_s, ...note] of tune) playNote(start_s + offset_s, ...note);
    start_s += tune.at(-1)[0] + 0.3;
  }
}

/** Resolves once the file has been played, or `signal` has stopped it. */
export async function playWav(file, signal) {
  const buffer = await context.decodeAudioData(file);
  if (signal.aborted || !audible.value) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  signal.addEventListener("abort", () => source.stop());
  await new Promise((ended) => (source.onended = ended));
}

function playNote(start_s, frequency, length_s, type) {
  const oscillator = new OscillatorNode(context, { frequency, type });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start_s);
  volume.gain.linearRampToValueAtTime(LOUDNESS[type], start_s + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, start_s + length_s);
  oscillator.connect(volume).connect(context.destination);
  oscillator.start(start_s);
  oscillator.stop(start_s + length_s);
}
