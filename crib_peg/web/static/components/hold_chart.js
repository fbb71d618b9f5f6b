// The first card from every hold, as tiles grouped under rules. A tile opens in Analyse.

import { button, field, fill, h } from "../lib/dom.js";
import { addressOf } from "../lib/position.js";
import { remembered } from "../lib/storage.js";
import { KEPT, cardsIn, label, percent, plainly, sameRanks, signed, spoken } from "../lib/words.js";
import { chips } from "./cards.js";

const TILES_SHOWN = 12;
const EXCEPTION = 0.1; // points that its rule must lose
const MISLEADS = 0.5; // and for a hold to be named beside its rule
const FULL_TINT = 1.5; // points from the usual hold

const typed = remembered("sessionStorage", "chart lookup");

function linkTo(hold, chart, opponent) {
  const lead = chart.lead ? { played: `p:${chart.lead}`, dealer: true } : {};
  return addressOf({ hand: hold.hold, opponent, ...lead });
}

function verdictOn(hold, chart, opponent) {
  const rule = chart.rules.find((each) => each.number === hold.rule);
  const ruled = `the rule's ${label(hold.rule_card)}`;
  const isException = hold.rule_cost >= EXCEPTION;
  return [
    h(
      "div.headline",
      {},
      h("h2", {}, `${chart.lead ? "Play" : "Lead"} the ${label(hold.best)}`),
      h("a.button", { href: linkTo(hold, chart, opponent) }, "Analyse"),
    ),
    h("p", {}, `Rule ${rule.number}: ${plainly(rule.text)}`),
    isException && h("p.note", {}, `This hold is an exception: ${ruled} loses ${hold.rule_cost.toFixed(2)}.`),
    !isException && h("p", {}, hold.rule_card === hold.best ? "It follows its rule." : `Here ${ruled} is all but as good.`),
  ];
}

function lookup(chart, opponent) {
  const input = h("input", { placeholder: "5 6 8 9", autocomplete: "off", value: typed.get(), oninput: find });
  const [labelled, found] = [field("Look up your four cards", input), h("div.found", { role: "status" })];

  function find() {
    typed.set(input.value);
    const text = input.value.replace(/10|0/g, "T").replace(/1(?!$)/g, "A");
    const cards = cardsIn(text);
    const hold = chart.holds.find((each) => sameRanks([...each.hold], cards));
    const isUnread = /[^\sA1-9TJQKcdhs♣♦♥♠,-]/i.test(text);
    fill(found, hold && !isUnread && verdictOn(hold, chart, opponent));
    if (isUnread) labelled.complain("give ranks, such as A 4 10 K");
    else labelled.complain(!hold && cards.length >= KEPT ? "those are not four cards that you could hold" : "");
  }
  find();
  return [labelled, found];
}

function tile(hold, chart, opponent, usualNet) {
  const best = hold.hold.indexOf(hold.best);
  const lean = Math.max(-1, Math.min(1, (hold.net - usualNet) / FULL_TINT));
  const colour = `var(--${lean > 0 ? "you" : "they"}) ${Math.round(45 * Math.abs(lean))}%`;
  return h(
    "a.tile",
    {
      href: linkTo(hold, chart, opponent),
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
    const misled = holds.filter((hold) => hold.rule_cost >= MISLEADS).sort((a, b) => b.rule_cost - a.rule_cost);
    const warning = (hold) =>
      h("li", {}, chips(hold.hold), ` the ${label(hold.best)}, by ${hold.rule_cost.toFixed(2)}`);
    return h(
      "section.panel",
      {},
      title,
      misled.length > 0 && h("div.note", {}, "The rule misleads with:", h("ul.holds", {}, misled.map(warning))),
      tiles,
    );
  }

  return [
    h(
      "section.panel",
      {},
      lookup(chart, opponent),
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
