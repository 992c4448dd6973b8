// The game being set up. The station keeps it, since seat buttons change it too and the TV shows it.

import { play } from "../lib/api.js";
import { useEffect, useRef, useState } from "../lib/ui.js";

const BLANK = { game: "bank", players: [], rules: {}, prizes: null, ways: [], group: null, substitutes: [] };

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The fields that a request has too. */
export const choicesIn = ({ named: _named, problem: _problem, ...choices }) => choices;

export const startGame = (draft) => play({ type: "start_game", ...choicesIn(draft) });

/**
 * Returns the draft, a function that changes some of its fields, and one that waits for all changes to be sent.
 * A change shows at once, and gives way to the station's draft once the station has it. It resolves
 * to whether the station took it. Until the first change the station knows of no draft.
 */
export function useDraft({ set_up: setUp, game: last }) {
  const [ours, setOurs] = useState(null);
  const sending = useRef(Promise.resolve());
  const latest = useRef();
  const draft = ours?.draft ?? setUp ?? { ...BLANK, cup: last?.cup ?? false };
  latest.current = { setUp, draft };

  function change(fields) {
    const edit = { draft: { ...latest.current.draft, ...fields } };
    latest.current.draft = edit.draft;
    setOurs(edit);
    sending.current = sending.current.then(async () => {
      const answer = await play({ type: "set_up", ...choicesIn(edit.draft) });
      const arrived = !answer || same(answer.set_up, latest.current.setUp);
      setOurs((now) => (now !== edit ? now : arrived ? null : { draft: answer.set_up, answered: true }));
      return Boolean(answer);
    });
    return sending.current;
  }

  async function sent() {
    // Showing one change may bring another, as when a player makes a new table.
    for (let awaited; awaited !== sending.current;) await (awaited = sending.current);
    return latest.current.draft;
  }

  useEffect(() => setOurs((now) => (now?.answered ? null : now)), [JSON.stringify(setUp)]);
  return [draft, change, sent];
}
