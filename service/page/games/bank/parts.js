// What Bank's screens share: the safe rolls, and who may bank.

import { inRound } from "../../lib/api.js";
import { html, range } from "../../lib/ui.js";
import { counted } from "../../lib/format.js";
import { Pot } from "../../parts/banking.js";
import { Roll } from "../../parts/dice.js";
import { Icon } from "../../parts/icon.js";
import { WhoseRoll } from "../../parts/turn.js";

export const mayBank = (game, seat) => game.bank.can_bank && !game.paused && seat.playing && !seat.pressed;

export const wasBeaten = ({ tables: [{ last_roll }], previous_round }, name) =>
  last_roll?.call === "bust" &&
  previous_round?.round === last_roll.round &&
  previous_round.points[name] === "0";

/** It names the round that the 7 ended, so that it cannot count in the next. */
export const bankLate = (game, player) => inRound(game, "bank", { player, round: game.previous_round.round });

export function Risk({ game }) {
  const { danger, safe_rolls_left } = game.bank;
  if (danger) return html`<p class="risk danger"><${Icon} name="warning" />Danger! A 7 ends the round</p>`;
  return html`<p class="risk">
    ${range(1, game.rules.safe_rolls).map((roll) => html`<span class=${roll > safe_rolls_left && "spent"}><${Icon} name="shield" /></span>`)}
    ${counted(safe_rolls_left, "safe roll")} left
  </p>`;
}

export function Summary({ game, own }) {
  const [table] = game.tables;
  const { last_roll } = table;
  return html`<div class="summary">
    <${Risk} game=${game} />
    <${Pot} value=${game.bank.pot} />
    <${WhoseRoll} game=${game} table=${table} own=${own}>
      ${last_roll && html`<${Roll} key=${last_roll.id} line=${last_roll} askew />`}
    <//>
  </div>`;
}
