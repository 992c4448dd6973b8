import { useEffect } from "./ui.js";

/** Browsers offer this only on https and localhost, so phones mostly lack it. */
export const canStayAwake = "wakeLock" in navigator;

/** Keeps the screen on while the calling view is shown. */
export function useAwake() {
  useEffect(() => {
    if (!canStayAwake) return undefined;
    let lock;
    const hold = () => (lock = navigator.wakeLock.request("screen").catch(() => null));
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock.then((held) => held?.release());
    };
  }, []);
}
