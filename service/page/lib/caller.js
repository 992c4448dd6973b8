// Plays and says what the station announces.

import { viewOf } from "./views.js";
import { announced, state, you } from "./live.js";
import { allowSoundOnTap, playSounds } from "./sounds.js";
import { hush, say } from "./speech.js";
import { isHandheld, remembered, Shared } from "./ui.js";

export const VOICES = { caller: "Caller and sounds", sounds: "Sounds", bell: "Only the bell" };

// A room full of phones should not all call the pot.
export const voice = remembered("voice", isHandheld() ? "bell" : "caller");
export const muted = remembered("muted", false);

/** The announcements that concern this screen, batch by batch. */
export const calls = new Shared([]);

export function startCaller() {
  allowSoundOnTap();
  // iOS ignores speak() until it has once been called within a tap. Saying nothing will do.
  addEventListener("click", () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), {
    capture: true,
    once: true,
  });
  muted.follow(hush);
  voice.follow(hush);
  announced.follow((batch) => {
    const { game } = state.value;
    const ours = batch.filter((call) => !game || viewOf(game.game).concerns(call, game, you.value));
    if (!ours.length) return;
    calls.set(ours);
    if (ours.some(({ sound }) => sound === "bell")) navigator.vibrate?.([300, 100, 300, 100, 300]);
    if (!muted.value) perform(ours);
  });
}

function perform(batch) {
  const sounds = [...new Set(batch.map(({ sound }) => sound))];
  playSounds(sounds.filter((sound) => voice.value !== "bell" || sound === "bell"));
  // An award is said as it is shown.
  sayAloud(batch.filter(({ kind }) => kind !== "award"));
}

export function sayAloud(batch) {
  const said = batch.filter(({ spoken }) => spoken !== "never");
  if (!said.length || muted.value || voice.value !== "caller") return;
  if (said.some(({ spoken }) => spoken === "at_once")) hush();
  say(said.map(({ text }) => text).join(" "));
}
