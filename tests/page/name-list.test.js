import assert from "node:assert/strict";
import { test } from "node:test";

import { isNameless, nameKey, readList } from "../../service/page/lib/name-list.js";

const BOTH = ["Ada Lovelace", "Bo Diddley"];
const LISTS = [
  ["Ada Lovelace, Bo Diddley", BOTH],
  ["Lovelace, Ada\r\nDiddley, Bo\r\n", BOTH],
  ["Ada\tLovelace\nBo\tDiddley", BOTH],
  ["Ada,Lovelace\nBo,Diddley", BOTH],
  ["1\tAda Lovelace\n2\tBo Diddley", BOTH],
  ["1.Ada Lovelace\n2.Bo Diddley", BOTH],
  ["Players:\n1 Ada Lovelace\n2 Bo Diddley", BOTH],
  ['"Ada Lovelace","Bo Diddley"', BOTH],
  ['Ada Lovelace <ada@example.com>; "Diddley, Bo" <bo@example.com>', BOTH],
  ["Lovelace, Ada <ada@example.com>; Diddley, Bo <bo@example.com>", BOTH],
  ["Ada Lovelace - (555) 010-1234\nBo Diddley, +44 7700 900123", BOTH],
  ["Ada Lovelace, 12 High Street, Leeds\nBo Diddley\t7 Elm Rd", BOTH],
  ["\ufeffTuesdays\n\nLast name;First name;Town\nLovelace;Ada;Leeds\nDiddley;Bo;", BOTH],
  ["Paid\tName\nyes\tLovelace, Ada\nno\tBo Diddley", BOTH],
  ['Name\tAddress\nAda Lovelace\t"The Elms\nLeeds"\nBo Diddley\t', BOTH],
  ["First;Last\nSam;Jones, Jr.", ["Sam Jones Jr."]],
  ["Sam Jones, Jr., Bo", ["Sam Jones Jr.", "Bo"]],
  ["Jones, Sam, Jr.\nDiddley, Bo\nCher", ["Sam Jones Jr.", "Bo Diddley", "Cher"]],
  ["Eve, Fay", ["Eve", "Fay"]],
  ["Ada, Bo, Cy\nDi, Eve", ["Ada", "Bo", "Cy", "Di", "Eve"]],
  ["Ada L\tBo D\nCy F\tDi G", ["Ada L", "Bo D", "Cy F", "Di G"]],
  ['Rob "Bob" Lee\n3 Kings\n-_-\n007\nGuest 12', ['Rob "Bob" Lee', "3 Kings", "-_-", "007", "Guest 12"]],
  ["ada@example.com", []],
  ["", []],
];

for (const [text, names] of LISTS)
  test(`the people in ${JSON.stringify(text)}`, () => assert.deepEqual(readList(text).names, names));

test("a list that can be read in several ways says how it was, and can be read in another", () => {
  assert.equal(readList("Ada, Bo\nCy, Di").reading, "backwards");
  assert.deepEqual(readList("Ada, Bo\nCy, Di", "each").names, ["Ada", "Bo", "Cy", "Di"]);
  assert.deepEqual(readList("Lovelace, Ada", "backwards").names, ["Ada Lovelace"]);
  assert.deepEqual([readList("Ada").leftOut, readList("Ada 555 010 1234").leftOut], [false, true]);
});

test("a name is the same with any apostrophe or unseen character", () => {
  assert.equal(new Set(["O'Neil", "o’neil", " O'\u200bNeil"].map(nameKey)).size, 1);
});

test("whoever only pressed a button is nameless, at any seat", () => {
  const names = ["Player 1", "Player 9", "Player 24", "Player 25", "Player 0", "Player"];
  assert.deepEqual(names.filter(isNameless), ["Player 1", "Player 9", "Player 24"]);
});
