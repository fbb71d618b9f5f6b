// The felt of an analysis: the board, my cards, and the play. `change` takes an edit of position.js.

import { board } from "./board.js";
import { cardButton, cardsIn, gap, playedCards } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { SIZES, emptied, line, playing, scores, seated, stepBy, stepTo, words } from "./position.js";

const TITLES = { hand: "Your hand", dead: "Discards", cut: "Cut", played: "The play" };

export function analyseTable(change, point) {
  const pegs = board();
  const cards = h("div");

  function title({ advice, target }, name) {
    return button(TITLES[name], () => point(name), {
      class: "aim",
      "aria-pressed": String(target === name),
      disabled: name !== "hand" && !advice,
    });
  }

  function toPlay(advice) {
    const unplayed = cardsIn(advice.held);
    return cardsIn(advice.hand).map((card) => {
      const held = unplayed.includes(card) && unplayed.splice(unplayed.indexOf(card), 1);
      const attributes = { disabled: !held, class: held && card[0] === advice.best && "advised" };
      return cardButton(card, "Play your", () => change((study) => playing(study, card, "you")), attributes);
    });
  }

  function slot(study, name) {
    const held = cardsIn(study.position[name]);
    const toRemove = held.map((card, index) =>
      cardButton(card, "Remove the", () => change(() => emptied(name, held, index))),
    );
    const faces =
      name === "hand" && study.target === "played" && study.advice ? toPlay(study.advice) : toRemove;
    const gaps = Array.from({ length: Math.max(SIZES[name] - faces.length, 0) }, gap);
    const onclick = (event) => event.target.matches(".gap") && point(name);
    return h("div.slot", {}, title(study, name), h("div.cards", { onclick }, faces, gaps));
  }

  function play(study) {
    const [played, ahead] = [line(study).length, words(study.position.ahead)];
    const step = (by) => () => change((now) => stepBy(now, by));
    const jump = (length) => () => change((now) => stepTo(now, length));
    const later = (written, index) =>
      cardsIn(written.slice(2)).map((card) =>
        h(
          "li.ahead",
          {},
          cardButton(card, `Go on to card ${played + index + 1}, the`, jump(played + index + 1)),
        ),
      );
    return [
      h(
        "div.heading",
        {},
        title(study, "played"),
        study.advice && h("span.count", {}, `Count ${study.advice.count}`),
        button("‹", step(-1), { "aria-label": "Step back", disabled: !played }),
        button("›", step(1), { "aria-label": "Step forward", disabled: !ahead.length }),
      ),
      h(
        "ol.line",
        {},
        playedCards(study.advice?.moves ?? [], (card, index) =>
          cardButton(card, `Go back to before card ${index + 1}, the`, jump(index)),
        ),
        ahead.map(later),
      ),
    ];
  }

  return {
    element: h("section.felt", { "aria-label": "The table" }, pegs.element, cards),
    update(study) {
      const { position, advice } = study;
      const start = [0, 1].map((player) => scores(position)[player] ?? 0);
      const now = advice?.score ?? start.map((points, player) => points + (advice?.pegged[player] ?? 0));
      const dealt = position.seat === "dealer" ? "You dealt" : "They dealt";
      const attributes = { "aria-label": `${dealt}: change who dealt`, "data-key": "seat" };
      pegs.update(
        now,
        start,
        button(`${dealt} ⇄`, () => change(seated), attributes),
      );
      fill(
        cards,
        h(
          "div.slots",
          {},
          Object.keys(SIZES).map((name) => slot(study, name)),
        ),
        play(study),
      );
    },
  };
}
