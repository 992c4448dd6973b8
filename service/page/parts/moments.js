// The few seconds in which a doubling, a 7, a Bunco or the bell takes over the screen.

import { viewOf } from "../lib/views.js";
import { calls, sayAloud } from "../lib/caller.js";
import { state } from "../lib/live.js";
import { html, range, Shared, useEffect, useLayoutEffect, useShared, useState } from "../lib/ui.js";
import { awardMoment, unread } from "./awards.js";
import { colour } from "./basics.js";
import { Dice } from "./dice.js";
import { Icon } from "./icon.js";

const REWRITES = ["corrected", "undone", "redone"];
const GAME_OVER = { tone: "won", seconds: 5, confetti: true };

/** Whether a moment covers the screen. */
export const screenTaken = new Shared(false);

/**
 * A game's view turns an announcement into `{ tone, seconds, word, detail, icon, confetti, everywhere }`.
 * Unless `all`, only those marked `everywhere` are shown. Screen readers get the caller's words instead.
 */
export function Moments({ all }) {
  const [[moment, ...later], setQueue] = useState([]);
  useLayoutEffect(
    () =>
      calls.follow((batch) => {
        const { game } = state.value;
        const moments = { award: (call) => awardMoment(call, game), ...viewOf(game?.game).moments };
        const made = batch.map((call) => ({
          ...call,
          ...(call.kind === "game_over" && call.player ? GAME_OVER : moments[call.kind]?.(call)),
        }));
        const wanted = made.filter(({ tone, everywhere }) => tone && (all || everywhere));
        // Play that goes on takes the screen back at once. A party's other tables do not.
        const goesOn = batch.some(({ faces }) => faces) && game?.tables.length === 1;
        const outdated = batch.some(({ kind }) => REWRITES.includes(kind));
        if (wanted.length || goesOn || outdated) setQueue(wanted);
      }),
    [all],
  );
  // A rematch or an undo does not wait for the rest of the awards, and nor does another screen.
  const reading = useShared(state)?.game?.phase === "finished" && all;
  useLayoutEffect(() => {
    if (!reading) setQueue((queue) => queue.filter(({ award }) => !award));
  }, [reading]);
  useLayoutEffect(() => unread.set(later.map(({ award }) => award)), [moment, later.length]);
  useLayoutEffect(() => screenTaken.set(Boolean(moment?.word)), [moment]);
  useEffect(() => {
    if (moment?.award) sayAloud([moment]);
    const timer =
      moment &&
      setTimeout(() => setQueue((queue) => queue.filter((each) => each !== moment)), moment.seconds * 1000);
    return () => clearTimeout(timer);
  }, [moment]);
  if (!moment) return null;

  const { number, tone, seconds, word, detail, faces, icon, confetti } = moment;
  return html`<div key=${number} class="moment ${tone}" style=${{ "--seconds": `${seconds}s` }} aria-hidden="true">
    ${
      word &&
      html`<div class="burst">
      ${icon ? html`<${Icon} name=${icon} />` : faces && html`<${Dice} faces=${faces} seed=${number} />`}
      <strong style=${{ "--length": word.length }}>${word}</strong>
      <p>${detail}</p>
    </div>`
    }
    ${confetti && range(1, 48).map((piece) => html`<${Confetto} piece=${piece} />`)}
  </div>`;
}

function Confetto({ piece }) {
  const style = {
    left: `${(piece * 61.8) % 100}%`,
    "--late": ((piece * piece * 7) % 47) / 47,
    "--spin": `${((piece * 53) % 9) - 4}turn`,
  };
  return html`<i class="confetto ${colour(piece)}" style=${style} />`;
}
