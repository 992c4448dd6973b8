import { classes, html, range, useState } from "../lib/ui.js";
import { listed } from "../lib/format.js";
import { Button } from "./basics.js";

// The cells of a three-by-three grid that hold a pip.
const PIPS = { 1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi" };
const OUTCOMES = { none: "0", one: "1", two: "2", triple: "5", bunco: "★", wipeout: "✕" };
const MOST_ROWS = 3;
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const Die = ({ face, kind, tilt = 0 }) =>
  html`<span class=${classes("die", kind)} style=${{ "--tilt": `${tilt}deg` }}>
    ${[...PIPS[face]].map((cell) => html`<i style=${{ gridArea: cell }} />`)}
  </span>`;

/** With a `seed` the dice lie askew, each roll in its own way. Those showing `target`, a face or a list, are gold. */
export function Dice({ faces, seed, target }) {
  const tilt = (at) => (seed === undefined ? 0 : ((seed * 7 + at * 11) % 19) - 9);
  return html`<span class="dice" role="img" aria-label=${listed(faces)}>
    ${faces.map((face, at) => html`<${Die} face=${face} tilt=${tilt(at)} kind=${[target].flat().includes(face) && "gold"} />`)}
  </span>`;
}

/** A roll from the log. One typed without its faces is a blank die with a number on it. */
export function Roll({ line, target, askew }) {
  if (line.faces)
    return html`<${Dice} faces=${line.faces} seed=${askew ? line.id : undefined} target=${target} />`;
  const mark = line.sum ?? OUTCOMES[line.outcome] ?? "×2";
  return html`<span class="dice" aria-hidden="true"><span class="die typed" data-mark=${mark} /></span>`;
}

/** `count` is the number of dice, or a list of the numbers that there may be. */
export function FacePicker({ count, ...more }) {
  return !Array.isArray(count) && count <= MOST_ROWS
    ? html`<${RowForEachDie} count=${count} ...${more} />`
    : html`<${DieByDie} counts=${[count].flat()} ...${more} />`;
}

/** A tap on a face adds a die, and a tap on a die takes it away. */
function DieByDie({ counts, faces: given, action, onPick }) {
  const most = Math.max(...counts);
  const [faces, setFaces] = useState((given ?? []).slice(0, most));
  const picked = (face, at) =>
    html`<button type="button" aria-label="Take away the ${face}" onClick=${() => setFaces(faces.filter((_, other) => other !== at))}>
      <${Die} face=${face} kind="gold" />
    </button>`;
  return html`<div class="stack">
    <div class="faces picked" role="group" aria-label="The roll">
      ${faces.map(picked)}${range(faces.length + 1, most).map(() => html`<span><${Die} face=${1} kind="blank" /></span>`)}
    </div>
    <p class="hint">Tap the face of each die${counts.length < 6 && `: ${EITHER.format(counts.map(String))} in all`}.</p>
    <div class="faces" role="group" aria-label="Add a die">
      ${range(1, 6).map(
        (face) =>
          html`<button type="button" aria-label=${face} disabled=${faces.length >= most} onClick=${() => setFaces([...faces, face])}><${Die} face=${face} /></button>`,
      )}
    </div>
    <${Button} kind="gold" disabled=${!counts.includes(faces.length)} onClick=${() => onPick({ faces })}>${action}<//>
  </div>`;
}

function RowForEachDie({ count, faces: given, action, onPick }) {
  const [faces, setFaces] = useState(range(0, count - 1).map((die) => given?.[die] ?? null));
  const pick = (die, face) => setFaces(faces.map((old, at) => (at === die ? face : old)));
  return html`<div class="stack">
    ${faces.map(
      (picked, die) => html`<div class="faces" role="group" aria-label="Die ${die + 1}">
        ${range(1, 6).map(
          (
            face,
          ) => html`<button type="button" aria-label=${face} aria-pressed=${face === picked} onClick=${() => pick(die, face)}>
            <${Die} face=${face} kind=${face === picked && "gold"} />
          </button>`,
        )}
      </div>`,
    )}
    <${Button} kind="gold" disabled=${faces.includes(null)} onClick=${() => onPick({ faces })}>${action}<//>
  </div>`;
}
