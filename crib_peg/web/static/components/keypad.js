// Thirteen ranks, a go and an undo, by touch or by keyboard. A suit chosen first joins the rank.

import { button, h, svg } from "../lib/dom.js";
import { RANKS, SUITS, label, spoken } from "../lib/words.js";
import { pip } from "./cards.js";

export function keypad({ card, go, undo }) {
  let suit = "";

  function choose(chosen) {
    suit = suit === chosen ? "" : chosen;
    for (const [each, key] of suits) key.setAttribute("aria-pressed", each === suit);
  }

  function press(rank) {
    const pressed = rank + suit;
    choose(suit);
    card(pressed);
  }

  function suitKey(each, name) {
    const attributes = {
      class: `suit ${each}`,
      "aria-label": `Next card is ${name}`,
      "aria-pressed": "false",
    };
    const picture = svg("svg", { viewBox: "-11 -11 22 22" }, pip(each, 0, 0, 20));
    return h("button", { type: "button", onclick: () => choose(each), ...attributes }, picture);
  }

  const suits = Object.entries(SUITS).map(([each, name]) => [each, suitKey(each, name)]);
  const ranks = RANKS.map((rank) =>
    button(label(rank), () => press(rank), { class: "rank", "aria-label": spoken(rank) }),
  );
  const goKey = button("Go", go, { class: "go" });
  const keys = [ranks, goKey, suits.map(([, key]) => key), button("Undo", undo, { class: "rub" })];

  return {
    element: h("div.keypad", { role: "group", "aria-label": "Give a card" }, keys),
    allow({ cards = true, go = false, goName = "Go" }) {
      goKey.disabled = !go;
      goKey.textContent = goName;
      for (const key of ranks) key.disabled = !cards;
    },
    key(name) {
      const rank = rankOf(name);
      if (rank) press(rank);
      else if (Object.hasOwn(SUITS, name.toLowerCase())) choose(name.toLowerCase());
      else if (name.toLowerCase() === "g") go();
      else if (name === "Backspace") undo();
      else return false;
      return true;
    },
  };
}

export function rankOf(key) {
  const rank = key === "0" ? "T" : key.toUpperCase();
  return RANKS.includes(rank) ? rank : null;
}
