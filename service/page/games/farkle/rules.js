// How to play Farkle.

import { html } from "../../lib/ui.js";
import { figure } from "../../lib/format.js";
import { Card } from "../../parts/basics.js";
import { Dice } from "../../parts/dice.js";

const example = ([faces, words]) =>
  html`<p class="example"><${Dice} faces=${[...faces].map(Number)} />${words}</p>`;

const scoring = ({ three_ones, more_of_a_kind }) => [
  ["1", "100"],
  ["5", "50"],
  ["111", figure(three_ones)],
  ["444", "Any other triple: 100 times its face"],
  [
    "2222",
    more_of_a_kind === "flat" ? "1,000. Five are 2,000, and six 3,000" : "Each die more doubles the triple",
  ],
  ["123456", "1,500"],
  ["223344", "Three pairs: 1,500"],
  ["333366", "Four and a pair: 1,500"],
  ["222666", "Two triples: 2,500"],
];

export const Rules = ({ rules }) => html`
  <p class="lead">Throw six dice, keep some that score, and throw the rest or bank. The game is to ${figure(rules.target)}.</p>
  <${Card} title="What scores in one roll" class="farkle">${scoring(rules).map(example)}<//>
  <${Card} title="On your turn">
    <p>Keep at least one scoring die: slide it aside, leave it lying or take it out. The number of dice that you throw next tells the station how many you kept.</p>
    <p>If all six have scored you have <b>hot dice</b>, and may throw them all again.</p>
    <p>A roll in which nothing scores is a <b>farkle</b>, and the turn's points are lost.${rules.three_farkles > 0 && ` Three in a row cost ${figure(rules.three_farkles)}.`}</p>
  <//>
  <${Card} title="Banking">
    <p>Slap your button before you throw again.${rules.opening > 0 && ` Your first bank must reach ${figure(rules.opening)}.`}</p>
    <p>When someone banks to ${figure(rules.target)}, everyone else has one more turn. The highest total wins.</p>
  <//>
`;
