// The end of a throw in slow motion, with the presses on its time line.

import { useFetched } from "../lib/api.js";
import {
  classes,
  html,
  prefersStill,
  remembered,
  useEffect,
  useRef,
  useShared,
  useState,
} from "../lib/ui.js";
import { Button, Name } from "./basics.js";
import { Icon } from "./icon.js";
import { screenTaken } from "./moments.js";

const SLOWER = 4;
const LONGEST_S = 6;
const STEP_MS = 40;
const HOLD_MS = 2500;
/** Time to see the roll itself, and for a late press to arrive. */
const WAIT_MS = 1200;
const MOST_PRESSES = 4;

export const replaysOn = remembered("replays", !prefersStill());

const pathOf = (gameId, picture) => `/games/${gameId}/pictures/${picture}/replay`;

/**
 * The replay that the table view shows now, if any. The station withdraws its cue when play goes on, which ends it.
 * Each is shown once, and none that was due before this screen was opened.
 */
export function useReplay(game) {
  const cues = game?.tables.map(({ replay }) => replay).filter(Boolean) ?? [];
  const [cue] = cues.sort((one, other) => other.picture - one.picture);
  const path = cue && pathOf(game.id, cue.picture);
  const { current: begun } = useRef(new Set(cues.map(({ picture }) => pathOf(game.id, picture))));
  const [playing, setPlaying] = useState(null);
  const [on, taken] = [useShared(replaysOn), useShared(screenTaken)];
  useEffect(() => () => setPlaying(null), [path]);
  useEffect(() => {
    if (!path || !on || taken || begun.has(path)) return undefined;
    const timer = setTimeout(() => {
      begun.add(path);
      setPlaying(path);
    }, WAIT_MS);
    return () => clearTimeout(timer);
  }, [path, on, taken]);

  const { data } = useFetched(on && playing === path && path);
  const stop = () => setPlaying(null);
  return (
    data &&
    html`<${Replay} key=${path} replay=${data} title=${cue.title} onEnd=${stop}>
      <${Button} kind="bare small" icon="close" label="Skip the replay" onClick=${stop} />
    <//>`
  );
}

/** For a line of the log: `children` until it is tapped, and only they if the roll has no frames. */
export function ReplayButton({ gameId, picture, children }) {
  const { data } = useFetched(pathOf(gameId, picture));
  const [plays, setPlays] = useState(0);
  return html`
    ${plays > 0 && data ? html`<${Replay} key=${plays} replay=${data} />` : children}
    ${data && html`<${Button} icon="play" onClick=${() => setPlays(plays + 1)}>${plays ? "Replay again" : "Replay"}<//>`}
  `;
}

/** The moment of the throw that is on the screen. */
function useSlowClock({ from_s, to_s }, onEnd) {
  const [now_s, setNow] = useState(from_s);
  const over = now_s >= to_s;
  useEffect(() => {
    const [start, speed] = [performance.now(), Math.max(1 / SLOWER, (to_s - from_s) / LONGEST_S)];
    const step = () => setNow(Math.min(to_s, from_s + (speed * (performance.now() - start)) / 1000));
    const timer = over ? onEnd && setTimeout(onEnd, HOLD_MS) : setInterval(step, STEP_MS);
    return () => (over ? clearTimeout : clearInterval)(timer);
  }, [over]);
  return now_s;
}

function Replay({ replay, title, onEnd, children }) {
  const { frames, from_s, to_s, cutoff_s } = replay;
  const now_s = useSlowClock(replay, onEnd);
  const frame = frames.findLast(({ at_s }) => at_s <= now_s) ?? frames[0];
  const at = (at_s) => ({ "--at": (at_s - from_s) / (to_s - from_s) });
  const nearest = [...replay.presses].sort((one, other) => Math.abs(one.margin_s) - Math.abs(other.margin_s));
  const named = replay.presses.filter((press) => nearest.indexOf(press) < MOST_PRESSES);
  const looks = (press) => classes(!press.counts && "late", press.at_s > now_s && "to-come");
  const line_s = named.length ? cutoff_s : 0;
  return html`<section class=${classes("replay", now_s >= to_s && "over")} aria-label="Replay">
    ${title && html`<header><b><${Icon} name="camera" />Replay</b><h2>${title}</h2>${children}</header>`}
    <img src=${frame.url} alt="The dice come to rest, in slow motion" />
    <div class="time-line">
      <i class="run" style=${at(now_s)} />
      <span class="cutoff" style=${at(line_s)}><small>${line_s < 0 ? "Thrown" : "At rest"}</small></span>
      ${replay.presses.map((press, place) => html`<span class="press ${looks(press)}" style=${at(press.at_s)} aria-hidden="true">${place + 1}</span>`)}
    </div>
    ${
      named.length > 0 &&
      html`<ol>
      ${named.map(
        (press) => html`<li class=${looks(press)}>
          <span class="press">${replay.presses.indexOf(press) + 1}</span><${Name} name=${press.player} /><span>${verdict(press)}</span>
        </li>`,
      )}
    </ol>`
    }
  </section>`;
}

/** The camera's timing may be two frames out, and a press within that counts as before the roll. */
function verdict({ margin_s, before_roll, counts }) {
  const gap = `${Math.abs(margin_s).toFixed(2)} s`;
  if (before_roll) return margin_s < 0 ? `${gap} to spare` : "on the line: it counts";
  return counts ? `${gap} after the roll` : `${gap} too late`;
}
