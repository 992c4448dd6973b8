// The game being set up. The station keeps it, since seat buttons change it too and the TV shows it.

import { play } from "../lib/api.js";
import { useEffect, useRef, useState } from "../lib/ui.js";

const BLANK = { game: "bank", players: [], rules: {} };

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Returns the draft, a function that changes some of its fields, and one that waits for all changes to be sent.
 * A change shows at once, and gives way to the station's draft once the station has it.
 */
export function useDraft(setUp) {
  const [ours, setOurs] = useState(null);
  const sending = useRef(Promise.resolve());
  const latest = useRef();
  const draft = ours?.draft ?? setUp ?? BLANK;
  latest.current = { setUp, draft };

  function change(fields) {
    const { game, players, rules, cup } = { ...latest.current.draft, ...fields };
    const edit = { draft: { game, players, rules, cup, problem: latest.current.draft.problem } };
    latest.current.draft = edit.draft;
    setOurs(edit);
    sending.current = sending.current.then(async () => {
      const answer = await play({ type: "set_up", game, players, rules, cup });
      const arrived = !answer || same(answer.set_up, latest.current.setUp);
      setOurs((now) => (now !== edit ? now : arrived ? null : { draft: answer.set_up, answered: true }));
    });
  }

  useEffect(() => setOurs((now) => (now?.answered ? null : now)), [JSON.stringify(setUp)]);
  return [draft, change, () => sending.current];
}
