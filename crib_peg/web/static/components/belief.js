// What the opponent may hold. The bars stay in the page, so that each card is seen to move them.

import { fill, folded, h, paragraphs } from "../lib/dom.js";
import { RANKS, label, percent, spoken } from "../lib/words.js";
import { chips } from "./cards.js";

const HOLDS_SHOWN = 8;

export function belief(...more) {
  const title = h("h2");
  const columns = RANKS.map((rank) => {
    const [figure, bar, before] = [h("span.figure"), h("span.bar"), h("span.before")];
    const element = h(
      "div",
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
      "div.ranks",
      {},
      columns.map((each) => each.element),
    ),
    words,
    more,
  );

  function update(view) {
    element.hidden = !view?.cards_left;
    if (element.hidden) return;
    title.textContent = view.cards_left === 1 ? "Their last card" : `Their ${view.cards_left} cards`;
    const top = Math.max(0.5, ...Object.values(view.ranks), ...Object.values(view.ranks_before));
    for (const { rank, element, figure, bar, before } of columns) {
      element.setAttribute("aria-label", `${spoken(rank)}: ${percent(view.ranks[rank])}`);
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
      paragraphs([view.stated && `This takes it that ${view.stated}.`, view.moved]),
      paragraphs(
        Object.entries(view.asked).map(([ranks, p]) => `They hold ${ranks} ${percent(p, 1)} of the time.`),
      ),
      view.flush >= 0.1 && h("p", {}, `A flush: ${percent(view.flush)}.`),
      holds.length > 0 &&
        folded(
          "Their likeliest hands",
          h(
            "ul.holds",
            {},
            holds.map((hold) => h("li", {}, chips(hold.cards), percent(hold.p, 1))),
          ),
        ),
      view.clues.length > 0 && folded("What their play has shown", paragraphs(view.clues)),
      styles.length > 1 &&
        h("p.hint", {}, `Style: ${styles.map(([name, p]) => `${name} ${percent(p)}`).join(", ")}.`),
    );
  }

  return { element, update };
}
