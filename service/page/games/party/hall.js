// The table view of a party with too many tables for a card each.

import { classes, html } from "../../lib/ui.js";
import { Name } from "../../parts/basics.js";
import { Pages, usePage } from "../../parts/board.js";
import { Icon } from "../../parts/icon.js";
import { TableCard, tableName, teamPoints, trouble } from "./table-card.js";

const MOST_CARDS = 12;
const NAMES_A_PAGE = 36;
const HEAD_TILES = 9;
const MARKS = { done: "check", confirming: "bell", finishing: "bell", roll_off: "die" };
const byName = Intl.Collator(undefined, { numeric: true }).compare;

export const isHall = (game) => game.tables.length > MOST_CARDS;

/** Everyone by name, a page at a time. */
export function SeatFinder({ game }) {
  const guests = game.tables
    .flatMap(({ number, seats }) => seats.filter(({ ghost }) => !ghost).map((seat) => ({ ...seat, number })))
    .sort((one, other) => byName(one.name, other.name));
  const pages = Math.ceil(guests.length / NAMES_A_PAGE);
  const [page, size] = [usePage(pages), Math.ceil(guests.length / pages)];
  return html`<div class="seat-finder">
    <ol aria-label="Seats">
      ${guests.map(
        (
          { name, number, seat },
          at,
        ) => html`<li key=${name} class=${Math.floor(at / size) !== page && "other-page"}>
          <${Name} name=${name} /><small> table </small><b>${number}</b><small> seat ${seat}</small>
        </li>`,
      )}
    </ol>
    <${Pages} pages=${pages} page=${page} />
  </div>`;
}

/** The head table's card, and a tile for each of the others. */
export function Tiles({ game, phones }) {
  const [head, ...others] = game.tables;
  const columns = Math.ceil(Math.sqrt((others.length + HEAD_TILES) * 1.1));
  const shape = {
    "--columns": columns,
    "--rows": Math.ceil((others.length + HEAD_TILES) / columns),
    "--team": game.rules.team_size,
  };
  return html`<div class="tables tiles" style=${shape}>
    <div class="head-tile"><${TableCard} game=${game} table=${head} phones=${phones} /></div>
    ${others.map((table) => html`<div key=${table.number}><${Tile} game=${game} table=${table} phones=${phones} /></div>`)}
  </div>`;
}

function Tile({ game, table, phones }) {
  const alarm = trouble(game, table, phones);
  const mark = alarm ? "warning" : MARKS[table.status];
  return html`<section class=${classes("tile", alarm ? "alarm" : table.status)} aria-label=${tableName(table.number)}>
    <h2>${table.number}${mark && html`<${Icon} name=${mark} /><span class="unseen">${alarm || table.status}</span>`}</h2>
    <b>${table.points_unknown ? "In" : `${teamPoints(game, table, 0)}–${teamPoints(game, table, 1)}`}</b>
  </section>`;
}
