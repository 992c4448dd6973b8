// The story of a game on the table view, where it takes turns with the podium.

import { useFetched } from "../lib/api.js";
import { html, useEffect, useShared, useState } from "../lib/ui.js";
import { some } from "../lib/format.js";
import { Link, Qr } from "./basics.js";
import { screenTaken } from "./moments.js";

const TURN_MS = 15_000;

/** `busy` holds it back, as a moment does. A screen held upright has a link instead. */
export function useStory(game, station, busy) {
  const over = game?.phase === "finished" && innerWidth > innerHeight;
  const [told, setTold] = useState(false);
  const free = !useShared(screenTaken) && over && !busy;
  const { data } = useFetched(over && `/games/${game.id}/story`, game?.undo?.action);
  useEffect(() => {
    if (!free) return setTold(false);
    const timer = setTimeout(() => setTold(!told), TURN_MS);
    return () => clearTimeout(timer);
  }, [free, told]);
  return (
    free &&
    told &&
    data?.highlights.length > 0 &&
    html`<section class="story" aria-label="The story of the game">
      <ul>${data.highlights.map((highlight) => html`<${Highlight} ...${highlight} />`)}</ul>
      <a href="#story/${game.id}">
        <${Qr} station=${station} path="story/${game.id}" label="QR code" />Scan to keep the story
      </a>
    </section>`
  );
}

function Highlight({ title, figure, players, text }) {
  const names = some(players);
  return html`<li>
    <h2>${title}</h2>
    <b style=${{ "--length": figure.length }}>${figure}</b>
    ${names && html`<p class="names" style=${{ "--length": names.length }}>${names}</p>`}
    <p>${text}</p>
  </li>`;
}

/** `game` is one that is over, or its result with its `id`. */
export const StoryLink = ({ game: { id, winners, standings }, kind }) =>
  (winners.length > 0 || standings.length === 0) &&
  html`<${Link} kind=${kind} icon="star" href="#story/${id}">The story of the game<//>`;
