// Putting a real game right: the board, a penalty and muggins.

import { button, field, folded, h } from "../lib/dom.js";
import { kept } from "../lib/storage.js";

const PENALTY = 2;

// `enter(text, complain)` sends an entry, and says whether it was taken.
export function corrections(id, enter) {
  function form(title, command, action, attributes) {
    const input = kept(h("input", { autocomplete: "off", ...attributes }), `${command} ${id}`);
    const labelled = field(title, input);
    async function onsubmit(event) {
      event.preventDefault();
      labelled.complain();
      if (await enter(`${command} ${input.value}`, labelled.complain)) input.taken();
    }
    return h("form.inline", { onsubmit }, labelled, h("button", {}, action));
  }

  const penalty = (text, taker) =>
    button(`${PENALTY} to ${text}`, () => enter(`penalty ${PENALTY} to ${taker}`));
  return [
    form("Correct the board, yours first", "score", "Set", { placeholder: "45-38" }),
    folded(
      "Muggins and penalties",
      form("Points that the last score missed", "muggins", "Muggins", { inputmode: "numeric" }),
      h("div.actions", {}, penalty("you", "me"), penalty("them", "them")),
    ),
  ];
}
