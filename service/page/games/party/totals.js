import { html } from "../../lib/ui.js";
import { Name } from "../../parts/basics.js";
import { Form } from "../../parts/form.js";

/** Each player's points and Buncos in a round. If `filled`, it starts from those in `seats`. */
export function TotalsForm({ seats, filled, keep, action, onSubmit }) {
  const read = (fields) =>
    seats.map(({ name }, at) => ({
      name,
      points: Number(fields.get(`${at}.points`)),
      buncos: Number(fields.get(`${at}.buncos`)),
    }));
  return html`<${Form} class="stack" keep=${keep} onSubmit=${(fields) => onSubmit(read(fields))}>
    <div class="entries" style=${{ "--fields": 2 }}>
      <span /><small>Points</small><small>Buncos</small>
      ${seats.map(
        ({ name, points, buncos }, at) => html`<${Name} name=${name} />
          <input name="${at}.points" aria-label="Points of ${name}" type="number" inputmode="numeric" min="0" max="999" required
            defaultValue=${filled ? points : ""} />
          <input name="${at}.buncos" aria-label="Buncos of ${name}" type="number" inputmode="numeric" min="0" max="99" placeholder="0"
            defaultValue=${buncos || ""} />`,
      )}
    </div>
    <button class="button gold">${action}</button>
  <//>`;
}
