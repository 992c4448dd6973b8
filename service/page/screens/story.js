// The story of a game, as a picture to keep.

import { useFetched } from "../lib/api.js";
import { drawStory, headline } from "../lib/story-picture.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { some } from "../lib/format.js";
import { Empty, Link, Loaded } from "../parts/basics.js";

export function Story({ path: [id] }) {
  const results = html`<${Link} icon="list" href="#history/${id}">Results<//>`;
  return html`<${Loaded} fetched=${useFetched(`/games/${Number(id)}/story`)}>
    ${(story) =>
      story.highlights.length
        ? html`<${Picture} id=${id} story=${story}>${results}<//>`
        : html`<${Empty} title="No story to tell"><p>Too few of this game's moves are known.</p>${results}<//>`}
  <//>`;
}

function Picture({ id, story, children }) {
  const [url, setUrl] = useState(null);
  useEffect(() => {
    const drawn = drawStory(story).then(URL.createObjectURL);
    drawn.then(setUrl);
    return () => drawn.then(URL.revokeObjectURL);
  }, [JSON.stringify(story)]);
  const told = story.highlights.map(
    ({ title, figure, players, text }) =>
      `${title}: ${[figure, some(players), text].filter(Boolean).join(". ")}`,
  );
  return html`<div class="stack narrow story-picture">
    <h1 class="unseen">The story of the game</h1>
    ${url && html`<img src=${url} alt=${[headline(story), ...told].join(" ")} />`}
    <div class="row even">
      ${url && html`<${Link} kind="gold" icon="download" href=${url} download="dicestation-story-${id}.png">Save the picture<//>`}
      ${children}
    </div>
    <p class="hint">On a phone, you can also hold a finger on the picture to save or share it.</p>
  </div>`;
}
