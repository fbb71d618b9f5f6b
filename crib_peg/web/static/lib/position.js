// A position under analysis, its address, and each way to change it.
//
// A *study* is {position, answer}: what was entered, and what the server made of it. An edit takes a
// study, and gives the keys of the position that change. The play is a list of *entries*, such as
// p:K and d:go, each marked as pone's or the dealer's.

import { DISCARDED, KEPT, cardsIn, sameRanks, without } from "./words.js";

const ONE_SIDE = ["hand", "dead", "opponent", "has", "lacks", "ask"];
const KEYS = [
  ...["hand", "dead", "cut", "played", "seat", "score", "opponent", "objective", "has", "lacks", "ask"],
  "ahead", // entries that have been stepped back from
  "slot", // where the next card goes, if not to an unfinished hand or the play
  "discards", // set while the six cards are ranked
  "side", // "them" while the deal is seen from their side
  "other", // the ONE_SIDE keys of the side that is not shown
];
export const SIZES = { hand: KEPT, dead: DISCARDED, cut: 1 };
export const NOTHING = Object.fromEntries(KEYS.map((key) => [key, ""]));

export const NOTHING_STATED = { has: "", lacks: "", ask: "" };

const asQuery = (keys, position) =>
  String(new URLSearchParams(keys.filter((key) => position[key]).map((key) => [key, position[key]])));

export function fromQuery(query) {
  const position = Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? ""]));
  return { ...position, discards: query.has("discards") ? "1" : "" };
}

export const address = (position) => `#/analyse?${asQuery(KEYS, position)}`.replace(/\?$/, "");

export const positionOf = (keywords) => ({ ...keywords, seat: keywords.dealer && "dealer", score: keywords.start_score });

// From the keywords of advice, or of a discard with the four that were `kept`.
export function addressOf(keywords, kept = "") {
  const [{ cards }, position] = [keywords, positionOf(keywords)];
  if (!cards) return address(position);
  const dead = cardsIn(kept).reduce(without, cardsIn(cards));
  return address({ ...position, hand: kept, dead: dead.join(" "), discards: "1" });
}

export const otherSide = (side) => asQuery(ONE_SIDE, side);
export const words = (text) => text.split(" ").filter(Boolean);
export const entryCard = (entry) => entry.replace(/^[pd]:/, "");

const isFull = (position, slot) => cardsIn(position[slot]).length >= SIZES[slot];
export const hasSix = (position) => isFull(position, "hand") && isFull(position, "dead");

export function slotOf(position) {
  if (!isFull(position, "hand")) return "hand";
  return Object.hasOwn(SIZES, position.slot) ? position.slot : "played";
}

export function request(position) {
  const { hand, dead, cut, played, seat, score, opponent, objective, has, lacks, ask } = position;
  const dealer = score.includes("*") ? null : seat === "dealer"; // a * says who dealt
  const asked = ask.split(",").filter((each) => each.trim());
  const discards = Boolean(position.discards);
  const table = { hand, dead, cut, played, dealer, start_score: score };
  return { ...table, opponent, objective, has, lacks, ask: asked, discards };
}

// As the server understood it, with whatever it could not use still in it.
export function understood(position, answer) {
  const played = [...answer.played, ...answer.unplayed].join(" ");
  return { ...position, played, seat: answer.seat === "dealer" ? "dealer" : "", score: answer.start_score };
}

const mark = (position, player) => ((player === "you") === (position.seat === "dealer") ? "d:" : "p:");

// With these moves of a line played, and to be stepped back through.
export function addressAfter(position, moves) {
  const entries = moves.map(({ player, card }) => mark(position, player) + card);
  return address({ ...position, played: [position.played, ...entries].join(" ").trim(), ahead: "", slot: "" });
}

export const later = ({ position, answer }) => [...answer.unplayed, ...words(position.ahead)];

