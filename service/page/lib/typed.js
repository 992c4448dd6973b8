// What has been typed and not yet sent. It outlives its screen and a reload, but not its tab.

import { remembered, useShared } from "./ui.js";

const typed = remembered("typed", {}, "sessionStorage");

export const recallTyped = (key) => typed.value[key];

/** `undefined` forgets. */
export const keepTyped = (key, value) => typed.set({ ...typed.value, [key]: value });

/** Like `useState`. */
export const useTyped = (key, initial) => [
  useShared(typed)[key] ?? initial,
  (value) => keepTyped(key, value),
];
