// A guest's phone. What it does is up to the game.

import { hasPlayers, viewOf } from "../lib/views.js";
import { useAwake } from "../lib/awake.js";
import { shownSetUp } from "../lib/live.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { ordinal } from "../lib/format.js";
import { Empty, Link } from "../parts/basics.js";
import { worthInWords } from "../parts/board.js";
import { whoWon } from "../parts/finale.js";
import { HasLeft } from "../parts/seats.js";
import { StoryLink } from "../parts/story.js";

const LATE_PRESS_MS = 4000;

/** Whether the game's last roll has only just beaten this phone, whose finger may still be on its way. */
function useJustBeaten(game, you) {
  const on = Boolean(game) && game.phase !== "finished";
  const [wasOn, setWasOn] = useState(on);
  useEffect(() => {
    const timer = setTimeout(() => setWasOn(on), on ? 0 : LATE_PRESS_MS);
    return () => clearTimeout(timer);
  }, [on]);
  return wasOn && game && you.players.some((name) => viewOf(game.game).wasBeaten(game, name));
}

export function Play({ state, you, path }) {
  useAwake();
  const { game, set_up } = state;
  const justBeaten = useJustBeaten(game, you);
  if (shownSetUp(state) || !game) {
    return html`<${Empty} title=${set_up ? "A game is being set up" : "No game yet"}>
      <p>Keep this page open: it follows the station.</p>
      <${Link} icon="book" href="#rules/${set_up?.game ?? ""}">How to play<//>
      ${!set_up && html`<${Link} kind="gold" icon="play" href="#new">Host a game<//>`}
    <//>`;
  }
  if (game.phase === "finished" && !justBeaten) {
    const own = game.winners.length ? game.standings.filter(({ name }) => you.players.includes(name)) : [];
    return html`<${Empty} title=${whoWon(game)}>
      ${own.map((row) => html`<p class="lead">${own.length > 1 ? row.name : "You"} came ${ordinal(row.rank)}, with ${worthInWords(row, game.scored)}.</p>`)}
      <${Link} kind="gold" icon="trophy" href="#table">See the ${hasPlayers(game) ? "podium" : "rolls"}<//>
      <${StoryLink} game=${game} />
    <//>`;
  }
  const hasLeft = (name) => game.standings.some((row) => row.name === name && row.left);
  // A hand-over code in the address is for someone who stays on to keep score.
  if (you.players.length && you.players.every(hasLeft) && !you.table && !path.length)
    return html`<${HasLeft} name=${you.players[0]} />`;
  const { Phone } = viewOf(game.game);
  return html`<${Phone} state=${state} game=${game} you=${you} path=${path} />`;
}
