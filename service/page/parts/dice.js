import { classes, html, range, useState } from "../lib/ui.js";
import { listed } from "../lib/format.js";
import { Button } from "./basics.js";

// The cells of a three-by-three grid that hold a pip.
const PIPS = { 1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi" };
const OUTCOMES = { none: "0", one: "1", two: "2", triple: "5", bunco: "★", wipeout: "✕" };

export const Die = ({ face, kind, tilt = 0 }) =>
  html`<span class=${classes("die", kind)} style=${{ "--tilt": `${tilt}deg` }}>
    ${[...PIPS[face]].map((cell) => html`<i style=${{ gridArea: cell }} />`)}
  </span>`;

/** With a `seed` the dice lie askew, each roll in its own way. Those showing `target` are gold. */
export function Dice({ faces, seed, target }) {
  const tilt = (at) => (seed === undefined ? 0 : ((seed * 7 + at * 11) % 19) - 9);
  return html`<span class="dice" role="img" aria-label=${listed(faces)}>
    ${faces.map((face, at) => html`<${Die} face=${face} tilt=${tilt(at)} kind=${face === target && "gold"} />`)}
  </span>`;
}

/** A roll from the log. One typed without its faces is a blank die with a number on it. */
export function Roll({ line, target, askew }) {
  if (line.faces)
    return html`<${Dice} faces=${line.faces} seed=${askew ? line.id : undefined} target=${target} />`;
  const mark = line.sum ?? OUTCOMES[line.outcome] ?? "×2";
  return html`<span class="dice" aria-hidden="true"><span class="die typed" data-mark=${mark} /></span>`;
}

/** A row of six faces for each die. */
export function FacePicker({ count, faces: given, action, onPick }) {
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
