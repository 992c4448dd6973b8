// Players who come and go, and their phones.

import { hasPlayers, viewOf } from "../lib/views.js";
import { inGame, send, tell } from "../lib/api.js";
import { html, useState } from "../lib/ui.js";
import { Button, Card, Choice, Empty, Invitation, Link, Name, Select } from "../parts/basics.js";
import { confirmed } from "../parts/dialog.js";
import { NewNames, useNewNames } from "../parts/new-names.js";
import { freePlace, ruleOnSeats, SeatRequests } from "../parts/seats.js";

const FREE_SEATS = [
  ["open", "Open"],
  ["close", "Closed"],
];

export function People({ state: { game, phones, station } }) {
  if (!game || game.phase === "finished") {
    return html`<${Empty} title="No game is on"><${Link} kind="gold" href="#new">New game<//><//>`;
  }
  if (!hasPlayers(game)) return html`<${Empty} title="${game.title} has no players" />`;
  return html`
    <h1>People</h1>
    <${SeatRequests} phones=${phones} />
    <div class="columns">
      <${Newcomer} game=${game} />
      <${viewOf(game.game).People} game=${game} />
      <${Card} title="Playing">
        ${!game.can_leave && html`<p class="hint">Players can leave between rounds.</p>`}
        <ul class="lines">
          ${game.standings.map((standing) => html`<${Person} key=${standing.name} game=${game} phones=${phones} ...${standing} />`)}
        </ul>
      <//>
      <${Card} title="Phones">
        <${Invitation} station=${station} />
        ${
          (viewOf(game.game).seatMove || phones.seats_closed) &&
          html`<${Choice} label="Free seats, to phones" options=${FREE_SEATS} value=${phones.seats_closed ? "close" : "open"} onChange=${ruleOnSeats} />`
        }
      <//>
    </div>
  `;
}

/** Where a player sits, such as "seat 3" or "table 2", if that tells them anything. */
function placeOf(game, name) {
  const table = game.tables.find(({ seats }) => seats.some((seat) => seat.name === name));
  if (table?.team_points) return `table ${table.number}`;
  const seat = table?.seats.find((each) => each.name === name).seat;
  return seat && `seat ${seat}`;
}

/** Given the station's answer to a join, whose last line it is. */
function welcome({ game }) {
  const { player } = game.log.findLast(({ kind, counts }) => kind === "join" && counts);
  const place = placeOf(game, player);
  tell(place ? `${player} is at ${place}.` : `${player} has joined.`);
}

function Person({ game, phones, name, left }) {
  async function leave() {
    if (await confirmed(`Is ${name} leaving?`, "Their score stays on the board.", "Yes, leaving"))
      await inGame(game, "leave", { player: name });
  }
  async function comeBack() {
    const answer = await inGame(game, "join", { player: { name } });
    if (answer) welcome(answer);
  }
  return html`<li class="row">
    <${Name} name=${name} /><small>${left ? "has left" : placeOf(game, name)}</small>
    ${
      phones.players.includes(name) &&
      html`<${Button} kind="small" icon="phone" label="Free the phone of ${name}" onClick=${() => freePlace({ player: name })}>Free<//>`
    }
    ${
      left
        ? html`<${Button} kind="small gold" label="${name} comes back" disabled=${!game.can_join} onClick=${comeBack}>Comes back<//>`
        : html`<${Button} kind="small" label="${name} leaves" disabled=${!game.can_leave} onClick=${leave}>Leaves<//>`
    }
  </li>`;
}

function Newcomer({ game }) {
  const [chosen, choose] = useState(null);
  const ghosts = game.tables.flatMap(({ number, seats }) =>
    seats.filter(({ ghost }) => ghost).map(({ name }) => [name, `In place of ${name}, at table ${number}`]),
  );
  const ghost = (ghosts.find(([name]) => name === chosen) ?? ghosts[0])?.[0];
  async function join(names) {
    const left = [];
    for (const [at, name] of names.entries()) {
      const request = { type: "join", game_id: game.id, player: { name }, ghost: at ? null : ghost };
      await send("/play", request).then(welcome, ({ message }) => left.push({ name, why: message }));
    }
    return left;
  }
  return html`<${Card} title="Someone joins">
    <${NewNames} label="Name of the newcomer" action="Join" disabled=${!game.can_join} ...${useNewNames("newcomers", join)} />
    ${ghosts.length > 0 && html`<${Select} label="Ghost" options=${ghosts} value=${ghost} onChange=${choose} />`}
    <p class="hint">${game.can_join ? "A newcomer starts at 0." : "Newcomers join between rounds, if there is a free place."}</p>
  <//>`;
}
