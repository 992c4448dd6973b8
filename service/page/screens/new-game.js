// Setting up: a game, its players and its house rules.

import { viewOf } from "../lib/views.js";
import { play, useFetched } from "../lib/api.js";
import { nameKey } from "../lib/name-list.js";
import { goInstead } from "../lib/route.js";
import { html, isHandheld, useEffect, useRef } from "../lib/ui.js";
import { Button, Card, Empty, Link, Loaded } from "../parts/basics.js";
import { CupChoice, readsDice } from "../parts/cup.js";
import { startGame, useDraft } from "../parts/draft.js";
import { GamePicker, HouseRules } from "../parts/game-choices.js";
import { GroupChoice, Guests, SaveRules, useStartedFrom } from "../parts/group-set-up.js";
import { addingTo, useNewNames } from "../parts/new-names.js";
import { Prizes } from "../parts/prizes.js";
import { Roster } from "../parts/roster.js";
import { endGame } from "./host.js";

export function NewGame({ state, path: [wanted] }) {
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
  return html`<${Loaded} fetched=${catalogue}>${(kinds) => html`<${SetUp} state=${state} kinds=${kinds} wanted=${Number(wanted)} />`}<//>`;
}

function SetUp({ state, kinds, wanted }) {
  const [draft, change, sent] = useDraft(state);
  const kind = kinds.find(({ game }) => game === draft.game) ?? kinds[0];
  const { SetUp: GameSetUp } = viewOf(kind.game);
  const groups = useFetched("/groups").data;
  const group = groups?.find(({ id }) => id === draft.group);
  const saved = useStartedFrom(group, draft);
  function setPlayers(players, [old, corrected = old] = []) {
    const marked = draft.substitutes.map((name) =>
      old && nameKey(name) === nameKey(old) ? corrected : name,
    );
    return change({
      players,
      substitutes: marked.filter((name) => players.some((player) => nameKey(player.name) === nameKey(name))),
    });
  }
  const most = Math.max(...kinds.map((each) => each.max_players));
  const newNames = useNewNames("names", addingTo(draft.players, most, setPlayers));
  const takesPlayers = kind.max_players > 0;
  const problem =
    draft.players.length || !takesPlayers
      ? draft.problem
      : `Add ${kind.min_players} to ${kind.max_players} players.`;
  const blocked = problem && !newNames.text.trim();

  async function start() {
    if (!takesPlayers || (await newNames.add())) await startGame(await sent());
  }
  async function cancel() {
    await sent();
    if (await play({ type: "cancel_set_up" })) goInstead("table");
  }

  return html`
    <div class="row spread">
      <h1>New game</h1>
      <${Link} kind="small bare" icon="people" href=${group ? `#groups/${group.id}` : "#groups"}>${group ? "Roster" : "Groups"}<//>
    </div>
    ${groups && html`<${GroupChoice} groups=${groups} group=${group} wanted=${wanted} draft=${draft} onChange=${change} />`}
    <${GamePicker} kinds=${kinds} value=${kind.game} onChange=${(game) => game !== kind.game && change({ game, rules: {}, prizes: null, ways: [] })} />
    <div class="columns">
      ${
        takesPlayers &&
        html`<${Roster} state=${state} kind=${kind} players=${draft.players} members=${group?.roster} newNames=${newNames} onChange=${setPlayers}>
        ${group && html`<${Guests} group=${group} draft=${draft} onChange=${change} />`}
      <//>`
      }
      <${GameSetUp} station=${state.station} draft=${draft} saved=${saved} onChange=${change} />
      ${readsDice(state.station) && html`<${Card} title="Cup play"><${CupChoice} cup=${draft.cup} onChange=${(cup) => change({ cup })} /><//>`}
      <${Card} title="House rules">
        <${HouseRules} kind=${kind} rules=${draft.rules} onChange=${(rules) => change({ rules })} />
        <${Prizes} kind=${kind} choices=${draft} onChange=${(prizes) => change({ prizes })} />
        ${group && html`<${SaveRules} group=${group} draft=${draft} />`}
      <//>
    </div>
    <div class="starter">
      <p role="status">${newNames.fault ?? (blocked && problem)}</p>
      <${Button} onClick=${cancel}>Cancel<//>
      <${Button} kind="gold" icon="play" disabled=${Boolean(blocked)} onClick=${start}>Start ${kind.title}<//>
    </div>
  `;
}
