// Numbers and lists as people read them.

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const LISTS = new Intl.ListFormat("en-GB");

/** Pots and scores arrive as decimal strings, and never pass through a float on their way to the screen. */
export const figure = (decimal) => BigInt(decimal).toLocaleString("en");

/** The digits of a whole number as it was typed, or null if it is none: "1,250" is one, and "12,5" is not. */
export function wholeNumber(typed) {
  const text = typed.normalize("NFKC").trim();
  return /^(\d*|[1-9]\d{0,2}([,.' ])\d{3}(\2\d{3})*)$/.test(text) ? text.replace(/\D/g, "") || "0" : null;
}

export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)]}`;

export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${Number(count) === 1 ? one : many}`;

export const listed = (items) => LISTS.format(items.map(String));

export const initial = (name) => [...name][0].toUpperCase();

/** A day alone would be read as midnight in Greenwich, which is the day before in America. */
export const dated = (started) =>
  started.includes("T")
    ? new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })
    : new Date(`${started}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });

/** This device's day, as a date field takes it. */
export const today = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** How early or late a BANK was. */
export const margin = (seconds) =>
  `${Math.abs(seconds).toFixed(2)} s ${seconds < 0 ? "before" : "after"} the roll`;

export const notCounted = ({ why_not }) => (why_not ? `Not counted: ${why_not}` : "Not counted");

/** "most_wins" as "Most wins". */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** Up to three names. Each is isolated, so that a right-to-left one cannot reorder the others. */
export function some(names) {
  const shown = names.slice(0, names.length > 3 ? 2 : 3).map((name) => `\u2068${name}\u2069`);
  return listed(names.length > 3 ? [...shown, `${names.length - 2} more`] : shown);
}
