// Choosing a game and its house rules from the station's catalogue.

import { viewOf } from "../games/index.js";
import { html } from "../lib/ui.js";
import { Choice, Select } from "./basics.js";
import { Dice } from "./dice.js";

export const GamePicker = ({ kinds, value, onChange }) =>
  html`<div class="game-picker" role="group" aria-label="Game">
    ${kinds.map(({ game, title }) => {
      const { emblem, tagline } = viewOf(game);
      return html`<button type="button" aria-pressed=${game === value} onClick=${() => onChange(game)}>
        <span aria-hidden="true"><${Dice} faces=${emblem} seed=${title.length} /></span>
        <b>${title}</b><small> ${tagline}</small>
      </button>`;
    })}
  </div>`;

export function ruleWords(game, value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return viewOf(game).choiceWords[value] ?? String(value);
}

export const HouseRules = ({ kind, rules, onChange }) =>
  kind.rules.map(({ name, label, choices, default: usual }) => {
    const value = rules[name] ?? usual;
    const choose = (choice) => onChange({ ...rules, [name]: choice });
    const options = (values) => values.map((choice) => [choice, ruleWords(kind.game, choice)]);
    const first = viewOf(kind.game).usualChoices[name];
    return html`<${Choice} key=${name} label=${label} options=${options(first ?? choices)} value=${value} onChange=${choose}>
      ${first && html`<${Select} label="${label}: any number" options=${options(choices)} value=${value} onChange=${choose} />`}
    <//>`;
  });
