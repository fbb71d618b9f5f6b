// Correcting a card of the deal in place: tap the wrong one, and then the right one.

import { h } from "../lib/dom.js";
import { cardButton } from "./cards.js";

// Every card of the deal. `pick` is given the start of the entry that changes one.
export function cardsToChange(view, picked, pick) {
  function group(title, cards, entryFor) {
    const faces = cards.map((card, at) => {
      const [entry, key] = [entryFor(card, at), `${title} ${at}`];
      return cardButton(card, `${title}: change the`, () => pick({ entry, key }), {
        "aria-pressed": String(picked?.key === key),
        "data-key": key,
      });
    });
    return faces.length > 0 && h("div.slot", {}, h("span.aim", {}, title), h("div.cards", {}, faces));
  }
  const played = view.moves.map((move) => move.card).filter((card) => card !== "go");
  return h(
    "div.changing",
    {},
    h(
      "div.slots",
      {},
      group("Your hand", view.hand, (card) => `change hand ${card} to`),
      group("Discards", view.dead, (card) => `change discard ${card} to`),
      group("Cut", view.cut ? [view.cut] : [], () => "change cut to"),
    ),
    group("The play", played, (_, at) => `change card ${at + 1} to`),
  );
}
