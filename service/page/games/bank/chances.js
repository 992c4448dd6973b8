// Winning chances: beside each player during the game, and as a chart after it. See docs/chances.md.

import { useFetched } from "../../lib/api.js";
import { classes, html } from "../../lib/ui.js";
import { figure } from "../../lib/format.js";
import { Card, Name } from "../../parts/basics.js";
import { LineChart } from "../../parts/chart.js";

/** A simulation proves no certainty. */
function percent(chance) {
  const whole = Math.round(100 * chance);
  return whole < 1 ? "<1%" : whole > 99 ? ">99%" : `${whole}%`;
}

/** Gives a function from a name to that player's chances, which are marked `old` until those of the latest move come. */
export function useChances({ id, round, rounds, rules, phase, bank, standings, tables }, wanted = true) {
  const position = JSON.stringify([
    id,
    round,
    rounds,
    bank,
    standings,
    tables[0].seats.map((seat) => seat.playing),
  ]);
  const { data = [], old } = useFetched(
    wanted && rules.show_chances && phase !== "finished" && "/chances",
    position,
  );
  return (name) => {
    const found = data.find((player) => player.name === name);
    return found && { ...found, old };
  };
}

export function Chances({ chance, if_bank, if_stay, old }) {
  const option = (word, own, other) =>
    html`<span class=${Math.round(100 * own) > Math.round(100 * other) && "better"}>${word} <b>${percent(own)}</b></span>`;
  return html`<span class=${classes("chances", old && "old")}>
    ${
      if_bank === null
        ? html`<span class="alone"><b>${percent(chance)}</b> to win</span>`
        : [option("Bank", if_bank, if_stay), " ", option("Stay", if_stay, if_bank)]
    }
  </span>`;
}

function Course({ players, deciding_bank: bank, legend, colourOf }) {
  const lines = players.map(({ name, chances }) => ({
    name,
    seat: colourOf(name),
    points: chances.map((chance, round) => [round, chance]),
  }));
  const over = bank.round === players[0].chances.length - 1;
  const outcome = over
    ? bank.chance_without < 1 && " won the game"
    : ` made their chance ${percent(bank.chance)} instead of ${percent(bank.chance_without)}`;
  return html`
    <${LineChart} label="Each player's chance of winning after each round" lines=${lines} levels=${["0%", "50%", "100%"]}
      mark=${[bank.round, bank.chance]} chips=${1} legend=${legend} />
    <p class="deciding">
      <b>The BANK that decided it: </b><${Name} name=${bank.player} />'s ${figure(bank.points)} in round ${bank.round}${outcome}.
    </p>
  `;
}

/** A correction after the game may change its course and not its end, so `version` asks again. */
export function Afterword({ id, version, colourOf, onPodium }) {
  const { data } = useFetched(`/games/${id}/chances`, version);
  if (onPodium)
    return html`<div class="afterword">${data && html`<${Course} ...${data} colourOf=${colourOf} />`}</div>`;
  return (
    data && html`<${Card} title="Chances of winning"><${Course} ...${data} colourOf=${colourOf} legend /><//>`
  );
}
