// One game from the history: standings, chart, log, files, and printable score sheets.

import { hasPlayers, viewOf } from "../lib/views.js";
import { API, remove, tell, useFetched } from "../lib/api.js";
import { state } from "../lib/live.js";
import { goInstead } from "../lib/route.js";
import { html, useShared } from "../lib/ui.js";
import { counted, dated, figure, listed, ordinal } from "../lib/format.js";
import { Awards } from "../parts/awards.js";
import { Button, Card, Link, Loaded, Name, Wide } from "../parts/basics.js";
import { tally, worthInWords } from "../parts/board.js";
import { ScoreChart } from "../parts/chart.js";
import { confirmed } from "../parts/dialog.js";
import { StoryLink } from "../parts/story.js";
import { SeasonEntry } from "../parts/season-entry.js";
import { UNCOUNTED, whoWon } from "../parts/finale.js";
import { RoundLog } from "../parts/log.js";

export function PastGame({ id, part, host }) {
  if (part === "correct" && host) return html`<${Corrections} id=${id} />`;
  const View = part === "sheets" ? Sheets : Overview;
  return html`<${Loaded} fetched=${useFetched(`/games/${id}?log=false`)}>${(game) => html`<${View} ...${game} host=${host} />`}<//>`;
}

function Overview({ id, started, result, new_names, group, substitutes, host }) {
  const { title, finished, on_paper, rounds, rolls, biggest_pot, winners, sheets, awards } = result;
  const facts = on_paper
    ? ["played on paper"]
    : [
        hasPlayers(result) && counted(rounds, "round"),
        result.scored && counted(rolls, "roll"),
        biggest_pot > 0 && `biggest pot ${figure(biggest_pot)}`,
      ];
  const played = sheets.some((sheet) => sheet.rounds.length);
  const { Afterword } = viewOf(result.game);
  async function erase() {
    if (!(await wantsItDeleted(id))) return;
    if (!(await remove(`/games/${id}`))) return;
    tell("The game is deleted.");
    goInstead("history");
  }
  return html`
    <h1>${title}: ${finished ? whoWon(result) : "not finished"}</h1>
    <p class="hint">${[dated(started), ...facts].filter(Boolean).join(" · ")}</p>
    ${finished && hasPlayers(result) && !winners.length && html`<p class="callout">${UNCOUNTED}</p>`}
    ${host && html`<${Doubts} result=${result} />`}
    <${Awards} game=${result.game} awards=${awards} />
    ${played && result.scored && html`<${Card} title="Scores by round"><${ScoreChart} sheets=${sheets} /><//>`}
    ${((played && winners.length > 0) || !hasPlayers(result)) && html`<${Afterword} id=${id} colourOf=${(name) => sheets.findIndex((sheet) => sheet.name === name) + 1} />`}
    <div class="columns">
      ${hasPlayers(result) && html`<${Card} title="Standings"><${Standings} result=${result} /><//>`}
      <${Card} title="Keep it">
        <div class="people-grid">
          ${finished && !on_paper && html`<${StoryLink} kind="small" game=${{ ...result, id }} />`}
          ${played && html`<${Link} kind="small" icon="print" href="#history/${id}/sheets">Score sheets<//>`}
          <${Link} kind="small" icon="download" download href="${API}/games/${id}/record.json">Game record<//>
          ${!on_paper && html`<${Link} kind="small" icon="download" download href="${API}/games/${id}/log.csv">Log as CSV<//>`}
          ${host && on_paper && html`<${Link} kind="small" icon="pencil" href="#paper/${id}">Change it<//>`}
          ${host && !on_paper && html`<${Link} kind="small" icon="pencil" href="#history/${id}/correct">Correct it<//>`}
          ${host && html`<${Button} kind="small red" icon="trash" onClick=${erase}>Delete<//>`}
        </div>
      <//>
      ${hasPlayers(result) && html`<${SeasonEntry} id=${id} standings=${result.standings} group=${group} substitutes=${substitutes} host=${host} />`}
      <${Card} title="Log"><${PlayedAs} names=${new_names} /><${RoundLog} key=${id} gameId=${id} host=${host} inRounds=${hasPlayers(result)} /><//>
    </div>
  `;
}

/** A paper game is checked here, since one that an earlier release stored has no `warnings`. */
function Doubts({ result: { game, standings, rules, on_paper, warnings } }) {
  const ofRows = standings.map((row) => viewOf(game).doubtAboutTotals(row, rules)).filter(Boolean);
  const doubts = on_paper ? ofRows : warnings;
  return doubts.length > 0 && html`<p class="callout">Check the totals. ${doubts.join(" ")}</p>`;
}

function Corrections({ id }) {
  const { game: shown, station } = useShared(state);
  const open = shown?.id === id && !station.link.table && shown;
  const fetched = useFetched(!open && `/games/${id}/scoreboard`);
  const details = useFetched(`/games/${id}?log=false`).data;
  const log = (game) => html`<${RoundLog} key=${id} gameId=${id} game=${game} host />`;
  return html`<div class="stack narrow">
    <div class="row spread"><h1>Correct this game</h1><${Link} href="#history/${id}">Results<//></div>
    <p class="hint">${details && `${details.result.title} · ${dated(details.started)}`}</p>
    <${Card}>${open ? log(open) : html`<${Loaded} fetched=${fetched}>${(game) => log({ ...game, past: true })}<//>`}<//>
  </div>`;
}

const PlayedAs = ({ names }) =>
  Object.entries(names).map(
    ([old, name]) => html`<p class="hint"><bdi>${name}</bdi> played as <bdi>${old}</bdi>.</p>`,
  );

/** Some counts are kept only if there is a prize for them. */
const keptCounts = ({ game, standings: [first] }) =>
  Object.fromEntries(Object.entries(viewOf(game).counts).filter(([name]) => first[name] !== undefined));

function Standings({ result }) {
  const counts = keptCounts(result);
  return html`<${Wide} label="Standings" wraps=${Object.keys(counts).length > 0}>
    <thead><tr><th>Player</th><th>Place</th>${result.scored && html`<th>Score</th>`}${Object.values(counts).map(({ title }) => html`<th>${title}</th>`)}</tr></thead>
    <tbody>
      ${result.standings.map(
        (row) => html`<tr>
          <th scope="row"><${Name} name=${row.name} /></th><td data-title="Place">${ordinal(row.rank)}</td>
          ${result.scored && html`<td data-title="Score"><b>${figure(row.score)}</b></td>`}
          ${Object.entries(counts).map(([name, { title }]) => html`<td data-title=${title}>${row[name]}</td>`)}
        </tr>`,
      )}
    </tbody>
  <//>`;
}

