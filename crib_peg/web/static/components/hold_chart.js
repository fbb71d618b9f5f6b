// The first card from every hold, as tiles grouped under rules. A tile opens in Analyse.

import { button, fill, h } from "../lib/dom.js";
import { addressOf } from "../lib/position.js";
import { label, percent, plainly, signed, spoken } from "../lib/words.js";

const TILES_SHOWN = 12;
const EXCEPTION = 0.1; // points that its rule must lose
const FULL_TINT = 1.5; // points from the usual hold

function tile(hold, chart, opponent, usualNet) {
  const lead = chart.lead ? { played: `p:${chart.lead}`, dealer: true } : {};
  const best = hold.hold.indexOf(hold.best);
  const lean = Math.max(-1, Math.min(1, (hold.net - usualNet) / FULL_TINT));
  const colour = `var(--${lean > 0 ? "you" : "they"}) ${Math.round(45 * Math.abs(lean))}%`;
  return h(
    "a.tile",
    {
      href: addressOf({ hand: hold.hold, opponent, ...lead }),
      class: hold.rule_cost >= EXCEPTION && "exception",
      style: { background: `color-mix(in srgb, ${colour}, var(--panel))` },
      "aria-label": `${[...hold.hold].map(spoken).join(" ")}: the ${spoken(hold.best)}, ${signed(hold.net)}`,
    },
    h(
      "span",
      {},
      [...hold.hold].map((card, place) => h(place === best ? "b" : "i", {}, label(card))),
    ),
    h("small", {}, signed(hold.net)),
  );
}

export function holdChart(chart, opponent) {
  const usualNet = chart.holds.reduce((sum, hold) => sum + hold.share * hold.net, 0);

  function group(rule) {
    const holds = chart.holds.filter((hold) => hold.rule === rule.number);
    const tiles = h("div.tiles");
    const show = (some) =>
      fill(
        tiles,
        some.map((hold) => tile(hold, chart, opponent, usualNet)),
        some.length < holds.length && button(`All ${holds.length}`, () => show(holds)),
      );
    show(holds.length > TILES_SHOWN ? holds.slice(0, TILES_SHOWN - 1) : holds);
    const title = h(
      "h2",
      {},
      `${rule.number}. ${plainly(rule.text)} `,
      h("span.hint", {}, `${percent(rule.share)} of hands`),
    );
    return h("section.panel", {}, title, tiles);
  }

  return [
    h(
      "section.panel",
      {},
      h(
        "p",
        {},
        `Use the first rule that fits. That loses ${chart.cost.toFixed(2)} points a deal beside the best card.`,
      ),
      h(
        "p.hint",
        {},
        "Common holds come first. Each marks its best card, and gives that card's net points: blue is " +
          "better than usual, and orange worse. A dashed one is an exception to its rule. Tap one to analyse it.",
      ),
    ),
    chart.rules.map(group),
  ];
}
