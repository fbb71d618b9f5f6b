// A table of figures. A tap on a heading says what its figure means.

import { button, h } from "../lib/dom.js";
import { TERMS } from "../lib/terms.js";

// A column is [heading, the cell for an item], or false to leave it out.
export function figures(caption, columns, items, best = null) {
  const shown = columns.filter(Boolean);
  const meaning = h("p.meaning", { role: "status" });

  function heading([name]) {
    if (!(name in TERMS)) return h("th", { scope: "col" }, name);
    const text = `${name}: ${TERMS[name]}`;
    const explain = () => (meaning.textContent = meaning.textContent === text ? "" : text);
    return h(
      "th",
      { scope: "col" },
      button(name, explain, { class: "term", "aria-label": `${name}: explain` }),
    );
  }

  function row(item) {
    const cells = shown.map(([, cell]) => h("td", {}, cell(item)));
    return h("tr", { class: item === best && "best" }, cells);
  }

  const head = h("thead", {}, h("tr", {}, shown.map(heading)));
  const table = h("table", {}, h("caption.unseen", {}, caption), head, h("tbody", {}, items.map(row)));
  return [meaning, h("div.wide", { tabindex: 0, role: "group", "aria-label": caption }, table)];
}
