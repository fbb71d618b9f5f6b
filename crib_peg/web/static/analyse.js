// Analyse one position. All of it is in the address, so Back, reload and bookmarks work.

import { discardAdvice, playAdvice } from "./advice.js";
import { analyseTable } from "./analyse_table.js";
import { api, inTurn, latestOnly } from "./api.js";
import { belief } from "./belief.js";
import { cardsIn } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { keypad } from "./keypad.js";
import * as edit from "./position.js";
import { setup } from "./setup.js";

const PAUSE = 300; // milliseconds without a tap, before a re-solve is asked for
const EXAMPLE = {
  hand: "4h 7c 7d 8s",
  dead: "9d Qs",
  cut: "7h",
  played: "Ks 7 7s 7 6c",
  seat: "dealer",
  score: "103-113",
};
const PROMPTS = {
  hand: "Tap the four cards that you kept",
  dead: "Your two discards, or tap “The play” to skip",
  cut: "The cut, or tap “The play” to skip",
};

const welcome = () => [
  h("h2.verdict", {}, "Which card should you play?"),
  h(
    "p",
    {},
    "Tap in the four cards that you kept, or paste a line from a forum. Then add each card as it falls.",
  ),
  h(
    "p.hint.keyboard",
    {},
    "Keys: A, 2 to 9, T, J, Q, K for ranks; C, D, H or S first for a suit; G for go; arrows to step.",
  ),
  h("div.actions", {}, h("a.button.primary", { href: edit.address(EXAMPLE) }, "Try an example")),
];

function prompt(study) {
  const { advice, target } = study;
  if (target in PROMPTS) return PROMPTS[target];
  if (!advice) return "Undo takes back the last card";
  if (edit.assumesGo(study)) return "Their card, or yours after their go";
  return advice.best ? "Your card" : advice.replies.length ? "Their card" : "The pegging is over";
}

const advise = (position) => (edit.isWhole(position) ? api("advice", edit.request(position, 0)) : null);

export function analyseView() {
  let study = null;
  const queue = inTurn();
  const fresh = latestOnly();
  const table = analyseTable(change, point);
  const opponent = belief();
  const verdict = h("section.panel.advice", { "aria-label": "Advice" });
  const working = h("p.working", { role: "status" });
  const announcer = h("p.unseen", { role: "status" });
  const form = setup((changes) => change(changes, form.complain));
  const keys = keypad({
    card: (card) => change((now) => edit.added(now, card)),
    go: () => change((now) => edit.playing(now, "go")),
    back: () => change(edit.undone),
  });

  // A change that the rules refuse is not made.
  function change(changes, complain = (error) => keys.complain(error.message)) {
    return queue(async () => {
      const { target, ...position } = { ...study.position, target: study.target, ...changes(study) };
      if (!edit.isWhole(position)) Object.assign(position, { played: "", ahead: "" });
      try {
        edit.checkEarly(position);
        const [advice, address] = [await advise(position), edit.address(position)];
        if (!verdict.isConnected) return;
        if (address !== edit.address(study.position)) history.pushState(null, "", address);
        document.querySelector("nav a").hash = address;
        show(position, advice, target);
      } catch (error) {
        complain(error);
      }
    });
  }

  function point(target) {
    queue(() => draw({ target: study.advice ? target : "hand" }));
  }

  function show(position, advice, target) {
    const signal = fresh();
    keys.complain();
    form.update(position);
    working.textContent = "";
    draw({ position, advice, target: edit.isWhole(position) ? target : "hand" });
    if (advice?.score) setTimeout(() => signal.aborted || refine(signal), PAUSE);
  }

  // The quick answer is shown first, and the re-solved one takes its place.
  async function refine(signal) {
    const slow = setTimeout(
      () => signal.aborted || (working.textContent = "Re-solving for the score…"),
      PAUSE,
    );
    const advice = await api("advice", edit.request(study.position), signal).catch(() => null);
    clearTimeout(slow);
    if (signal.aborted) return;
    working.textContent = "";
    if (advice?.resolved) draw({ advice });
  }

  async function rankDiscards() {
    const { hand, dead, seat, score, opponent, objective } = study.position;
    const aim = objective === "net" || (score && ["win", "match", "money"].includes(objective)) ? objective : "";
    fresh();
    try {
      const found = await api("discard", {
        cards: `${hand} ${dead}`,
        dealer: seat === "dealer",
        score,
        opponent,
        objective: aim,
      });
      const keep = (hold) => change(() => ({ hand: hold.keep, dead: hold.discard, played: "", ahead: "" }));
      fill(
        verdict,
        discardAdvice(found, keep),
        button("Back to the play", () => change(() => ({}))),
      );
    } catch (error) {
      keys.complain(error.message);
    }
  }

  function draw(changed) {
    study = { ...study, ...changed };
    const { position, advice, target } = study;
    table.update(study);
    opponent.update(advice?.opponent);
    keys.ask(prompt(study), { canGo: target === "played" && edit.assumesGo(study) });
    fill(
      verdict,
      advice
        ? playAdvice(advice, (card, player) => change((now) => edit.playing(now, card, player)))
        : welcome(),
      advice &&
        position.score &&
        !position.cut &&
        h("p.note", {}, "Give the cut to play to the score. Until then this is for points."),
      working,
      h(
        "div.actions",
        {},
        advice &&
          cardsIn(position.dead).length === edit.SIZES.dead &&
          button("Rank the discards", () => queue(rankDiscards)),
        advice && edit.theirHand(study) && button("See their side", () => change(edit.theirSide)),
        position.hand && h("a.button", { href: "#/analyse" }, "New position"),
      ),
    );
    announcer.textContent = advice ? verdict.querySelector("h2").textContent : "";
  }

  return {
    element: h(
      "div.columns",
      {},
      h("h1.unseen", {}, "Analyse a position"),
      h("div.side", {}, table.element, keys.element, form.element),
      h("div.side", {}, verdict, opponent.element, announcer),
    ),
    update(query) {
      const position = edit.fromQuery(query);
      queue(async () => {
        try {
          show(position, await advise(position), "played");
          if (query.has("discards")) await rankDiscards();
        } catch (error) {
          show(position, null, "played");
          keys.complain(error.message);
        }
      });
    },
    key(name) {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[name];
      if (step) change((now) => edit.stepBy(now, step));
      return step || keys.key(name);
    },
  };
}
