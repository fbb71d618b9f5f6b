// What the opponent may hold. The bars stay in the page, so that each card is seen to move them.

import { fill, h, paragraphs } from "../lib/dom.js";
import { RANKS, label, spoken } from "../lib/words.js";
import { drawSheet } from "./sheet.js";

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

  function update(advice) {
    const [sheet] = advice?.belief ?? [];
    const bars = sheet?.blocks.find((block) => block.kind === "bars");
    element.hidden = !bars;
    if (element.hidden) return;
    title.textContent = sheet.title;
    const top = Math.max(0.5, ...Object.values(bars.chances), ...Object.values(bars.before ?? {}));
    for (const { rank, element, figure, bar, before } of columns) {
      element.setAttribute("aria-label", `${spoken(rank)}: ${bars.written[rank]}`);
      figure.textContent = Math.round(100 * bars.chances[rank]);
      bar.style.height = figure.style.bottom = `${(100 * bars.chances[rank]) / top}%`;
      before.style.height = `${(100 * (bars.before?.[rank] ?? 0)) / top}%`;
      before.hidden = !bars.before;
    }
    const outline = bars.before && " The outline is before their last card.";
    const key = h("p.hint", {}, "The chance, in percent, that they hold each rank.", outline);
    fill(words, key, paragraphs([advice.opponent.moved]), drawSheet(sheet.blocks));
  }

  return { element, update };
}
