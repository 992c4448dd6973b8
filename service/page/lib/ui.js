// Preact, and the few helpers that every view uses.

import { useEffect, useLayoutEffect, useState } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { render } from "../vendor/preact.js";

/** Whatever is interpolated stays text. White space that touches a line break is dropped. */
export const html = htm.bind(h);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms, null));

/** A value outside any view, which views follow with `useShared`. */
export class Shared {
  #listeners = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    for (const listener of [...this.#listeners]) {
      try {
        listener(value);
      } catch (error) {
        reportError(error); // The others must still hear of it.
      }
    }
  }

  /** Returns the function that stops it. */
  follow(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useShared(shared) {
  const [, redraw] = useState();
  useLayoutEffect(() => shared.follow(() => redraw({})), [shared]);
  return shared.value;
}

/** A value that this browser keeps. Where storage is blocked it lasts until the page is closed. */
export function remembered(key, initial, where = "localStorage") {
  const shared = new Shared(initial);
  try {
    const storage = window[where];
    shared.value = JSON.parse(storage.getItem(`dicestation.1.${key}`)) ?? initial;
    shared.follow((value) => storage.setItem(`dicestation.1.${key}`, JSON.stringify(value)));
  } catch {
    shared.value = initial;
  }
  return shared;
}

/** Counts up from 0, once every `seconds`, while `running`. */
export function useTicks(seconds, running = true) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return undefined;
    const timer = setInterval(() => document.hidden || setTicks((count) => count + 1), seconds * 1000);
    return () => clearInterval(timer);
  }, [seconds, running]);
  return ticks;
}

/** A phone, held either way. The smallest screen for a station is 800 by 480. */
export const isHandheld = () => innerWidth < 600 || innerHeight < 440;

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
