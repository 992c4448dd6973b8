// Finds the people in a list that was typed, or pasted from a message, an e-mail or a spreadsheet.

const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
const LINE_END = /[\r\n\v\u2028\u2029]+/;
const QUOTED = /(?:^|[,;\t])"[^"]*"(?=[,;\t\r\n]|$)/gm;
const EMAIL = /[<([]?[^\s<>,;"()[\]]+@[^\s<>,;"()[\]]+\.\p{L}{2,}[>)\]]?/u;
const PHONE = /[+(]{0,2}\d(?:[ ()./–-]{0,3}\d){6,}\)?/;
const CONTACT = new RegExp(
  `(?: [-–]|:)? *(?:\\b(?:tel|phone|cell|mobile|e-?mail)\\.?: *)?(?:${EMAIL.source}|${PHONE.source})`,
  "giu",
);
const STREET =
  /[ ,;\t"–-]+\d+\w? (?:[^\s,;]+ ){1,3}(?:st|street|rd|road|ave|avenue|ln|lane|dr|drive|way|ct|court|blvd)\b.*/i;
const BULLET = /^(?:#?\d+[.)](?!\d)|[-*•–](?=[\s\p{L}]|$))\s*/u;
const SUFFIX = /(?:^| )([JS]r\.?|[js]r\.|II|III|IV)$/;
const HEADINGS = {
  first: /^(first|given|fore) ?name$|^first$/i,
  last: /^(last|family|sur) ?name$|^last$/i,
  whole: /^((full|player|member|guest)('s)? ?)?names?:?$|^(player|member|guest)s?:?$/i,
};

/** The ways to read a row of several parts, each with its label. */
export const READINGS = {
  each: { label: "Each is a player", read: (parts) => parts },
  forwards: { label: "First name, then surname", read: ([first, last]) => [fullName(first, last)] },
  backwards: { label: "Surname, then first name", read: ([last, first]) => [fullName(first, last)] },
  first: { label: "Only the first of each line", read: ([first]) => [first] },
};

/** Equal however a keyboard types one name, like `scorer.names.key`. */
export const nameKey = (name) =>
  tidy(
    name
      .replace(UNSEEN, "")
      .replace(/[‘’ʼ`´]/g, "'")
      .replace(/[‐‑–—]/g, "-")
      .normalize("NFKC"),
  ).toLowerCase();

/** Whether this stands for someone who only pressed a button. */
export const isNameless = (name) => /^Player ([1-9]|1\d|2[0-4])$/.test(name);

const tidy = (text) => text.trim().replace(/\s+/g, " ");

function fullName(first = "", last = "") {
  const [suffix = ""] = first.match(SUFFIX) ?? [];
  return tidy(`${first.slice(0, first.length - suffix.length)} ${last} ${suffix}`);
}

/** A comma inside one person's name puts the surname first. */
function oneName(text) {
  const [last, ...rest] = withSuffixes(text.split(",").map(tidy));
  return fullName(rest.join(" "), last);
}

function withSuffixes(parts) {
  const joined = [];
  for (const part of parts)
    joined.push(joined.length && part.match(SUFFIX)?.[1] === part ? `${joined.pop()} ${part}` : part);
  return joined;
}

/** Each has its `text`, and the separator that `follows` it. */
function cellsIn(line, separators = ",;\t") {
  const cell = new RegExp(` *(?:["“]((?:[^"”]|"")*)["”] *|([^${separators}]*))([${separators}] ?|$)`, "gy");
  return [...line.matchAll(cell)].map(([, quoted, plain, follows]) => ({
    text: oneName(quoted?.replaceAll('""', '"') ?? plain),
    follows,
  }));
}

/** The names under a spreadsheet's headings, if it has any. */
function underHeadings(lines) {
  const separator = [..."\t;,"].find((each) => lines.filter((line) => line.includes(each)).length > 1);
  const rows = lines.map((line) => cellsIn(line, separator).map(({ text }) => text));
  const columns = (row) =>
    Object.values(HEADINGS).map((heading) => row.findIndex((text) => heading.test(text)));
  const top = rows.findIndex((row) => row.filter(Boolean).length > 1 && Math.max(...columns(row)) >= 0);
  if (top < 0 || top === rows.length - 1) return null;
  const [first, last, whole] = columns(rows[top]);
  return rows.slice(top + 1).map((row) => fullName(row[first] ?? row[whole], row[last]));
}

/** The `parts` of each row, and whether a comma and a space stand between them, as in "Lovelace, Ada". */
function rowsIn(lines) {
  const isNumbered = lines.length > 1 && lines.every((line, at) => line.startsWith(`${at + 1} `));
  const rows = lines.flatMap((line) => {
    const bare = line.replace(STREET, "").replace(isNumbered ? /^\d+/ : /^$/, "");
    const between = cellsIn(bare).map(({ follows }) => follows[0]);
    return between.includes(",") && between.includes(";") ? bare.split(";") : bare;
  });
  return rows
    .map((row) => {
      const cells = cellsIn(row);
      const texts = cells.map(({ text }) => text.replace(BULLET, "")).filter(Boolean);
      const words = texts.filter((text) => !/^[#$£€]?[\d.]+$/.test(text));
      return {
        parts: withSuffixes(words.length ? words : texts),
        spaced: cells.some(({ follows }) => follows === ", "),
      };
    })
    .filter(({ parts }) => parts.length);
}

function likelyReading(rows) {
  const pairs = rows.filter(({ parts }) => parts.length === 2 && !parts.every((part) => part.includes(" ")));
  if (pairs.length < 2 || 2 * pairs.length <= rows.length || rows.some(({ parts }) => parts.length > 2))
    return "each";
  return pairs.some(({ spaced }) => spaced) ? "backwards" : "forwards";
}

/**
 * Returns the `names`, and whether addresses or phone numbers were `leftOut`.
 * If it can be read in several ways, `reading` is the key in READINGS that was chosen, or else the likeliest.
 */
export function readList(text, chosen) {
  const unbroken = text.replace(QUOTED, (cell) => cell.replace(/[\r\n]+/g, " "));
  const typed = unbroken.replace(/[，、]/g, ",").split(LINE_END);
  const lines = typed
    .map((line) => line.replace(CONTACT, ""))
    .filter((line) => line.trim() && !line.startsWith("```"));
  const leftOut = typed.some((line) => line.search(CONTACT) >= 0 || STREET.test(line));
  const listed = underHeadings(lines);
  if (listed) return { names: listed.filter(Boolean), leftOut };
  const isTitle = (line, at) =>
    at === 0 && lines.length > 1 && (HEADINGS.whole.test(tidy(line)) || /:\s*$/.test(line));
  const rows = rowsIn(lines.filter((line, at) => !isTitle(line, at)));
  const isOpen =
    rows.some(({ parts }) => parts.length > 1) && (rows.length > 1 || rows[0].parts.length === 2);
  const reading = isOpen ? (chosen ?? likelyReading(rows)) : undefined;
  return { names: rows.flatMap(({ parts }) => READINGS[reading ?? "each"].read(parts)), leftOut, reading };
}
