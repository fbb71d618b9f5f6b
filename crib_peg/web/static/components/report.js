// A review: the chance to win, my errors, and then everyone else's.

import { button, folded, h, paragraphs } from "../lib/dom.js";
import { csvLink } from "../lib/files.js";
import { addressOf } from "../lib/position.js";
import { badLine, percent, sentence } from "../lib/words.js";
import { chips } from "./cards.js";
import { whose, winChart, withResults } from "./chart.js";
import { figures } from "./figures.js";

const OWNERS = { you: "Your", they: "Their", pone: "Pone's", dealer: "The dealer's" };

const cardNumber = (decision) => decision.played.split(":").length;

// The position as the player of that choice knew it.
function positionLink(decision) {
  const { hand, dead, cut, played, start_score } = decision;
  const side = decision.player === "they" ? "them" : "";
  const objective = decision.objective === (start_score ? "win" : "net") ? "" : decision.objective;
  const cards = decision.kind === "play" ? { hand, dead, cut, played } : { cards: hand };
  const dealer = decision.seat === "dealer";
  return addressOf({ ...cards, dealer, start_score, side, objective }, decision.chosen);
}

// The one that its grade is for.
function cost({ objective, loss }) {
  if (objective === "win") return `${percent(loss, 1)} of a win`;
  if (objective === "match") return `${loss.toFixed(3)} game points`;
  return objective === "money" ? `${loss.toFixed(3)} of a stake` : `${loss.toFixed(2)} points`;
}

function choice(decision) {
  const what = decision.kind === "discard" ? "the discard" : `card ${cardNumber(decision)}`;
  const isBest = decision.best === decision.chosen;
  const facts = [
    decision.start_score && `From ${decision.start_score}`,
    decision.cut && `cut ${decision.cut[0]}`,
    !isBest && `costs ${cost(decision)}`,
  ];
  return h(
    "li",
    {},
    h(
      "div.headline",
      {},
      h("a", { href: positionLink(decision) }, `Deal ${decision.deal}, ${what}`),
      decision.grade && h("span.grade", { class: decision.grade }, sentence(decision.grade)),
    ),
    h(
      "p.chosen",
      {},
      h("span", {}, decision.kind === "discard" ? "Kept " : "Played ", chips(decision.chosen)),
      isBest ? h("span", {}, "✓") : h("span", {}, "Best ", chips(decision.best)),
    ),
    paragraphs([decision.source, sentence(facts.filter(Boolean).join(", "))], "p.hint"),
    paragraphs([decision.reason]),
  );
}

function playerPanel(review, player) {
  const owner = OWNERS[player] ?? `${player}'s`;
  const theirs = (each) => each.player === player;
  const [errors, all, rates] = [review.errors, review.decisions, review.rates].map((some) =>
    some.filter(theirs),
  );
  const columns = [
    ["As", (rate) => rate.seat],
    ["Errors", (rate) => `${rate.errors} of ${rate.decisions}`],
    ["Mean points lost", (rate) => rate.cost.toFixed(2)],
    rates.some((rate) => rate.win_cost !== null) && [
      "Mean win lost",
      (rate) => percent(rate.win_cost ?? 0, 2),
    ],
  ];
  const list = h("ol.choices", {}, errors.map(choice));
  return h(
    "section.panel",
    { "data-player": player },
    h("h2", {}, `${owner} errors${errors.length ? "" : ": none"}`),
    player === "they" && errors.length > 0 ? folded(`Show their ${errors.length}`, list) : list,
    figures(`${owner} errors by seat`, columns, rates),
    folded(`${owner} ${all.length} choices`, h("ol.choices", {}, all.map(choice))),
  );
}

export function report(review, width, resolve, isOneGame) {
  const remarks = [...review.problems.map(badLine), ...review.notes];
  const chances = withResults(review.chances, review.results);
  const players = [...new Set(review.rates.map((rate) => rate.player))];
  return [
    remarks.length > 0 && h("section.panel", {}, paragraphs(remarks, "p.note")),
    chances.length > 1 &&
      h(
        "section.panel",
        {},
        h("h2", {}, `${whose(chances)} chance to win`),
        winChart(chances, review.errors, width, isOneGame),
      ),
    players.length
      ? players.map((player) => playerPanel(review, player))
      : h("p.panel", {}, "There is no choice to judge yet."),
    h(
      "section.panel",
      {},
      review.unsolved > 0 &&
        h(
          "p",
          {},
          "The endgame is graded in full, but its chances in the chart are quick ones.",
        ),
      h(
        "div.actions",
        {},
        review.unsolved > 0 && button("Re-solve the endgame", resolve),
        csvLink(review.csv, "review"),
      ),
    ),
  ];
}
