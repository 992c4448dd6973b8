// Gives shared code each game's view. games/index.js fills it, so that no shared file imports a game.

const views = new Map();
let defaults;

/** `own` has the members that each game replaces, by the game's name in the scorer. */
export function registerViews(defaultView, own) {
  defaults = defaultView;
  for (const [game, view] of Object.entries(own)) views.set(game, { ...defaults, ...view });
}

export const viewOf = (game) => views.get(game) ?? defaults;

/** Each as `[game, view]`. */
export const allViews = () => [...views];

/** Of a game that is open, or of its result. */
export const hasPlayers = ({ standings }) => standings.length > 0;