const Sheets = ({ id, started, result }) => html`
  <div class="row spread unprinted">
    <h1>Score sheets</h1>
    <div class="row">
      <${Link} href="#history/${id}">Back<//>
      <${Button} kind="gold" icon="print" onClick=${() => print()}>Print<//>
    </div>
  </div>
  <div class="sheets">
    ${result.sheets.map((sheet) => html`<${Sheet} sheet=${sheet} result=${result} started=${started} />`)}
  </div>
`;

function Sheet({ sheet: { name, rounds }, result, started }) {
  const counts = keptCounts(result);
  const standing = result.standings.find((row) => row.name === name);
  const rolled = Object.keys(counts).filter((count) => count !== "wins" && count !== "losses");
  const columns = [
    rounds.some(({ partners }) => partners.length) && [
      "With",
      (row) => html`<bdi>${listed(row.partners)}</bdi>, table ${row.table}`,
    ],
    result.scored ? ["Points", (row) => figure(row.points)] : ["Teams", (row) => row.team_points?.join("–")],
    rolled.length === 1 && [counts[rolled[0]].title, (row) => row[rolled[0]] || ""],
    rolled.length > 1 && ["Rolled", (row) => tally(row, counts, rolled)],
    counts.wins && ["Result", (row) => (row.won === null ? "" : row.won ? "Won" : "Lost")],
    result.scored && ["Total", (row) => figure(row.total)],
  ].filter(Boolean);
  return html`<article class="sheet">
    <h2><${Name} name=${name} /></h2>
    <small>${result.title} · ${dated(started)}</small>
    <table>
      <thead><tr><th>Round</th>${columns.map(([title]) => html`<th>${title}</th>`)}</tr></thead>
      <tbody>${rounds.map((row) => html`<tr><th scope="row">${row.round}</th>${columns.map(([, cell]) => html`<td>${cell(row)}</td>`)}</tr>`)}</tbody>
    </table>
    <p class="row spread"><b>${ordinal(standing.rank)} with ${worthInWords(standing, result.scored)}</b><span>${tally(standing, counts)}</span></p>
  </article>`;
}

function wantsItDeleted(id) {
  const { game, station } = state.value;
  const gone = "Its scores, log and pictures go for good, and it leaves the records.";
  if (game?.id !== id || game.phase === "finished" || station.link.table)
    return confirmed("Delete this game?", gone, "Delete it");
  const text = `Play stops at once on every screen, in round ${game.round}. ${gone} To keep it, end it under Host instead.`;
  return confirmed("Delete the game that is being played?", text, "Stop it and delete it");
}
