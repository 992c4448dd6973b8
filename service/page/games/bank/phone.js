// A player's phone in Bank.

import { html } from "../../lib/ui.js";
import { figure, ordinal } from "../../lib/format.js";
import { BankingPhone } from "../../parts/banking.js";
import { Chances, useChances } from "./chances.js";
import { bankLate, mayBank, Summary, wasBeaten } from "./parts.js";

export function Phone({ state, game, you }) {
  const chancesOf = useChances(game, you.players.length > 0);
  function button(seat) {
    const chances = chancesOf(seat.name);
    return {
      ready: mayBank(game, seat),
      bankLate: wasBeaten(game, seat.name) && bankLate,
      note: buttonNote(game, seat),
      more:
        game.rules.show_chances &&
        html`<small class="odds">${chances && html`<${Chances} ...${chances} />`}</small>`,
    };
  }
  return html`<${BankingPhone} state=${state} game=${game} you=${you} Summary=${Summary} button=${button} />`;
}

function buttonNote(game, seat) {
  if (game.phase === "finished") return "The game is over";
  if (seat.banked) return `+${figure(seat.points)}`;
  if (seat.pressed) return "Pressed: waiting for the dice";
  if (!seat.playing) return `You join next round${seat.seat ? `, at seat ${seat.seat}` : ""}`;
  if (game.paused) return "Paused";
  if (game.bank.can_bank) return `to be ${ordinal(seat.rank_if_banked)} with ${figure(seat.score_if_banked)}`;
  return game.bank.pot === "0" ? "The pot is empty" : "After the safe rolls";
}
