// Entering a game that was played on paper, and changing one.

import { viewOf } from "../lib/views.js";
import { noteUnanswered, Refusal, resend, send, unansweredAt, useFetched } from "../lib/api.js";
import { listed, today } from "../lib/format.js";
import { goInstead } from "../lib/route.js";
import { keepTyped, recallTyped, useTyped } from "../lib/typed.js";
import { html, range, useRef, useState } from "../lib/ui.js";
import { Button, Card, Loaded } from "../parts/basics.js";
import { ask, savedDespite } from "../parts/dialog.js";
import { digitsIn, Form } from "../parts/form.js";
import { GamePicker, HouseRules } from "../parts/game-choices.js";
import { Prizes, prizesOf } from "../parts/prizes.js";

const ROWS_AT_A_TIME = 4;

export function Paper({ path: [id] }) {
  const Shown = /^\d+$/.test(id) ? Saved : Totals;
  return html`
    <h1>A game on paper</h1>
    <${Loaded} fetched=${useFetched("/catalogue")}>${(kinds) => html`<${Shown} key=${id} kinds=${kinds} id=${id} />`}<//>
  `;
}

/** The form keeps to the game as it was opened, so that the station can refuse to save over a later change. */
function Saved({ kinds, id }) {
  const opened = useRef({});
  const fetched = useFetched(`/games/${id}?log=false`);
  if (!opened.current.data) opened.current = fetched;
  return html`<${Loaded} fetched=${opened.current}>${(saved) => html`<${Change} kinds=${kinds} saved=${saved} />`}<//>`;
}

const keyOf = (saved) => (saved ? `paper/${saved.id}/${saved.revision}` : "paper");

/** Changes that were left unsaved come back only if they are asked for. */
function Change({ kinds, saved }) {
  const keys = [keyOf(saved), `${keyOf(saved)}/choices`];
  const [asking, setAsking] = useState(() => keys.some(recallTyped));
  function discard() {
    for (const key of keys) keepTyped(key, undefined);
    setAsking(false);
  }
  if (!asking) return html`<${Totals} kinds=${kinds} saved=${saved} />`;
  return html`<${Card} title="Changes that were not saved">
    <p>You began to change this game, and left without saving.</p>
    <div class="row even">
      <${Button} onClick=${() => setAsking(false)}>Go on with those changes<//>
      <${Button} kind="gold" onClick=${discard}>Start from the saved game<//>
    </div>
  <//>`;
}

/** What a saved game has that the form no longer asks for, as a sentence. */
function lostFrom({ game, standings }, asked) {
  const had = Object.entries({ score: { title: "Scores" }, ...viewOf(game).counts });
  const lost = had.filter(([count]) => !asked.includes(count) && standings.some((row) => row[count] > 0));
  return lost.length > 0 && `This drops the game's ${listed(lost.map(([, { title }]) => title))}.`;
}

function readRow(fields, row, counts) {
  const typed = (key) => fields.get(`row${row}.${key}`)?.trim() ?? "";
  if (!["name", "score", ...counts].some(typed)) return [];
  if (!typed("name")) throw new Refusal(`Line ${row} needs a name.`, `row${row}.name`);
  const score = digitsIn(fields, `row${row}.score`);
  const others = Object.fromEntries(
    counts.map((count) => [count, Number(digitsIn(fields, `row${row}.${count}`))]),
  );
  return [{ row, player: { name: typed("name"), score, ...others } }];
}

const isSameGame = () =>
  ask(
    "Is this the same game?",
    (answer) => html`<p>The station did not answer when you last saved, so it may have the game already.</p>
      <div class="row even">
        <${Button} onClick=${() => answer(false)}>It is another game<//>
        <${Button} kind="gold" onClick=${() => answer(true)}>It is the same game<//>
      </div>`,
  );

/**
 * Resolves to the game's id, or to null if the host thinks better of it.
 * An earlier try that got no answer may have been saved. So it is finished first, and then changed into this one.
 */
async function store(paper, saved) {
  const path = saved ? `/history/paper/${saved.id}?revision=${saved.revision}` : "/history/paper";
  const isEdited = unansweredAt(path) && unansweredAt(path).payload !== JSON.stringify(paper);
  const isSame = isEdited && (Boolean(saved) || (await isSameGame()));
  if (isSame === null) return null;
  const earlier = isSame && (await resend(path));
  if (!earlier) return (await send(path, paper)).id ?? saved.id;
  const id = await store(paper, { id: earlier.id ?? saved.id, revision: (saved?.revision ?? 0) + 1 });
  noteUnanswered(path, undefined);
  return id;
}

