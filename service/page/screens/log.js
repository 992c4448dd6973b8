// The log of the open game.

import { useFetched } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Card, Empty, Link, Loaded } from "../parts/basics.js";
import { RoundLog } from "../parts/log.js";

export function Log({ state: { game }, you }) {
  if (!game) return html`<${Empty} title="No game yet"><${Link} href="#history">Past games<//><//>`;
  return html`<${GameLog} game=${game} host=${you.host} />`;
}

function GameLog({ game, host }) {
  const fetched = useFetched(`/games/${game.id}`, JSON.stringify([game.log, game.undo]));
  return html`<div class="stack narrow">
    <h1>Log</h1>
    <${Card}>
      <${Loaded} fetched=${fetched}>${({ log }) => html`<${RoundLog} gameId=${game.id} log=${log} game=${game} host=${host} />`}<//>
    <//>
  </div>`;
}
