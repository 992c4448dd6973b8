// Numbers and lists as people read them.

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const LISTS = new Intl.ListFormat("en-GB");

/** Pots and scores arrive as decimal strings, and never pass through a float on their way to the screen. */
export const figure = (decimal) => BigInt(decimal).toLocaleString("en");

export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)]}`;

export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${Number(count) === 1 ? one : many}`;

export const listed = (items) => LISTS.format(items.map(String));

export const initial = (name) => [...name][0].toUpperCase();

export const dated = (started) =>
  new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** How early or late a BANK was. */
export const margin = (seconds) =>
  `${Math.abs(seconds).toFixed(2)} s ${seconds < 0 ? "before" : "after"} the roll`;

export const notCounted = ({ why_not }) => (why_not ? `Not counted: ${why_not}` : "Not counted");

/** "most_wins" as "Most wins". */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
