// One view for each game, by the game's name in the scorer. default.js says what a view holds.

import { registerViews } from "../lib/views.js";
import { bank } from "./bank.js";
import { bunco } from "./bunco.js";
import { defaultView } from "./default.js";
import { farkle } from "./farkle.js";
import { freeRoll } from "./free-roll.js";
import { party } from "./party.js";
import { pig } from "./pig.js";

registerViews(defaultView, {
  bank,
  bunco,
  "bunco-party": party,
  farkle,
  pig,
  "free-roll": freeRoll,
});
