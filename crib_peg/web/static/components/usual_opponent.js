// Whom I usually play. It is asked once, and is then the opponent of each new position and game.

import { button, h } from "../lib/dom.js";
import { settings } from "../lib/storage.js";

const usual = settings["usual opponent"];
const KINDS = [
  ["All sorts", ""],
  ["Tournament players", "tournament"],
];
const WHERE_TO_CHANGE = " You can change this in Study, under Opponents.";

export const usualOpponent = () => usual.get() ?? "";

// A panel that asks, until it has been answered; or `always`.
export function whomIPlay(onAnswer, always = false) {
  const choices = KINDS.map(([text, name]) => button(text, () => choose(name)));
  const element = h(
    "section.panel",
    {},
    h("h2", {}, "Whom do you usually play?"),
    h("div.actions", {}, choices),
    h("p.hint", {}, "It never takes a tournament player for a beginner.", !always && WHERE_TO_CHANGE),
  );

  function draw() {
    element.hidden = !always && usual.get() !== null;
    choices.forEach((choice, at) => choice.setAttribute("aria-pressed", KINDS[at][1] === usual.get()));
  }

  function choose(name) {
    usual.set(name);
    draw();
    onAnswer(name);
  }

  draw();
  return element;
}
