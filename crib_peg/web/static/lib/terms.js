// What each figure means, and how each objective's value is written.

import { chanceToWin, signed } from "./words.js";

export const TERMS = {
  Net: "The points that you peg from here to the end of the play, less theirs, on average.",
  Win: "Your chance to win the game.",
  Points: "The game points that you can expect: 2 for a win, and 3 for a skunk.",
  Stake: "The stakes that you can expect to win or lose, with a skunk paying double.",
  For: "The points that you peg from here to the end of the play, on average.",
  Against: "The points that they peg from here to the end of the play, on average.",
  Cost: "How far this choice is behind the best one.",
  "Play it": "How often to play this card. Varying among close cards keeps you hard to read.",
  Skunk: "Your chance to win while they are on 90 or less.",
  Skunked: "Your chance to lose while you are on 90 or less.",
  Risk: "The chance that their very next card scores.",
  Go: "The chance that you take the go or 31 of this count.",
  Chance: "How likely they are to do this next.",
  Odds: "How likely they are to hold such cards.",
  "Peg out": "Your chance to win in this deal's play.",
  "Count out": "Your chance to win with this deal's hand or crib.",
  Answer: "Your best card after theirs, with what it pegs.",
  Total: "The hand, the crib and the pegging together, in points, on average.",
  Hand: "What these four count with the cut, on average.",
  Crib: "What the crib counts with your discards, on average. It is minus when the crib is theirs.",
  Peg: "The points that these four peg, less theirs, on average.",
  Errors: "The choices that lose both against this opponent and against perfect play.",
  Cards: "The win chance that the deals and cuts gave you, with any errors of theirs that cannot be seen.",
  You: "The win chance that your errors gave away.",
  They: "The win chance that their errors gave you, where their cards are known.",
  Loss: "The points that you lost a deal, beside best play.",
  "Mean points lost": "What a choice gave up beside the best for points, on average.",
  "Mean win lost": "What a choice gave up in the chance to win, on average.",
};

export const OBJECTIVES = {
  net: { name: "Net points", term: "Net", written: (value) => signed(value) },
  offense: { name: "My points", term: "For", written: (value) => value.toFixed(2) },
  defense: { name: "Fewest for them", term: "Against", written: (value) => Math.abs(value).toFixed(2) },
  win: { name: "The win", term: "Win", written: chanceToWin },
  match: { name: "Tournament points", term: "Points", written: (value) => value.toFixed(3) },
  money: { name: "Money", term: "Stake", written: (value) => signed(value, 3) },
};

export const objectiveOptions = (...keys) => keys.map((key) => [key, OBJECTIVES[key].name]);
