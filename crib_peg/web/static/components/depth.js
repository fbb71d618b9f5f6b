// The depth behind the advice: the cards that decide it, each card's line, and a hold's counts.

import { folded, h, paragraphs } from "../lib/dom.js";
import { OBJECTIVES } from "../lib/terms.js";
import { label, percent, plainly, spoken } from "../lib/words.js";
import { chip, chips } from "./cards.js";
import { figures } from "./figures.js";

const COMPARED = 2; // cards
const HOLDS_BY_CUT = 2;

export function deciding(advice) {
  if (advice.deciding.length < 2) return null;
  const written = (value) => OBJECTIVES[advice.objective].written(value, advice.precision);
  const mine = ({ card }) => [`Your ${label(card)}`, (group) => written(group.values[card])];
  const columns = [
    ["They hold", (group) => h("span.words", {}, plainly(group.cards))],
    ["Odds", (group) => percent(group.p)],
    ...advice.plays.slice(0, COMPARED).map(mine),
  ];
  return folded("The cards that decide it", figures("The cards that decide it", columns, advice.deciding));
}

// `addressAfter` gives the address of the position after some moves.
export function lineOf(play, addressAfter) {
  const { moves, text } = play.line;
  const name = `Play out the line of the ${spoken(play.card)}`;
  const href = moves.length > 1 && addressAfter(moves);
  return [
    paragraphs([text, ...play.tactics.map((tactic) => tactic.text)]),
    href && h("div.actions", {}, h("a.button", { href, "aria-label": name }, "Play it out")),
  ];
}

export function countsByCut(advice) {
  const holds = advice.holds.slice(0, HOLDS_BY_CUT);
  const ofHold = (hold) => [plainly(hold.keep), (cut) => hold.cuts[cut].toFixed(1)];
  const cuts = [..."A23456789TJQK"].filter((cut) => cut in holds[0].cuts);
  const range = [
    ["Keep", (hold) => chips(hold.keep)],
    ["Least", (hold) => hold.least],
    ["Most", (hold) => hold.most],
  ];
  return folded(
    "What each hand may count",
    figures("The count with each cut", [["Cut", (cut) => chip(cut)], ...holds.map(ofHold)], cuts),
    figures("The least and the most", range, advice.holds),
  );
}

export function waysOut(advice) {
  if (!advice.holds.some((hold) => hold.peg_out + hold.count_out >= 0.05)) return null;
  const columns = [
    ["Keep", (hold) => chips(hold.keep)],
    ["Peg out", (hold) => percent(hold.peg_out)],
    ["Count out", (hold) => percent(hold.count_out)],
  ];
  return folded("How each gets you out", figures("How each gets you out", columns, advice.holds));
}
