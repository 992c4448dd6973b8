// Choosing a game and its house rules from the station's catalogue.

import { allViews, viewOf } from "../lib/views.js";
import { play } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Button, Choice, Select } from "./basics.js";
import { Dice } from "./dice.js";

/** A button for each game that needs no setting up. */
export const OneTapGames = ({ kind }) =>
  allViews().map(
    ([game, { oneTap }]) =>
      oneTap &&
      html`<${Button} kind=${kind} icon="die" onClick=${() => play({ type: "start_game", game, players: [] })}>${oneTap}<//>`,
  );

export const GamePicker = ({ kinds, value, onChange }) =>
  html`<div class="game-picker" role="group" aria-label="Game">
    ${kinds.map(({ game, title }) => {
      const { emblem, tagline } = viewOf(game);
      return html`<button type="button" aria-pressed=${game === value} onClick=${() => onChange(game)}>
        <span aria-hidden="true" style=${{ "--count": emblem.length }}><${Dice} faces=${emblem} seed=${title.length} /></span>
        <b>${title}</b><small> ${tagline}</small>
      </button>`;
    })}
  </div>`;

export function ruleWords(game, value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return viewOf(game).choiceWords[value] ?? String(value);
}

export function HouseRules({ kind, rules, onChange }) {
  const { foldedRules, settledRules, noteOnRules } = viewOf(kind.game);
  const choose = (name, choice) => onChange(settledRules({ ...rules, [name]: choice }));
  const shown = (rule) =>
    html`<${HouseRule} key=${rule.name} game=${kind.game} rule=${rule} value=${rules[rule.name] ?? rule.default} onChange=${(choice) => choose(rule.name, choice)} />`;
  const folded = kind.rules.filter(({ name }) => foldedRules.includes(name));
  const changed = folded.filter((rule) => (rules[rule.name] ?? rule.default) !== rule.default).length;
  const note = noteOnRules(rules);
  return html`
    ${kind.rules.filter((rule) => !folded.includes(rule)).map(shown)}
    ${note && html`<p class="callout">${note}</p>`}
    ${
      folded.length > 0 &&
      html`<details>
      <summary>Club rules${changed > 0 && `: ${changed} in use`}</summary>
      <div class="stack">${folded.map(shown)}</div>
    </details>`
    }
  `;
}

function HouseRule({ game, rule: { name, label, choices }, value, onChange }) {
  const options = (values) => values.map((choice) => [choice, ruleWords(game, choice)]);
  const first = viewOf(game).usualChoices[name];
  return html`<${Choice} label=${label} options=${options(first ?? choices)} value=${value} onChange=${onChange}>
    ${first && html`<${Select} label="${label}: any number" options=${options(choices)} value=${value} onChange=${onChange} />`}
  <//>`;
}
