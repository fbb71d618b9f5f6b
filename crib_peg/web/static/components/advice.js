// Advice in full: ranked plays or discards, with their reasons. `choose` is given what is tapped.

import { folded, h, paragraphs } from "../lib/dom.js";
import { OBJECTIVES } from "../lib/terms.js";
import { cardsIn, label, percent, signed, spoken } from "../lib/words.js";
import { chip, chips } from "./cards.js";
import { countsByCut, deciding, lineOf, waysOut } from "./depth.js";
import { figures } from "./figures.js";

const REPLIES_SHOWN = 3;
const HOLDS_SHOWN = 5;
const SKUNK_SHOWN = 0.02;

function pick(name, content, onclick) {
  return h("button.pick", { type: "button", "aria-label": name, "data-key": name, onclick }, content);
}

const pegging = (card, points) =>
  h("span.pegging", {}, card === "go" ? "go" : chip(card), points > 0 && ` for ${points}`);

function valueColumn(advice) {
  const { term, written } = OBJECTIVES[advice.objective];
  return [term, (choice) => h("b", {}, written(choice.value, advice.precision))];
}

// Each of the two, where it matters.
function skunkColumns(choices) {
  const column = (heading, key) =>
    choices.some((choice) => choice[key] >= SKUNK_SHOWN) && [heading, (choice) => percent(choice[key])];
  return [column("Skunk", "skunk"), column("Skunked", "skunked")];
}

function replyTable(advice, replies, caption, choose) {
  function theirCard({ card, points }) {
    const name = card === "go" ? "They say go" : `They play the ${spoken(card)}`;
    return choose ? pick(name, pegging(card, points), () => choose(card, "they")) : pegging(card, points);
  }
  const columns = [
    ["They play", theirCard],
    ["Chance", (reply) => percent(reply.p)],
    ["Answer", (reply) => (reply.answer ? pegging(reply.answer, reply.answer_points) : "–")],
    valueColumn(advice),
  ];
  return figures(caption, columns, replies);
}

function afterCard(advice, play, addressAfter) {
  const worst = play.replies.filter((reply) => reply.p >= 0.01).sort((a, b) => a.value - b.value)[0];
  const telling = play.replies.filter((reply, place) => place < REPLIES_SHOWN || reply === worst);
  const title = `After the ${label(play.card)}`;
  if (!telling.length && !play.reason) return null;
  return folded(
    title,
    paragraphs([play.reason]),
    play !== advice.plays[0] && lineOf(play, addressAfter),
    telling.length > 0 && [
      h("p.hint", {}, "Their likeliest replies, and the worst for you."),
      replyTable(advice, telling, title),
    ],
  );
}

function playTables(advice, choose) {
  const [top] = advice.plays;
  const cost = (play) => OBJECTIVES[advice.objective].written(Math.max(top.value - play.value, 0));
  const toPlay = (play) =>
    pick(`Play the ${spoken(play.card)}`, chip(play.card), () => choose(play.card, "you"));
  const first = [
    ["Card", toPlay],
    valueColumn(advice),
    ...skunkColumns(advice.plays),
    ["Play it", (play) => percent(play.advised)],
  ];
  const more = [
    ["Card", (play) => chip(play.card)],
    ["Cost", (play) => (play === top ? "best" : cost(play).replace("+", ""))],
    ["For", (play) => play.for.toFixed(1)],
    ["Against", (play) => play.against.toFixed(1)],
    ["Risk", (play) => percent(play.risk)],
    ["Go", (play) => percent(play.go)],
  ];
  return [
    figures("Your cards, best first", first, advice.plays, top),
    folded("More figures", figures("More figures for each card", more, advice.plays, top)),
  ];
}

// `addressAfter` is as in `lineOf`.
export function playAdvice(advice, choose, addressAfter) {
  const board = [
    paragraphs([advice.board?.text, advice.board?.pace, ...advice.reasons]),
    advice.resolved && h("p.hint", {}, "The whole deal is solved for this score."),
  ];
  if (advice.best) {
    const [first, more] = playTables(advice, choose);
    const after = advice.plays.map((play) => afterCard(advice, play, addressAfter));
    const why = [paragraphs(advice.why), lineOf(advice.plays[0], addressAfter)];
    return [h("h2", {}, "Your cards, best first"), first, why, board, deciding(advice), more, after];
  }
  const replies = advice.replies.slice(0, 2 * REPLIES_SHOWN);
  if (!replies.length) return advice.reasons.length ? [h("h2", {}, "The show"), board] : [];
  const title = "Their likeliest cards";
  return [h("h2", {}, title), replyTable(advice, replies, title, choose), board];
}

export const keepName = (keep) => `Keep ${cardsIn(keep).map(label).join(" ")}`;

export function discardAdvice(advice, choose) {
  const [top] = advice.holds;
  const keep = ["Keep", (hold) => pick(keepName(hold.keep), chips(hold.keep), () => choose(hold))];
  const total = ["Total", (hold) => signed(hold.total, 1)];
  const first =
    advice.objective === "net" ? [keep, total] : [keep, valueColumn(advice), ...skunkColumns(advice.holds)];
  const parts = [
    ["Keep", (hold) => chips(hold.keep)],
    total,
    ["Hand", (hold) => hold.hand.toFixed(1)],
    ["Crib", (hold) => signed(hold.crib, 1)],
    ["Peg", (hold) => signed(hold.pegging, 1)],
  ];
  const [best, rest] = [advice.holds.slice(0, HOLDS_SHOWN), advice.holds.slice(HOLDS_SHOWN)];
  return [
    h("h2", {}, "The best holds"),
    figures("The best holds", first, best, top),
    paragraphs([...advice.reasons, advice.board?.text, advice.board?.pace]),
    waysOut(advice),
    rest.length > 0 && folded("The other holds", figures("The other holds", first, rest)),
    folded("Where the points come from", figures("The points of each hold", parts, advice.holds, top)),
    countsByCut(advice),
  ];
}
