// Asks for someone's new name. One that is somebody's already merges the two.

import { andRefetch, send, tell, useFetched } from "../lib/api.js";
import { counted } from "../lib/format.js";
import { html, useState } from "../lib/ui.js";
import { ask } from "./dialog.js";
import { Form } from "./form.js";

const keyOf = (name) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

export const askToRename = (old) =>
  ask(`Rename ${old}`, (answer) => html`<${NewName} old=${old} onDone=${answer} />`);

function NewName({ old, onDone }) {
  const others = useFetched("/history/names").data?.people.filter(({ name }) => keyOf(name) !== keyOf(old));
  const [typed, setTyped] = useState(old);
  const twin = others?.find(({ name }) => keyOf(name) === keyOf(typed));
  async function rename() {
    const done = await andRefetch(send("/history/renames", { old, new: twin?.name ?? typed }));
    onDone(true);
    tell(`${old} is now ${done.new}.`);
  }
  return html`<${Form} class="stack" onSubmit=${rename}>
    <input name="new" aria-label="New name" list="people" maxlength="40" required autofocus defaultValue=${old} onInput=${({ target }) => setTyped(target.value)} />
    <datalist id="people">${others?.map(({ name }) => html`<option value=${name} />`)}</datalist>
    <p class="hint" role="status">
      ${twin ? `${twin.name} is here already, with ${counted(twin.games, "game")}. The two become one person.` : "It changes in every game so far, and on every roster."}
      ${" You can undo it under Names."}
    </p>
    <button class="button gold" disabled=${!others || typed === old}>${twin ? "Merge them" : "Rename"}</button>
  <//>`;
}
