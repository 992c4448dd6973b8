// Choosing how each table scores.

import { html, range, useLayoutEffect } from "../../lib/ui.js";
import { Card, Choice } from "../../parts/basics.js";
import { tableName, waysOf } from "./table-card.js";

const MOST_TABLES = 50;
const LISTED_OPENLY = 6;

export function wayOptions(station, rules, table, present) {
  const possible = { camera: station.camera !== "none", linked: station.link.tables.includes(table) };
  return Object.entries(waysOf(rules))
    .filter(([way]) => way === present || (possible[way] ?? true))
    .map(([way, { label }]) => [way, label]);
}

/** There is one camera, so giving it to a table takes it from another. */
export function SetUp({ station, draft, saved, onChange }) {
  const count = Math.min(MOST_TABLES, Math.ceil(draft.players.length / (2 * (draft.rules.team_size ?? 2))));
  const unlinked = (at) => (at === 0 && station.camera !== "none" ? "camera" : "phone");
  const usual = (at) => (station.link.tables.includes(at + 1) ? "linked" : unlinked(at));
  // Tables come one by one as players are picked, and each gets the way that its group saved.
  const asSaved = (at) =>
    saved?.ways[at] === "camera" && draft.ways.includes("camera") ? null : saved?.ways[at];
  const ways = range(0, count - 1).map((at) => draft.ways[at] ?? asSaved(at) ?? usual(at));
  const choose = (table, way) =>
    onChange({
      ways: ways.map((old, at) =>
        at === table ? way : old === "camera" && way === "camera" ? "phone" : old,
      ),
    });
  useLayoutEffect(() => {
    if (count && draft.ways.length !== count) onChange({ ways });
  }, [count]);
  const each = ways.map(
    (way, at) =>
      html`<${Choice} label=${tableName(at + 1)} value=${way} options=${wayOptions(station, draft.rules, at + 1)} onChange=${(next) => choose(at, next)} />`,
  );
  return (
    count > 0 &&
    html`<${Card} title="How each table scores">
    ${
      count <= LISTED_OPENLY
        ? each
        : html`<${AllByHand} rules=${draft.rules} ways=${ways} onChange=${onChange} />
      <details><summary>Table by table</summary><div class="stack">${each}</div></details>`
    }
  <//>`
  );
}

function AllByHand({ rules, ways, onChange }) {
  const byHand = ["phone", "paper"];
  const used = byHand.filter((way) => ways.includes(way));
  return html`<${Choice} label="Every table with no camera" value=${used.length === 1 && used[0]} options=${byHand.map((way) => [way, waysOf(rules)[way].label])}
    onChange=${(next) => onChange({ ways: ways.map((way) => (byHand.includes(way) ? next : way)) })} />`;
}
