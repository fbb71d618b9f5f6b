// What the opponent may hold. The bars stay in the page, so that each card is seen to move them.

import { RANKS, chips, label, spoken, withSigns } from "./cards.js";
import { fill, h, percent } from "./dom.js";

const HOLDS_SHOWN = 8;

export function belief() {
  const title = h("h2");
  const columns = RANKS.map((rank) => {
    const [figure, bar, before] = [h("span.figure"), h("span.bar"), h("span.before")];
    const element = h(
      "li",
      { role: "img" },
      h("span.track", {}, bar, before, figure),
      h("b", {}, label(rank)),
    );
    return { rank, element, figure, bar, before };
  });
  const words = h("div");
  const element = h(
    "section.panel.belief",
    { hidden: true },
    title,
    h(
      "ul.ranks",
      {},
      columns.map((each) => each.element),
    ),
    words,
  );

  function update(view) {
    element.hidden = !view?.cards_left;
    if (element.hidden) return;
    title.textContent = view.cards_left === 1 ? "Their last card" : `Their ${view.cards_left} cards`;
    const top = Math.max(0.5, ...Object.values(view.ranks), ...Object.values(view.ranks_before));
    for (const { rank, element, figure, bar, before } of columns) {
      element.ariaLabel = `${spoken(rank)}: ${percent(view.ranks[rank])}`;
      figure.textContent = Math.round(100 * view.ranks[rank]);
      bar.style.height = figure.style.bottom = `${(100 * view.ranks[rank]) / top}%`;
      before.style.height = `${(100 * view.ranks_before[rank]) / top}%`;
      before.hidden = !view.moved;
    }
    const holds = view.cards_left > 1 ? view.holds.slice(0, HOLDS_SHOWN) : [];
    const styles = Object.entries(view.styles)
      .filter(([, p]) => p >= 0.05)
      .sort((a, b) => b[1] - a[1]);
    fill(
      words,
      h(
        "p.hint",
        {},
        "The chance, in percent, that they hold each rank.",
        view.moved && " The outline is before their last card.",
      ),
      holds.length > 0 && [
        h("h3", {}, "Likeliest hands"),
        h(
          "ul.holds",
          {},
          holds.map((hold) => h("li", {}, chips(hold.cards), percent(hold.p, 1))),
        ),
      ],
      view.clues.length > 0 && [
        h("h3", {}, "What their play has shown"),
        h(
          "ul.clues",
          {},
          view.clues.map((clue) => h("li", {}, withSigns(clue))),
        ),
      ],
      view.flush >= 0.1 && h("p", {}, `A flush: ${percent(view.flush)}.`),
      styles.length > 1 &&
        h("p.hint", {}, `Style: ${styles.map(([name, p]) => `${name} ${percent(p)}`).join(", ")}.`),
    );
  }

  return { element, update };
}
