// A game's log, with each roll's picture. Given the open `game`, a host can correct it.

import { hasPlayers } from "../lib/views.js";
import { pictureUrl, useFetched } from "../lib/api.js";
import { classes, html, range, useRef, useState } from "../lib/ui.js";
import { counted, figure, margin, notCounted } from "../lib/format.js";
import { Button, Link, Loaded, Photo, Select } from "./basics.js";
import { Additions, ChangeTotals, LineCorrections } from "./corrections.js";
import { ask } from "./dialog.js";
import { Roll } from "./dice.js";
import { Icon } from "./icon.js";
import { ReplayButton } from "./replay.js";

const REST_MS = 500;
const SOURCES = {
  camera: "read by the camera",
  button: "seat button",
  typed: "from a phone or page",
  correction: "added by the host",
  record: "imported",
  implied: "known from the next throw",
};
const ICONS = { bank: "check", note: "pencil", bell: "bell", award: "trophy" };

function remarks(line, withTable) {
  return [
    withTable && line.table && `Table ${line.table}`,
    !line.counts && line.kind !== "note" && notCounted(line),
    line.counts && line.kind === "roll" && line.pot > 0 && `Pot ${figure(line.pot)}`,
    line.counts && line.kind === "bank" && `+${figure(line.points)}`,
    line.margin_s !== null && `Photo finish: ${margin(line.margin_s)}`,
    line.corrected && "Corrected",
    line.doubted && (line.answered_by ? `Answered by ${line.answered_by}` : "Asked about"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Newest first. */
export function LogLines({ gameId, lines, game, host, inRounds = !game || hasPlayers(game) }) {
  const withTable = game?.tables.length > 1 || lines.some(({ table }) => table > 1);
  const pictureOf = (line) => line.picture ?? lines.find(({ id }) => id === line.margin_to)?.picture;
  const show = (line) =>
    ask(
      inRounds ? `Round ${line.round}` : "From the log",
      (answer) =>
        html`<${Details} gameId=${gameId} line=${line} picture=${pictureOf(line)} game=${game} host=${host} onDone=${answer} />`,
    );
  return html`<ol class="log">
    ${[...lines].reverse().map(
      (line) => html`<li key=${line.id}>
        <button type="button" class=${classes("line", line.kind === "note" ? "note" : !line.counts && "struck")} onClick=${() => show(line)}>
          <span class="mark" aria-hidden="true">${line.kind === "roll" || line.outcome ? html`<${Roll} line=${line} />` : html`<${Icon} name=${ICONS[line.kind] ?? "flag"} />`}</span>
          <span class="words"><span>${line.text}</span><small>${remarks(line, withTable)}</small></span>
          ${line.picture && html`<${Photo} src=${pictureUrl(gameId, line.picture, "dice.jpg")} alt="" />`}
        </button>
      </li>`,
    )}
  </ol>`;
}

const Details = ({ gameId, line, picture, game, host, onDone }) => html`
  <p class="lead">${line.text}</p>
  <p class="hint">${[remarks(line, false), SOURCES[line.source]].filter(Boolean).join(" · ")}</p>
  ${
    picture &&
    html`<${ReplayButton} gameId=${gameId} picture=${picture}>
    <${Photo} src=${pictureUrl(gameId, picture, host ? "picture.jpg" : "dice.jpg")} alt="The dice as they lay" />
  <//>`
  }
  ${host && game && html`<${LineCorrections} game=${game} line=${line} onDone=${onDone} />`}
  ${
    host &&
    line.picture &&
    (line.corrected || line.doubted) &&
    html`<${Link} kind="small" icon="download" download href=${pictureUrl(gameId, line.picture, "frames.zip")}>Download its frames<//>`
  }
`;

/** The log, a page of one round at a time. It follows the latest lines until others are chosen. */
export function RoundLog({ gameId, game, host, inRounds = !game || hasPlayers(game) }) {
  const [chosen, choose] = useState({ round: null, table: null, pages: [] });
  const { table, pages } = chosen;
  const asked = Object.entries({ round: chosen.round, table, before: pages.at(-1) }).filter(
    ([, value]) => value,
  );
  const version = game && JSON.stringify([game.round, game.log, game.undo]);
  const fetched = useFetched(`/games/${gameId}/log?${new URLSearchParams(asked)}`, version, REST_MS);
  // The lines and the choosers stay in place while another page is on its way.
  const shown = useRef();
  shown.current = fetched.data ?? shown.current;
  if (fetched.problem || !shown.current) return html`<${Loaded} fetched=${fetched} />`;

  const { rounds, tables, total, lines, older } = shown.current;
  const round = chosen.round ?? shown.current.round;
  const mayAdd = host && round <= game?.round && (tables === 1 || table);
  return html`
    <div class="row even" hidden=${!inRounds}>
      <${Select} label="Round" value=${round} onChange=${(value) => choose({ round: value, table, pages: [] })} options=${rounds.map((each) => [each, `Round ${each}`])} />
      ${
        (tables > 1 || table) &&
        html`<${Select} label="Table" value=${table} onChange=${(value) => choose({ ...chosen, table: value, pages: [] })}
        options=${[[null, "All tables"], ...range(1, Math.max(tables, table)).map((each) => [each, `Table ${each}`])]} />`
      }
    </div>
    ${
      mayAdd &&
      html`<div class="row even">
      <${Additions} game=${game} round=${round} table=${table} />
      <${ChangeTotals} game=${game} round=${round} table=${table ?? 1} />
    </div>`
    }
    ${host && game && tables > 1 && !table && html`<p class="hint">Choose a table to add a roll, or to change its totals.</p>`}
    <p class="hint">${counted(total, "line")}, newest first. Tap one for its picture${host && game && ", or to correct it"}.</p>
    ${
      (older || pages.length > 0) &&
      html`<div class="row even">
      <${Button} kind="small" icon="up" disabled=${!pages.length} onClick=${() => choose({ ...chosen, pages: pages.slice(0, -1) })}>Newer lines<//>
      <${Button} kind="small" icon="down" disabled=${!older || older === pages.at(-1)} onClick=${() => choose({ round, table, pages: [...pages, older] })}>Older lines<//>
    </div>`
    }
    <${LogLines} gameId=${gameId} lines=${lines} game=${game} host=${host} inRounds=${inRounds} />
  `;
}
