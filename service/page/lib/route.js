// The part of the address after "#" chooses the screen: "#history/12" is ["history", "12"].

import { Shared } from "./ui.js";

const read = () => location.hash.slice(1).split("/");

export const route = new Shared(read());

addEventListener("hashchange", () => route.set(read()));

export function go(path) {
  location.hash = path;
}

/** Like `go`, but Back does not return to the present screen. */
export function goInstead(path) {
  location.replace(`#${path}`);
}
