// Awards: showing them, reading them out, and settling those that are tied or in doubt.

import { viewOf } from "../lib/views.js";
import { inGame } from "../lib/api.js";
import { classes, html, Shared, useShared } from "../lib/ui.js";
import { counted, listed, titled } from "../lib/format.js";
import { Button, Name } from "./basics.js";
import { ask } from "./dialog.js";
import { Icon } from "./icon.js";

const NAMES_READ_OUT = 4;
const NAMES_IN_A_COLUMN = 12;

/** The awards that wait to be read out on this screen, which keeps their winners to itself until then. */
export const unread = new Shared([]);

const lookOf = (game, award) =>
  viewOf(game).awards[award] ?? { title: titled(award), icon: "star", unit: ["time"] };

function sharers(names, most) {
  if (names.length <= most) return listed(names) || "Not known";
  return listed([...names.slice(0, most - 1), `${names.length - most + 1} more`]);
}

/** An award without a unit is for the first or the latest, and its value is a round. */
function merit({ names, value, among }, { unit }) {
  if (!names.length) return "The host says who";
  if (value === "0") return "";
  if (!unit) return `In round ${value}`;
  return counted(value, ...unit) + (names.length < among.length ? ", by roll-off" : "");
}

export function Awards({ game, awards, mostNames = Infinity }) {
  const secret = useShared(unread);
  return (
    awards.length > 0 &&
    html`<ul class=${classes("awards", awards.length > 4 && "many")} aria-label="Awards">
    ${awards.map((each) => {
      const look = lookOf(game, each.award);
      const who = sharers(each.names, mostNames);
      const crowded = Math.min(each.names.length, mostNames) > NAMES_IN_A_COLUMN;
      return html`<li class=${classes(secret.includes(each.award) && "unread", crowded && "crowded")}>
        <h2><${Icon} name=${look.icon} />${look.title}</h2>
        <p style=${{ "--length": who.length }}>${who}</p>
        <small>${merit(each, look)}${each.prize && html`<bdi class="prize">${each.prize}</bdi>`}</small>
      </li>`;
    })}
  </ul>`
  );
}

export function awardMoment({ award }, game) {
  const given = game?.awards.find((each) => each.award === award);
  if (!given) return null;
  const look = lookOf(game.game, award);
  const who = sharers(given.names, NAMES_READ_OUT);
  const more = [merit(given, look), given.prize].filter(Boolean).join(" · ");
  return {
    tone: "award",
    seconds: 5,
    icon: look.icon,
    word: look.title,
    detail: html`<bdi style=${{ "--length": who.length }}>${who}</bdi><small>${more}</small>`,
  };
}

export async function giveAward(game, { award, among, value }) {
  const { title, unit } = lookOf(game.game, award);
  const tied = unit && value !== "0";
  const player = await ask(
    title,
    (
      answer,
    ) => html`<p>${tied ? "Those who are tied each take a turn. Who won the roll-off?" : "The scores do not tell. Who has it?"}</p>
      <div class="people-grid">
        ${among.map((name) => html`<${Button} kind="person" onClick=${() => answer(name)}><${Name} name=${name} /><//>`)}
      </div>`,
  );
  if (player) await inGame(game, "give_award", { award, player });
}

export function SettleAwards({ game }) {
  const open = game.awards.filter(({ among }) => among.length);
  if (!open.length) return null;
  const list = (answer) =>
    html`<p>A tied award is shared, unless you settle it by a roll-off.</p>
      ${open.map((each) => html`<${Button} onClick=${() => answer(each)}>${lookOf(game.game, each.award).title}: ${sharers(each.names, NAMES_READ_OUT)}<//>`)}`;
  async function settle() {
    const chosen = open.length > 1 ? await ask("Which award?", list) : open[0];
    if (chosen) await giveAward(game, chosen);
  }
  return html`<${Button} kind=${open.some(({ names }) => !names.length) && "red"} icon="trophy" onClick=${settle}>Settle awards<//>`;
}
