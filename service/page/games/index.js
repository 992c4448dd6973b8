// One view for each game, by the game's name in the scorer. plain.js says what a view holds.

import { bank } from "./bank.js";
import { bunco } from "./bunco.js";
import { party } from "./party.js";
import { plain } from "./plain.js";

const VIEWS = new Map([
  ["bank", bank],
  ["bunco", bunco],
  ["bunco-party", party],
]);

export const viewOf = (game) => ({ ...plain, ...VIEWS.get(game) });
