// A position under analysis, its address, and each way to change it.
//
// A *study* is {position, advice, target}: the target is the slot that the next card goes to. An edit
// takes a study and gives the keys of the position that change, and any new `target`.

import { cardsIn } from "./cards.js";

const KEYS = ["hand", "dead", "cut", "played", "ahead", "seat", "score", "opponent", "objective"];
const LAST_HOLE = 120;
export const SIZES = { hand: 4, dead: 2, cut: 1 };
const SLOTS = Object.keys(SIZES);

export const fromQuery = (query) => Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? ""]));

export function address(position) {
  const given = KEYS.filter((key) => position[key]).map((key) => [key, position[key]]);
  return `#/analyse${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

export const words = (text) => text.split(" ").filter(Boolean);
export const isWhole = (position) => cardsIn(position.hand).length >= SIZES.hand;
export const scores = (position) => position.score.normalize("NFKC").match(/\d+/g)?.map(Number) ?? [];

export function request(position, effort) {
  const { hand, dead, cut, played, seat, score, opponent, objective } = position;
  const scored = score && cut;
  const aim = scored || ["net", "offense", "defense"].includes(objective) ? objective : "";
  return {
    hand,
    dead,
    cut,
    played,
    dealer: seat === "dealer",
    start_score: scored ? score : "",
    opponent,
    objective: aim,
    effort,
  };
}

// The server sees nothing until the hand is whole, and the score not until the cut.
export function checkEarly(position) {
  const suited = cardsIn(position.hand).filter((card) => card[1]);
  if (new Set(suited).size < suited.length) throw new Error("that card is already in your hand");
  if (position.score && (scores(position).length !== 2 || Math.max(...scores(position)) > LAST_HOLE)) {
    throw new Error(`write yours first, like 117-111, each up to ${LAST_HOLE}`);
  }
}

const mark = (position, player) => ((player === "you") === (position.seat === "dealer") ? "d:" : "p:");

// The cards played, each marked with its seat. The marks imply the gos.
export function line({ position, advice }) {
  return (advice?.moves ?? [])
    .filter((move) => move.card !== "go")
    .map((move) => mark(position, move.player) + move.card);
}

const wholeLine = (study) => [...line(study), ...words(study.position.ahead)];

// Whether the advice takes them to have said a go that has not been entered.
export function assumesGo({ position, advice }) {
  const gos = advice?.moves.slice(advice.moves.findLastIndex((move) => move.card !== "go") + 1) ?? [];
  return !position.played.endsWith("go") && gos.some((move) => move.player === "they");
}

export function theirHand(study) {
  const theirs = wholeLine(study).filter((each) => each.startsWith(mark(study.position, "they")));
  return theirs.length === SIZES.hand && theirs.map((each) => each.slice(2)).join(" ");
}

// Without a player, the server works out whose card it is.
export function playing({ position }, card, player) {
  const [next = "", ...later] = words(position.ahead);
  const played = `${position.played} ${player && card !== "go" ? mark(position, player) : ""}${card}`.trim();
  const ahead = next[2] === card[0] ? later.join(" ") : "";
  return { played, ahead: card === "go" ? position.ahead : ahead, target: "played" };
}

export function stepTo(study, length) {
  const [whole, at] = [wholeLine(study), Math.max(length, 0)];
  return { played: whole.slice(0, at).join(" "), ahead: whole.slice(at).join(" "), target: "played" };
}

export const stepBy = (study, cards) => stepTo(study, line(study).length + cards);

export function added(study, card) {
  const { position, target } = study;
  if (target === "played") return playing(study, card);
  const cards = [...cardsIn(position[target]).slice(0, SIZES[target] - 1), card];
  const empty = position.played
    ? []
    : SLOTS.slice(SLOTS.indexOf(target) + 1).filter((slot) => !position[slot]);
  return {
    [target]: cards.join(" "),
    target: cards.length < SIZES[target] ? target : (empty[0] ?? "played"),
  };
}

export const emptied = (slot, cards, index) => ({
  [slot]: cards.toSpliced(index, 1).join(" "),
  target: slot,
});

export function undone(study) {
  const { position, advice, target } = study;
  const written = words(position.played);
  if (target === "played" && written.length) {
    return !advice || written.at(-1) === "go"
      ? { played: written.slice(0, -1).join(" ") }
      : stepBy(study, -1);
  }
  const slot =
    target !== "played" && position[target] ? target : (SLOTS.findLast((each) => position[each]) ?? "hand");
  return emptied(slot, cardsIn(position[slot]), -1);
}

// Whose card was whose depends on the seat, so changing it takes the marks off the play.
export function seated({ position }, seat = position.seat === "dealer" ? "" : "dealer") {
  return { seat, played: position.played.replace(/[pd]:/g, ""), ahead: "" };
}

export function theirSide(study) {
  const score = scores(study.position).reverse().join("-");
  return {
    hand: theirHand(study),
    dead: "",
    seat: seated(study).seat,
    score,
    played: line(study).join(" "),
    target: "played",
  };
}
