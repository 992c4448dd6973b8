// Says a text in the station's natural voice, or else in the browser's own.

import { API } from "./api.js";
import { state } from "./live.js";
import { playWav } from "./sounds.js";

const PATIENCE_MS = 1500;

/** Aborts the natural voice's present call. */
let saying = null;
let waiting = null;

/** One call waits for the one being said, and a later call takes its place. */
export function say(text) {
  if (saying || window.speechSynthesis?.speaking) waiting = text;
  else start(text);
}

export function hush() {
  saying?.abort();
  saying = waiting = null;
  window.speechSynthesis?.cancel();
}

async function start(text) {
  waiting = null;
  if (!state.value.station.natural_voice) return sayInBrowser(text);
  const { signal } = (saying = new AbortController());
  const failed = await sayNaturally(text, signal).catch(() => true);
  if (signal.aborted) return;
  saying = null;
  if (failed && !waiting) sayInBrowser(text);
  else goOn();
}

async function sayNaturally(text, signal) {
  const address = `${API}/voice?${new URLSearchParams({ text })}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error("A piece is missing");
  await playWav(await response.arrayBuffer(), signal);
}

function sayInBrowser(text) {
  const manner = { lang: "en", rate: 1.1, onend: goOn };
  window.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), manner));
}

function goOn() {
  if (waiting && !saying) start(waiting);
}
