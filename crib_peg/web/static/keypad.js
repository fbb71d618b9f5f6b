// Thirteen ranks, a go and a rub-out, by touch or by keyboard. A suit chosen first joins the rank.

import { RANKS, SUITS, label, pip, spoken } from "./cards.js";
import { button, h, sentence, svg } from "./dom.js";

export function keypad({ card, go, back }) {
  let suit = "";
  const prompt = h("p.prompt", { "aria-live": "polite" });
  const error = h("p.error", { role: "alert" });

  function choose(chosen) {
    suit = suit === chosen ? "" : chosen;
    for (const [each, key] of suits) key.ariaPressed = each === suit;
  }

  function press(rank) {
    const pressed = rank + suit;
    choose(suit);
    card(pressed);
  }

  const suits = Object.entries(SUITS).map(([each, name]) => [
    each,
    h(
      "button.suit",
      {
        type: "button",
        class: each,
        "aria-label": `Next card is ${name}`,
        "aria-pressed": "false",
        onclick: () => choose(each),
      },
      svg("svg", { viewBox: "-11 -11 22 22" }, pip(each, 0, 0, 20)),
    ),
  ]);
  const ranks = RANKS.map((rank) =>
    button(label(rank), () => press(rank), { class: "rank", "aria-label": spoken(rank) }),
  );
  const goKey = button("Go", go, { class: "go" });
  const keys = h(
    "div.keys",
    {},
    ranks,
    goKey,
    suits.map(([, key]) => key),
    button("Undo", back, { class: "rub" }),
  );

  return {
    element: h("section.keypad", { "aria-label": "Enter a card" }, prompt, error, keys),
    ask(text, { canGo = false, canRank = true } = {}) {
      if (prompt.textContent !== text) prompt.textContent = text;
      goKey.disabled = !canGo;
      for (const key of ranks) key.disabled = !canRank;
    },
    complain(message = "") {
      error.textContent = sentence(message);
    },
    key(name) {
      const rank = rankOf(name);
      if (rank) press(rank);
      else if (Object.hasOwn(SUITS, name.toLowerCase())) choose(name.toLowerCase());
      else if (name.toLowerCase() === "g") go();
      else if (name === "Backspace") back();
      else return false;
      return true;
    },
  };
}

export function rankOf(key) {
  const rank = key === "0" ? "T" : key.toUpperCase();
  return RANKS.includes(rank) ? rank : null;
}
