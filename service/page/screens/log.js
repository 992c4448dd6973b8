// The log of the open game.

import { useFetched } from "../lib/api.js";
import { html, useRef, useState } from "../lib/ui.js";
import { Button, Card, Empty, Link, Loaded } from "../parts/basics.js";
import { RoundLog } from "../parts/log.js";

/** The log of a larger party takes the station seconds to write out, so it is not fetched for every roll. */
const MOST_TABLES_FOLLOWED = 12;
const REWRITES = ["corrected", "undone", "redone"];

export function Log({ state: { game, announcements }, you }) {
  if (!game) return html`<${Empty} title="No game yet"><${Link} href="#history">Past games<//><//>`;
  return html`<${GameLog} game=${game} announcements=${announcements} host=${you.host} />`;
}

function GameLog({ game, announcements, host }) {
  const [asked, setAsked] = useState(0);
  const corrections = useRef(0);
  const changed = announcements.findLast(({ kind, table }) => table === null && REWRITES.includes(kind));
  corrections.current = changed?.number ?? corrections.current;
  const follows = game.tables.length <= MOST_TABLES_FOLLOWED;
  const version = follows ? [game.log, game.undo] : [game.round, game.phase, corrections.current, asked];
  const fetched = useFetched(`/games/${game.id}`, JSON.stringify(version));
  return html`<div class="stack narrow">
    <div class="row spread">
      <h1>Log</h1>
      ${!follows && html`<${Button} kind="small" icon="redo" onClick=${() => setAsked(asked + 1)}>Show newer lines<//>`}
    </div>
    <${Card}>
      <${Loaded} fetched=${fetched}>${({ log }) => html`<${RoundLog} gameId=${game.id} log=${log} game=${game} host=${host} />`}<//>
    <//>
  </div>`;
}
