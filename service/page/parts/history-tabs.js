import { html } from "../lib/ui.js";

const PAGES = { history: "Games", records: "Records", season: "Season", fairness: "Fairness" };

export const HistoryTabs = ({ current, title }) =>
  html`<div class="row spread unprinted">
    <h1>${title}</h1>
    <nav class="options" aria-label="History">
      ${Object.entries(PAGES).map(([name, label]) => html`<a href="#${name}" aria-current=${name === current ? "page" : null}>${label}</a>`)}
    </nav>
  </div>`;