// What is left of the later entries, once this one has taken the place of the next. On another
// line the counts differ, so its gos no longer stand.
function laterAfter(entries, card) {
  const isSame = (entry) => entryCard(entry)[0] === card[0];
  if (entries.length && isSame(entries[0])) return entries.slice(1);
  const cards = entries.filter((entry) => entryCard(entry) !== "go");
  const [next, ...rest] = cards;
  if (next === undefined || card === "go") return cards;
  const swapped = isSame(next) ? -1 : rest.findIndex((entry) => entry[0] === next[0] && isSame(entry));
  return swapped < 0 ? rest : rest.with(swapped, next);
}

// Without a player, the card is that of whoever is on turn, or follows their go if it cannot be.
export function playing(study, card, player) {
  const entry = (player ? mark(study.position, player) : "") + card;
  return {
    played: [...study.answer.played, entry].join(" "),
    ahead: laterAfter(later(study), card).join(" "),
    slot: "",
    discards: "",
  };
}

export function stepTo(study, length) {
  const [whole, at] = [[...study.answer.played, ...later(study)], Math.max(length, 0)];
  return { played: whole.slice(0, at).join(" "), ahead: whole.slice(at).join(" "), slot: "", discards: "" };
}

export const stepBy = (study, steps) => stepTo(study, study.answer.played.length + steps);

function slotAfter(position, slot) {
  if (position.played || position.ahead) return "";
  const slots = Object.keys(SIZES);
  return slots.slice(slots.indexOf(slot) + 1).find((each) => !isFull(position, each)) ?? "";
}

export const skipped = ({ position }) => ({ slot: slotAfter(position, slotOf(position)), discards: "" });

export function added(study, card) {
  const { position } = study;
  const slot = slotOf(position);
  if (slot === "played") return playing(study, card);
  if (slot !== "cut" && isFull(position, slot)) throw new Error("first tap the card that is to be changed");
  const next = { ...position, [slot]: slot === "cut" ? card : [...cardsIn(position[slot]), card].join(" ") };
  const nothingFollows = !next.cut && !next.played && !next.ahead;
  return {
    [slot]: next[slot],
    slot: isFull(next, slot) ? slotAfter(next, slot) : slot,
    discards: hasSix(next) && nothingFollows ? "1" : "",
  };
}

export function removed(position, slot, card = cardsIn(position[slot]).at(-1)) {
  const isAnotherHand = slot === "hand" && !position.played && !position.ahead;
  const left = { [slot]: without(cardsIn(position[slot]), card).join(" "), slot, discards: "" };
  return isAnotherHand ? { ...left, ...NOTHING_STATED } : left;
}

export function undone(study) {
  const { position, answer } = study;
  const slot = slotOf(position);
  if (slot === "played" && answer.played.length) {
    return later(study).length ? stepBy(study, -1) : { played: answer.played.slice(0, -1).join(" ") };
  }
  if (slot !== "played" && position[slot]) return removed(position, slot);
  return removed(position, Object.keys(SIZES).findLast((each) => position[each]) ?? "hand");
}

// Of the hold or the card that is advised.
export function adviceTaken(study) {
  const { holds, advice } = study.answer;
  if (holds) return { hand: holds.best, dead: holds.discard, discards: "" };
  return advice?.best ? playing(study, advice.best, "you") : {};
}

// The marks stay, so the lead is still pone's, and changing back restores it all.
export const reseated = ({ position }) => ({ seat: position.seat === "dealer" ? "" : "dealer" });

export function otherHand(study) {
  const { position, answer } = study;
  const given = new URLSearchParams(position.other).get("hand") ?? "";
  const theirs = [...answer.played, ...later(study)].filter((entry) =>
    entry.startsWith(mark(position, "they")),
  );
  const shown = theirs.map(entryCard).filter((card) => card !== "go");
  if (position.side || shown.length !== SIZES.hand || sameRanks(shown, cardsIn(given))) return given;
  return shown.join(" ");
}

export function sidesChanged(study) {
  const { position } = study;
  const other = new URLSearchParams(position.other);
  return {
    ...Object.fromEntries(ONE_SIDE.map((key) => [key, other.get(key) ?? ""])),
    ...reseated(study),
    hand: otherHand(study),
    score: position.score.split("-").reverse().join("-"),
    side: position.side ? "" : "them",
    other: otherSide(position),
    slot: "",
    discards: "",
  };
}
