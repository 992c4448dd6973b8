// Past games: the list, and the way to one of them.

import { API, post, send, showRefusal, tell, useFetched } from "../lib/api.js";
import { go } from "../lib/route.js";
import { html, useRef, useState } from "../lib/ui.js";
import { counted, dated, listed } from "../lib/format.js";
import { Button, Link, Loaded, Name } from "../parts/basics.js";
import { Worth } from "../parts/board.js";
import { confirmed } from "../parts/dialog.js";
import { HistoryTabs } from "../parts/history-tabs.js";
import { Icon } from "../parts/icon.js";
import { PastGame } from "./past-game.js";

const PAGE = 20;

export function History({ you, path: [id, part] }) {
  if (/^\d+$/.test(id)) return html`<${PastGame} id=${Number(id)} part=${part} host=${you.host} />`;
  return html`
    <${HistoryTabs} current="history" title="Past games" />
    <div class="row">
      ${you.host && html`<${Link} kind="small" icon="pencil" href="#paper">Enter a paper game<//><${Import} />`}
      <${Link} kind="small" icon="download" download href="${API}/history/scores.csv">All scores as CSV<//>
    </div>
    <div class="games"><${Games} /></div>
  `;
}

function Games({ before }) {
  const [more, setMore] = useState(false);
  const fetched = useFetched(`/games?limit=${PAGE}${before ? `&before=${before}` : ""}`);
  return html`<${Loaded} fetched=${fetched}>
    ${(games) => html`
      ${!before && !games.length && html`<p class="callout">No games yet. They are all kept here, with their pictures.</p>`}
      ${games.map((game) => html`<${Summary} key=${game.id} ...${game} />`)}
      ${games.length === PAGE && (more ? html`<${Games} before=${games.at(-1).id} />` : html`<${Button} onClick=${() => setMore(true)}>Older games<//>`)}
    `}
  <//>`;
}

function Summary({ id, started, title, finished, on_paper, scored, standings, winners }) {
  const facts = [
    dated(started),
    standings.length && counted(standings.length, "player"),
    on_paper && "on paper",
    finished ? standings.length && !winners.length && "no winner" : "not finished",
  ];
  return html`<a class="past" href="#history/${id}">
    <b>${title}</b>
    <small>${facts.filter(Boolean).join(" · ")}</small>
    ${
      winners.length > 0 &&
      html`<span class="row">
      <${Icon} name="crown" /><${Name} name=${listed(winners)} /><${Worth} standing=${standings[0]} scored=${scored} />
    </span>`
    }
  </a>`;
}

const wantsItTwice = () =>
  confirmed(
    "This game is already here",
    "The history has a game with the same players, dice and scores. A second copy would count twice in the records.",
    "Import it again",
  );

function Import() {
  const chooser = useRef();
  async function importChosen({ target }) {
    const [file] = target.files;
    const orAgain = async (refusal) =>
      refusal.error === "duplicate"
        ? (await wantsItTwice()) && post("/history/records?again=true", file)
        : showRefusal(refusal);
    const answer = file && (await send("/history/records", file).catch(orAgain));
    target.value = "";
    if (!answer) return;
    tell("The game is imported.");
    go(`history/${answer.id}`);
  }
  return html`<${Button} kind="small" icon="upload" onClick=${() => chooser.current.click()}>Import a record<//>
    <input ref=${chooser} type="file" accept=".json,application/json" hidden onChange=${importChosen} />`;
}
