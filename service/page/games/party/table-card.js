// One table of a party: its two teams, and how it is doing.

import { state } from "../../lib/live.js";
import { classes, html } from "../../lib/ui.js";
import { Name } from "../../parts/basics.js";
import { Roll } from "../../parts/dice.js";
import { Icon } from "../../parts/icon.js";
import { caption, Race, targetOf } from "../bunco-parts.js";

const WAYS = {
  camera: { label: "Camera", icon: "camera" },
  phone: { label: "Phone", icon: "phone" },
  paper: { label: "Paper", icon: "pencil" },
  linked: { label: "Linked station", icon: "link" },
};
const TEAM_WAYS = {
  ...WAYS,
  phone: { label: "We/They", icon: "phone" },
  paper: { label: "Who won", icon: "pencil" },
};
export const waysOf = (rules) => (rules.by_team ? TEAM_WAYS : WAYS);
const STATUSES = {
  finishing: "Finishing the turn",
  confirming: "Confirm the totals",
  roll_off: "Tied: roll-off!",
  done: "Done",
};

const phoneCameraAt = ({ number }) =>
  state.value.station.phone_cameras.find(({ table, in_use }) => table === number && in_use);

const wayOf = (game, table) =>
  phoneCameraAt(table) ? { label: "Phone camera", icon: "camera" } : waysOf(game.rules)[table.way];

export const tableName = (number) => (number === 1 ? "Head table" : `Table ${number}`);

export const tableOf = (game, player) =>
  game.tables.find(({ seats }) => seats.some(({ name }) => name === player));

/** Seats alternate between the teams. */
export const namesIn = (seats, team) => seats.filter((_, at) => at % 2 === team).map(({ name }) => name);

export function trouble(game, table, phones) {
  if (table.out_of_touch) return "Out of touch";
  if (table.doubt) return "Check the dice";
  const camera = phoneCameraAt(table);
  if (camera) return camera.state === "fault" && "Camera fault";
  const unmanned = table.way === "phone" && !phones.tables.includes(table.number);
  return unmanned && table.last_roll?.round !== game.round && game.phase !== "bell" && "Needs a phone";
}

function Footer({ game, table, phones }) {
  const line = table.last_roll?.round === game.round ? table.last_roll : null;
  const alarm = trouble(game, table, phones);
  if (alarm) return html`<p class="foot alarm"><${Icon} name="warning" />${alarm}</p>`;
  if (table.status === "confirming" && table.way === "paper")
    return html`<p class="foot confirming">${game.scored ? "Hand in the totals" : "Say who won"}</p>`;
  if (STATUSES[table.status]) return html`<p class="foot ${table.status}">${STATUSES[table.status]}</p>`;
  if (game.phase === "waiting") return html`<p class="foot">Partners sit opposite</p>`;
  if (!line)
    return html`<p class="foot">${table.way === "paper" ? "Keeping score on paper" : "Ready to roll"}</p>`;
  return html`<p class="foot" key=${line.id}>
    <${Roll} line=${line} target=${targetOf(game.rules, line.round)} askew />${line.player && html`<${Name} name=${line.player} />`}<b>${caption(line)}</b>
  </p>`;
}

/** Of a table on paper, only the points from before the paper are known until it hands the rest in. */
const isKnown = ({ way, status }) => way !== "paper" || status === "done" || status === "roll_off";
const soFar = (table, points) => (isKnown(table) ? points : points > 0 && `${points}+`);

/** With wipeouts, even those may have been lost since. */
export function teamPoints(game, table, team) {
  if (table.points_unknown) return "";
  const points = soFar(table, table.team_points[team]);
  return points === false || (game.rules.wipeout && !isKnown(table)) ? "?" : points;
}

function Member({ game, table, seat, seating }) {
  const rolling = !seating && table.way !== "paper" && seat.name === table.turn;
  const moved = seat.came_from !== null && seat.came_from !== table.number;
  return html`<li class=${classes(rolling && "rolling")}>
    ${seating && html`<span class="place"><span class="unseen">Seat </span>${table.seats.indexOf(seat) + 1}</span>`}
    ${rolling && html`<${Icon} name="die" /><span class="unseen">To roll: </span>`}
    ${seat.ghost && !rolling && html`<${Icon} name="ghost" />`}
    <${Name} name=${seat.name} />
    <small>${seating ? moved && `from table ${seat.came_from}` : game.scored && soFar(table, seat.points)}</small>
  </li>`;
}

function Team({ game, table, team }) {
  const seating = game.phase === "waiting";
  const points = table.team_points[team];
  const won = table.winning_team === team;
  return html`<div class=${classes("team", `team-${team}`, won && "won")}>
    <ul>${table.seats.filter((seat) => seat.team === team).map((seat) => html`<${Member} game=${game} table=${table} seat=${seat} seating=${seating} />`)}</ul>
    ${!seating && html`<b class="points">${won && html`<${Icon} name="crown" /><span class="unseen">${table.points_unknown ? "Won" : "Won with "}</span>`}${teamPoints(game, table, team)}</b>`}
    ${!seating && table.number === 1 && html`<${Race} points=${points} goal=${game.bunco.goal} />`}
  </div>`;
}

export const TableCard = ({ game, table, phones }) =>
  html`<section class=${classes("table-card", table.number === 1 && "head")} aria-label=${tableName(table.number)}>
    <h2>${tableName(table.number)}<small><${Icon} name=${wayOf(game, table).icon} />${wayOf(game, table).label}</small></h2>
    <${Team} game=${game} table=${table} team=${0} />
    <${Team} game=${game} table=${table} team=${1} />
    <${Footer} game=${game} table=${table} phones=${phones} />
  </section>`;
