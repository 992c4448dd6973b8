// Farkle's table view.

import { classes, html } from "../../lib/ui.js";
import { counted, figure, ordinal } from "../../lib/format.js";
import { LastRoll, Turn } from "../../parts/arena.js";
import { Pot, seatOf } from "../../parts/banking.js";
import { PlayerChip } from "../../parts/basics.js";
import { Board, PlayerRow } from "../../parts/board.js";
import { Dice } from "../../parts/dice.js";
import { Choices, Goal, mayBank, mustOpen, scoringFaces } from "./turn.js";

const ROOMY = 9;

function note(game, { name, left }, seat) {
  if (left) return "Left the game";
  if (seat.pressed && name === game.tables[0].turn) return "BANK pressed…";
  if (game.farkle.last_turns) return seat.playing ? "One turn left" : "Finished";
  const farkles = game.rules.three_farkles > 0 && game.farkle.farkles_in_a_row[name];
  if (farkles > 0) return `${counted(farkles, "farkle")} of 3`;
  return mustOpen(game, name) && "Not open yet";
}

function Row({ game, standing }) {
  const { name, rank } = standing;
  const seat = seatOf(game, name);
  const climbs = seat && mayBank(game, seat) && seat.rank_if_banked < rank;
  return html`<${PlayerRow} standing=${standing} look=${name === game.tables[0].turn ? "turn" : seat?.playing ? "in" : "out"}
    chip=${html`<${PlayerChip} game=${game} name=${name} />`} note=${!climbs && note(game, standing, seat)}
    aside=${climbs && html`<mark>Bank for ${ordinal(seat.rank_if_banked)}</mark>`} />`;
}

/** After a BANK the dice are the next player's, so none are shown. A farkle stays in view. */
function Roll({ game }) {
  const [{ last_roll: line }] = game.tables;
  if (game.farkle.choices.length > 0) {
    const caption = `${line.call === "hot_dice" ? "has hot dice! " : ""}+${figure(line.points)}`;
    return html`<${LastRoll} game=${game} line=${line} target=${scoringFaces(game)} caption=${caption} />`;
  }
  return html`<${LastRoll} game=${game} line=${line?.call === "farkle" && line} caption="farkled" />`;
}

const Kept = ({ kept, kept_points }) =>
  kept_points !== "0" &&
  html`<p class="kept">
    <span>Kept <b>${figure(kept_points)}</b></span>
    <span class="kept-dice">${kept.map((faces) => html`<${Dice} faces=${faces} />`)}</span>
  </p>`;

export function Stage({ game, cover, children }) {
  const rows = game.standings.map(
    (standing) => html`<${Row} key=${standing.name} game=${game} standing=${standing} />`,
  );
  return html`<div class=${classes("split farkle", rows.length > ROOMY && "crowded big-table")}>
    <div class=${classes("arena", cover && "covered")}>
      <${Goal} game=${game} />
      <div class="stake"><${Pot} label="At stake" value=${game.pot} /><${Kept} ...${game.farkle} /></div>
      ${cover || html`<${Roll} game=${game} /><${Choices} game=${game} />`}
      ${children}
      <${Turn} game=${game} name=${game.tables[0].turn} />
    </div>
    <${Board} label="Standings" rows=${rows} />
  </div>`;
}