/** `saved` is the game from the history, if one is being changed. */
function Totals({ kinds, saved }) {
  const key = keyOf(saved);
  const { standings = [], ...usual } = saved?.result ?? { game: kinds[0].game, rules: {} };
  const [choices, choose] = useTyped(`${key}/choices`, {
    game: usual.game,
    rules: usual.rules,
    prizes: usual.prizes,
    rows: Math.max(ROWS_AT_A_TIME, standings.length),
  });
  const { game, rules, prizes, rows } = choices;
  const kind = kinds.find((each) => each.game === game);
  const awards = kind.awards.filter(({ award }) => award in prizesOf(kind, choices));
  const counts = Object.entries(viewOf(game).counts).filter(
    ([name, { forPrize }]) => !forPrize || awards.some(({ count }) => count === name),
  );
  const scored = viewOf(game).scored(rules);
  const day = saved?.started.slice(0, 10) ?? today();

  async function save(fields) {
    const asked = counts.map(([name]) => name);
    const filled = range(1, rows).flatMap((row) => readRow(fields, row, asked));
    const doubts = filled.map(({ player }) => viewOf(game).doubtAboutTotals(player, rules));
    const lost = saved && lostFrom(saved.result, scored ? ["score", ...asked] : asked);
    if (!(await savedDespite([...doubts, lost]))) return false;
    const named = awards.map(({ award }) => [award, fields.get(`awarded.${award}`)?.trim()]);
    const awarded = Object.fromEntries(named.filter(([, name]) => name));
    const started = saved && fields.get("started") === day ? null : fields.get("started");
    const paper = { game, rules, prizes, awarded, started, scores: filled.map(({ player }) => player) };
    const id = await store(paper, saved).catch((refusal) => {
      refusal.field &&= refusal.field.replace(/scores\.(\d+)/, (_, at) => `row${filled[at].row}`);
      throw refusal;
    });
    if (!id) return false;
    keepTyped(`${key}/choices`, undefined);
    goInstead(`history/${id}`);
    return true;
  }

  return html`
    <${GamePicker} kinds=${kinds.filter(({ max_players }) => max_players > 0)} value=${game} onChange=${(next) => next !== game && choose({ rows, game: next, rules: {} })} />
    <${Card} title="Final totals">
      <${Form} class="stack" keep=${key} onSubmit=${save}>
        <label class="row">Played on <input name="started" type="date" required defaultValue=${day} max=${day > today() ? day : today()} /></label>
        <div class="entries" style=${{ "--fields": counts.length + scored }}>
          <small>Name</small>${scored && html`<small>Score</small>`}${counts.map(([, { title, short = title }]) => html`<small>${short}</small>`)}
          ${range(1, rows).map((row) => html`<${Row} row=${row} scored=${scored} counts=${counts} standing=${standings[row - 1]} />`)}
        </div>
        <${Awarded} awards=${awards} scored=${scored} given=${usual.awards} />
        <${Button} icon="plus" disabled=${rows >= kind.max_players} onClick=${() => choose({ ...choices, rows: rows + ROWS_AT_A_TIME })}>More players<//>
        <details data-checked>
          <summary>House rules</summary>
          <div class="stack"><${HouseRules} kind=${kind} rules=${rules} onChange=${(next) => choose({ ...choices, rules: next })} /></div>
        </details>
        <${Prizes} kind=${kind} choices=${choices} onChange=${(next) => choose({ ...choices, prizes: next })} />
        <button class="button gold">${saved ? "Save the changes" : "Save the game"}</button>
      <//>
    <//>
  `;
}

/** Totals tell no order, and may leave a tie. */
function Awarded({ awards, scored, given = [] }) {
  const named = (award) =>
    given.find((each) => each.award === award && each.names.length < each.among.length)?.names[0];
  const field = ({ award, title }) =>
    html`<label key=${award} class="row">${title} <input name="awarded.${award}" maxlength="40" placeholder="Who?" defaultValue=${named(award)} /></label>`;
  const untold = awards.filter(({ by_order, count }) => by_order || (count === "score" && !scored));
  const others = awards.filter((each) => !untold.includes(each));
  return html`${untold.map(field)}
    ${others.length > 0 && html`<details data-checked><summary>Winners of roll-offs</summary><div class="stack">${others.map(field)}</div></details>`}`;
}

const Row = ({ row, scored, counts, standing }) => html`
  <input name="row${row}.name" aria-label="Name ${row}" maxlength="40" defaultValue=${standing?.name} />
  ${scored && html`<input name="row${row}.score" aria-label="Score ${row}" inputmode="numeric" placeholder="0" defaultValue=${standing?.score} />`}
  ${counts.map(
    ([
      count,
      { title },
    ]) => html`<input key=${count} name="row${row}.${count}" aria-label="${title} ${row}" inputmode="numeric" placeholder="0"
      defaultValue=${(standing && standing[count]) || ""} />`,
  )}
`;
