// Advice in brief, for the dock: what to do, and the first reason for it.

import { button, h } from "../lib/dom.js";
import { ROUGH, chanceToWin, label, listed, percent, plainly } from "../lib/words.js";
import { keepName } from "./advice.js";
import { chips } from "./cards.js";

const REPLIES_NAMED = 3;

const sentences = (text = "") => text.split(/(?<=\.) (?=[A-Z])/);

export function tip(verdict, reasons = [], action = null) {
  const said = plainly(reasons.filter(Boolean).join(" "));
  return [
    h("div.headline", {}, h("h2.verdict", {}, verdict), action),
    said && h("p.reason", { tabindex: 0 }, said),
  ];
}

// `notes` say what the advice is not.
export function playTip(advice, choose, notes = []) {
  const about = advice.precision === ROUGH ? "about " : "";
  const chance =
    advice.win !== null && `You win ${about}${chanceToWin(advice.win, advice.precision)} of the time.`;
  const remarks = [...notes, ...advice.notes, advice.opponent.stated && `If ${advice.opponent.stated}:`];
  if (advice.best) {
    const [top] = advice.plays;
    const verdict = `${advice.count ? "Play" : "Lead"} the ${label(top.card)}${top.points ? ` for ${top.points}` : ""}`;
    const take = button("Play it", () => choose(top.card, "you"), { class: "take primary" });
    return tip(verdict, [...remarks, sentences(advice.headline)[1], sentences(advice.why[0])[0]], take);
  }
  if (!advice.replies.length) return tip("The pegging is over", [...notes, chance]);
  const likeliest = advice.replies
    .slice(0, REPLIES_NAMED)
    .map((reply) => `${reply.card === "go" ? "go" : label(reply.card)} (${percent(reply.p)})`);
  return tip("Their turn", [...remarks, `Likeliest: ${listed(likeliest)}.`, chance]);
}

// Without `choose`, the hold is already the one on the table.
export function discardTip(advice, choose, notes = []) {
  const name = `${keepName(advice.best)}, as advised`;
  const take =
    choose && button("Do it", () => choose(advice.holds[0]), { class: "take primary", "aria-label": name });
  return tip(["Discard ", chips(advice.discard)], [...notes, ...advice.reasons.slice(0, 2)], take);
}
