// The felt of a game: the board, their cards, the cut, the play, the shows and my hand.

import { board } from "./board.js";
import { back, cardButton, chips, gap, playedCards, still } from "./cards.js";
import { fill, h } from "./dom.js";

const times = (count, make) => Array.from({ length: Math.max(count, 0) }, make);

function group(title, ...cards) {
  return h(
    "div.slot",
    { role: "group", "aria-label": title },
    h("span.aim", {}, title),
    h("div.cards", {}, cards),
  );
}

export const showName = (show) =>
  `${show.player === "you" ? "Your" : "Their"} ${show.crib ? "crib" : "hand"}`;

function shows(view, drafted) {
  const item = (show, cards, points) =>
    h("li", {}, h("span", {}, showName(show)), chips(cards.join(" ")), h("b", {}, points));
  const next = view.next_show;
  const known =
    next &&
    (next.crib && next.cards.length === 2
      ? [...next.cards, ...drafted]
      : drafted.length
        ? drafted
        : next.cards);
  return h(
    "ul.shows",
    {},
    view.shows.map((show) => item(show, show.cards, show.points)),
    next && item(next, known, "?"),
  );
}

export function gameTable(tap) {
  const pegs = board();
  const cards = h("div.deal");
  let advised = [];

  function mark() {
    const left = [...advised];
    for (const card of cards.querySelectorAll("[data-card]")) {
      const at = left.findIndex((each) => each && card.dataset.card.startsWith(each));
      card.classList.toggle("advised", at >= 0 && Boolean(left.splice(at, 1)));
    }
  }

  function hand(view, chosen, drafted) {
    if (view.stage === "dealt") return [drafted.map(still), times(6 - drafted.length, gap)];
    const keeping = view.stage === "keep";
    const held = view.held.map((card, place) =>
      cardButton(card, keeping ? "Discard the" : "Play your", () => tap(place), {
        "data-card": card,
        "aria-pressed": keeping && String(chosen.includes(place)),
        disabled: !keeping && !view.playable.includes(card),
      }),
    );
    return held.length ? held : gap();
  }

  return {
    element: h("section.felt", { "aria-label": "The table" }, pegs.element, cards),
    advise(best) {
      advised = best;
      mark();
    },
    update(view, chosen, drafted) {
      const showing = view.shows.length > 0 || view.next_show;
      const begun = !["dealt", "keep"].includes(view.stage);
      pegs.update(
        view.score,
        view.behind,
        view.deal ? `Deal ${view.deal} · ${view.seat === "dealer" ? "your" : "their"} crib` : "",
      );
      const playing = view.mode === "play";
      const mine = !showing && group("Your cards", hand(view, chosen, drafted));
      const theirs =
        view.their_cards > 0 &&
        group(`Their ${view.their_cards}`, h("div.fan", {}, times(view.their_cards, back)));
      const count = view.stage === "play" && h("span.count", {}, `Count ${view.count}`);
      const cut = group("Cut", view.cut ? still(view.cut) : back());
      const beside = begun && !playing; // at a real table, the room goes to the advice
      fill(
        cards,
        (begun || playing) && h("div.across", {}, beside ? [mine, count, cut] : [cut, count, theirs]),
        begun && view.stage !== "cut" && h("ol.line", { "aria-label": "The play" }, playedCards(view.moves)),
        showing ? shows(view, drafted) : !beside && h("div.mine", {}, mine),
      );
      mark();
    },
  };
}
