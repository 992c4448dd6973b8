// The Bunco party: many tables, one bell.

import { html } from "../lib/ui.js";
import { Card } from "../parts/basics.js";
import { buncoBasics, buncoMoment, ScoringRules, WinningRules, wipeoutMoment } from "./bunco-parts.js";
import { Phone } from "./party/phone.js";
import { People } from "./party/people.js";
import { Remote } from "./party/remote.js";
import { Stage } from "./party/stage.js";
import { tableOf } from "./party/table-card.js";
import { TotalsForm } from "./party/totals.js";
import { SetUp } from "./party/ways.js";

/** The tables cannot all be called: a screen follows its own table, or else the camera's. */
function concerns({ table, kind }, game, you) {
  const own =
    you.camera ??
    you.table ??
    tableOf(game, you.players[0])?.number ??
    game.tables.find(({ way }) => way === "camera")?.number ??
    1;
  return table === null || table === own || kind === "bunco" || kind === "bell";
}

const MOVEMENTS = {
  drop: "At the head table the winners stay, and the losers go to the last table. Elsewhere the winners move up one.",
  ladder:
    "Winners move up one table, and losers down one. The head table's winners and the last table's losers stay.",
  losers_stay: "Losers stay, and winners move up one table. The head table's winners go to the last table.",
};

const Rules = ({ rules, prizes }) => html`
  <p class="lead">${rules.team_size === 3 ? "Tables of six, in teams of three, and new teams" : "Tables of four, partners sitting opposite, and a new partner"} every round.</p>
  <${ScoringRules} rules=${rules} />
  <${Card} title="The bell">
    <p>Partners add their points. When a team at the head table reaches 21 the bell rings, and every table stops${rules.finish_turn_after_bell && " once the turn under way is over"}.</p>
    <p>Each table confirms its totals. A tied table holds a roll-off: one more turn each, until a team leads.</p>
  <//>
  <${Card} title="Changing tables">
    <p>${MOVEMENTS[rules.movement]}</p>
    <p>A ghost fills an empty place. Its partner rolls for it, and its points count for the team only.</p>
  <//>
  <${WinningRules} rules=${rules} prizes=${prizes} />
`;

export const party = {
  ...buncoBasics,
  tagline: "Many tables, new partners, one bell",
  emblem: [1, 2, 3],
  choiceWords: {
    ...buncoBasics.choiceWords,
    drop: "Head losers go last",
    ladder: "One up, one down",
    losers_stay: "Losers stay",
  },
  scored: (rules) => !rules.by_team,
  settledRules: (rules) =>
    rules.by_team && rules.rank_by !== "buncos" ? { ...rules, rank_by: "wins" } : rules,
  noteOnRules: ({ by_team, rank_by }) =>
    by_team &&
    `Tables keep a We/They count, or only say who won. Nobody has a score of their own, so the party ranks by ${rank_by === "buncos" ? "Buncos, then wins" : "wins, then Buncos"}.`,
  felt: (game) => (game?.phase === "bell" ? "red" : "blue"),
  lostByEnding: (game) =>
    game.phase === "bell"
      ? `Round ${game.round} counts, with the points that the station has for each table.`
      : buncoBasics.lostByEnding(game),
  linksTables: true,
  concerns,
  moments: {
    bunco: (call) => buncoMoment(call, true),
    wipeout: wipeoutMoment,
    bell: () => ({
      tone: "bell",
      seconds: 2.6,
      icon: "bell",
      word: "Bell!",
      detail: "Stop rolling",
      everywhere: true,
    }),
  },
  Stage,
  Remote,
  Phone,
  People,
  SetUp,
  TotalsForm,
  totalledKinds: ["totals", "confirm", "team_roll"],
  Rules,
};
