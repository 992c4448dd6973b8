// Setting up: a game, its players and its house rules.

import { viewOf } from "../games/index.js";
import { play, useFetched } from "../lib/api.js";
import { goInstead } from "../lib/route.js";
import { html, isHandheld, useEffect, useRef, useState } from "../lib/ui.js";
import { Button, Card, Chip, Empty, Form, Link, Loaded, Name } from "../parts/basics.js";
import { CupChoice, readsDice } from "../parts/cup.js";
import { useDraft } from "../parts/draft.js";
import { GamePicker, HouseRules } from "../parts/game-choices.js";
import { SeatButtons } from "../parts/tray.js";
import { endGame } from "./host.js";

const NAMES_OFFERED = 24;

export function NewGame({ state }) {
  const catalogue = useFetched("/catalogue");
  const running = Boolean(state.game) && state.game.phase !== "finished";
  const wasRunning = useRef(running);
  // The station button can start the game too, so the screen follows the state and not its own button.
  useEffect(() => {
    if (running && !wasRunning.current) goInstead(isHandheld() ? "host" : "table");
    wasRunning.current = running;
  }, [running]);

  if (running) {
    return html`<${Empty} title="A game is on">
      <${Link} kind="gold" href="#host">Back to it<//>
      <${Button} onClick=${() => endGame(state.game)}>End it and set up another<//>
    <//>`;
  }
  return html`<${Loaded} fetched=${catalogue}>${(kinds) => html`<${SetUp} state=${state} kinds=${kinds} />`}<//>`;
}

function SetUp({ state, kinds }) {
  const [draft, change, sent] = useDraft(state.set_up);
  const [extras, setExtras] = useState({});
  const kind = kinds.find(({ game }) => game === draft.game) ?? kinds[0];
  const { SetUp: GameSetUp } = viewOf(kind.game);
  useEffect(() => {
    if (!state.set_up) change({});
  }, []);

  function chooseGame(game) {
    setExtras({});
    change({ game, rules: {} });
  }
  async function start() {
    await sent();
    await play({
      type: "start_game",
      game: draft.game,
      players: draft.players,
      rules: draft.rules,
      cup: draft.cup,
      ...extras,
    });
  }
  async function cancel() {
    await sent();
    if (await play({ type: "cancel_set_up" })) goInstead("table");
  }

  return html`
    <h1>New game</h1>
    <${GamePicker} kinds=${kinds} value=${kind.game} onChange=${(game) => game !== kind.game && chooseGame(game)} />
    <div class="columns">
      <${Players} state=${state} kind=${kind} players=${draft.players} onChange=${(players) => change({ players })} />
      <${GameSetUp} station=${state.station} draft=${draft} value=${extras} onChange=${setExtras} />
      ${readsDice(state.station) && html`<${Card} title="Cup play"><${CupChoice} cup=${draft.cup} onChange=${(cup) => change({ cup })} /><//>`}
      <${Card} title="House rules">
        <${HouseRules} kind=${kind} rules=${draft.rules} onChange=${(rules) => change({ rules })} />
      <//>
    </div>
    <div class="starter">
      <p role="status">${draft.problem}</p>
      <${Button} onClick=${cancel}>Cancel<//>
      <${Button} kind="gold" icon="play" disabled=${Boolean(draft.problem)} onClick=${start}>Start ${kind.title}<//>
    </div>
  `;
}

function Players({ state, kind, players, onChange }) {
  const games = useFetched("/games?limit=10").data ?? [];
  const isNew = (name) => !players.some((player) => player.name.toLowerCase() === name.toLowerCase());
  const add = (names) => onChange([...players, ...names.map((name) => ({ name, seat: null }))]);
  const known = [...new Set(games.flatMap(({ standings }) => standings.map(({ name }) => name)))].filter(
    isNew,
  );
  function addTyped(fields, form) {
    add(
      fields
        .get("names")
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean),
    );
    form.reset();
  }
  const { buttons } = state.station;
  return html`<${Card} title="Players: ${kind.min_players} to ${kind.max_players}">
    <${Form} class="row" onSubmit=${addTyped}>
      <input name="names" aria-label="Add players" placeholder="A name, or several with commas" enterkeyhint="enter" required />
      <button class="button gold">Add</button>
    <//>
    ${
      known.length > 0 &&
      html`<div class="row known" role="group" aria-label="Earlier players">
      ${known.slice(0, NAMES_OFFERED).map((name) => html`<${Button} key=${name} kind="small" icon="plus" onClick=${() => add([name])}><${Name} name=${name} /><//>`)}
    </div>`
    }
    <ol class="roster" aria-label="Playing order">
      ${players.map((_, at) => html`<${RosterLine} players=${players} at=${at} onChange=${onChange} />`)}
    </ol>
    ${buttons !== "none" && html`<p class="hint">Press the seat buttons in this order to claim them. Tap a chip to free its seat.</p>`}
    ${buttons === "virtual" && html`<details><summary>Virtual buttons</summary><div class="stack"><${SeatButtons} state=${state} /></div></details>`}
    ${players.length > 2 && html`<${Button} kind="small" icon="shuffle" onClick=${() => onChange(shuffled(players))}>Shuffle the order<//>`}
  <//>`;
}

function RosterLine({ players, at, onChange }) {
  const { name, seat } = players[at];
  const edit = (fields) =>
    onChange(players.map((player, place) => (place === at ? { ...player, ...fields } : player)));
  const others = players.filter((_, place) => place !== at);
  const moveUp = () => onChange([...others.slice(0, at - 1), players[at], ...others.slice(at - 1)]);
  const rename = ({ target }) =>
    target.value.trim() ? edit({ name: target.value.trim() }) : (target.value = name);
  // The field keeps its own text, or each new state would undo what is being typed.
  return html`<li class="row">
    <button type="button" class="claim" disabled=${seat === null} aria-label=${seat ? `Free seat ${seat} of ${name}` : `${name} has no seat yet`}
      onClick=${() => edit({ seat: null })}>${seat && html`<${Chip} seat=${seat} />`}</button>
    <input key=${name} aria-label="Player ${at + 1}" defaultValue=${name} maxlength="40" onChange=${rename} />
    <${Button} kind="plain" icon="up" label="Move ${name} up" disabled=${at === 0} onClick=${moveUp} />
    <${Button} kind="plain" icon="close" label="Remove ${name}" onClick=${() => onChange(others)} />
  </li>`;
}

const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item);
