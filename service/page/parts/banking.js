// What games with a pot and a BANK button share.

import { inRound } from "../lib/api.js";
import { cameUnderFinger } from "../lib/taps.js";
import { classes, html, useState } from "../lib/ui.js";
import { Figure } from "./basics.js";
import { PhotoFinish } from "./rulings.js";
import { Me, OwnSeats, SeatPicker } from "./seats.js";
import { OwnOffer } from "./turn.js";

export const seatOf = (game, name) => game.tables[0].seats.find((seat) => seat.name === name);
export const bankFor = (game, player) => inRound(game, "bank", { player });

export const Pot = ({ value, label = "Pot" }) =>
  html`<h1 class="pot"><small>${label} </small><${Figure} key=${value} value=${value} /></h1>`;

/**
 * A player's phone: one big button, or one for each seat that it holds. `Summary` gets `{ game, own }`.
 * `button(seat)` gives `{ ready, note, more, bankLate }`. With `bankLate`, a press that comes too late is still sent.
 */
export function BankingPhone({ state, game, you, Summary, button }) {
  const seats = you.players.map((name) => seatOf(game, name)).filter(Boolean);
  if (!seats.length) return html`<${SeatPicker} state=${state} button="BANK" />`;
  const own = seats.map(({ name }) => name);
  const several = seats.length > 1;
  return html`<div class="seat-phone">
    ${!several && html`<${Me} game=${game} name=${own[0]} />`}
    <${Summary} game=${game} own=${own} />
    <div class=${classes("bank-buttons", several && "several")}>
      ${seats.map((seat) => html`<${BankButton} key=${seat.name} game=${game} seat=${seat} named=${several} ...${button(seat)} />`)}
    </div>
    <${PhotoFinish} lines=${game.photo_finish.filter(({ player }) => own.includes(player))} />
    <${OwnSeats} state=${state} own=${own} another="Bank for someone else too" />
    <${OwnOffer} game=${game} table=${game.tables[0]} own=${own} />
  </div>`;
}

function BankButton({ game, seat, named, ready, note, more, bankLate }) {
  const [sending, setSending] = useState(false);
  async function bank() {
    if (sending || !(ready || bankLate)) return;
    navigator.vibrate?.(60);
    setSending(true);
    await (bankLate || bankFor)(game, seat.name);
    setSending(false);
  }
  const land = (finger) => finger.button === 0 && !cameUnderFinger(finger.currentTarget, finger) && bank();
  // A finger banks as it lands, not as it lifts. Keys and screen readers click with a `detail` of 0.
  return html`<button type="button" class=${classes("bank-button", seat.banked && "banked")} aria-disabled=${!ready || Boolean(bankLate) || sending}
    data-control="BANK" onPointerDown=${land} onClick=${({ detail }) => detail === 0 && bank()}>
    ${named && html`<${Me} game=${game} name=${seat.name} />`}
    <b>${seat.banked ? "Banked" : "BANK"}</b>
    <small>${sending && !seat.banked ? "Sending…" : note}</small>
    ${more}
  </button>`;
}
