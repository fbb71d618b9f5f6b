// Analyse one position. All of it is in the address, so Back, reload and bookmarks work.

import { discardAdvice, playAdvice } from "./advice.js";
import { api, inTurn, latestOnly } from "./api.js";
import { belief } from "./belief.js";
import { board } from "./board.js";
import { cardButton, cardsIn, gap, playedCards } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { keypad } from "./keypad.js";
import { seated, setup } from "./setup.js";

const KEYS = ["hand", "dead", "cut", "played", "ahead", "seat", "score", "opponent", "objective"];
const SLOTS = { hand: ["Your hand", 4], dead: ["Discards", 2], cut: ["Cut", 1] };
const PROMPTS = { hand: "Tap the four cards that you kept", dead: "Your two discards, or tap “The play” to skip", cut: "The cut, or tap “The play” to skip" };
const PAUSE = 300; // milliseconds without a tap, before a re-solve is asked for
const EXAMPLE = { hand: "4h 7c 7d 8s", dead: "9d Qs", cut: "7h", played: "Ks 7 7s 7 6c", seat: "dealer", score: "103-113" };

export function address(position) {
  const given = KEYS.filter((key) => position[key]).map((key) => [key, position[key]]);
  return `#/analyse${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

const words = (text) => text.split(" ").filter(Boolean);

function request(position, effort) {
  const { hand, dead, cut, played, seat, score, opponent, objective } = position;
  const scored = score && cut;
  const aim = scored || ["net", "offense", "defense"].includes(objective) ? objective : "";
  return { hand, dead, cut, played, dealer: seat === "dealer", start_score: scored ? score : "", opponent, objective: aim, effort };
}

// The server sees nothing until the hand is whole, and the score not until the cut.
function checkEarly({ hand, score }) {
  const suited = cardsIn(hand).filter((card) => card[1]);
  if (new Set(suited).size < suited.length) throw new Error("that card is already in your hand");
  const figures = score.normalize("NFKC").match(/\d+/g) ?? [];
  if (score && (figures.length !== 2 || Math.max(...figures) > 120)) throw new Error("write yours first, like 117-111, each up to 120");
}

export function analyseView() {
  let position = {};
  let advice = null;
  let target = "hand";
  const queue = inTurn();
  const fresh = latestOnly();
  const pegs = board();
  const opponent = belief();
  const slots = h("div.slots");
  const play = h("div.play");
  const verdict = h("section.panel.advice", { "aria-label": "Advice" });
  const working = h("p.working", { role: "status" });
  const announcer = h("p.unseen", { role: "status" });
  const form = setup((changes) => change(() => aimed("hand" in changes ? "played" : target, changes), form.complain));
  const keys = keypad({
    card: (card) => change(() => added(card)),
    go: () => change(() => playing("go")),
    back: () => change(removed),
  });

  const held = (slot) => cardsIn(position[slot]);
  const mark = (player) => ((player === "you") === (position.seat === "dealer") ? "d:" : "p:");
  const line = () => (advice?.moves ?? []).filter((move) => move.card !== "go").map((move) => mark(move.player) + move.card);

  const trailingGos = () => advice?.moves.slice(advice.moves.findLastIndex((move) => move.card !== "go") + 1) ?? [];

  const otherSeat = () => (position.seat === "dealer" ? "" : "dealer");

  function aimed(name, changes) {
    target = name;
    return changes;
  }

  function theirHand() {
    const theirs = [...line(), ...words(position.ahead)].filter((each) => each.startsWith(mark("they")));
    return theirs.length === 4 && theirs.map((each) => each.slice(2)).join(" ");
  }

  function theirSide() {
    const score = position.score.match(/\d+/g)?.reverse().join("-") ?? "";
    return aimed("played", { hand: theirHand(), dead: "", seat: otherSeat(), score, played: line().join(" ") });
  }

  function added(card) {
    if (target === "played") return playing(card);
    return { [target]: [...held(target).slice(0, SLOTS[target][1] - 1), card].join(" ") };
  }

  function removed() {
    const written = words(position.played);
    if (target === "played" && written.length && (!advice || written.at(-1) === "go")) {
      return { played: written.slice(0, -1).join(" ") };
    }
    if (target === "played" && line().length) return stepTo(line().length - 1);
    const filled = Object.keys(SLOTS).findLast((slot) => held(slot).length);
    if (target === "played" || !held(target).length) target = filled ?? "hand";
    return { [target]: held(target).slice(0, -1).join(" ") };
  }

  function playing(written) {
    const [next = "", ...later] = words(position.ahead);
    const same = cardsIn(next.slice(2))[0]?.[0] === cardsIn(written.replace(/^.:/, ""))[0]?.[0];
    target = "played";
    return { played: `${position.played} ${written}`.trim(), ahead: written === "go" ? position.ahead : same ? later.join(" ") : "" };
  }

  function stepTo(length) {
    const whole = [...line(), ...words(position.ahead)];
    target = "played";
    return { played: whole.slice(0, Math.max(length, 0)).join(" "), ahead: whole.slice(Math.max(length, 0)).join(" ") };
  }

  // A change that the rules refuse is not made.
  function change(changes, complain = (error) => keys.complain(error.message)) {
    return queue(async () => {
      const next = { ...position, ...changes() };
      if (cardsIn(next.hand).length < 4) Object.assign(next, { played: "", ahead: "" });
      try {
        checkEarly(next);
        const found = await advise(next);
        if (!verdict.isConnected) return;
        if (address(next) !== address(position)) history.pushState(null, "", address(next));
        document.querySelector("nav a").hash = address(next);
        show(next, found);
      } catch (error) {
        complain(error);
      }
    });
  }

  const advise = (next) => (cardsIn(next.hand).length >= 4 ? api("advice", request(next, 0)) : null);

  function show(next, found) {
    const size = (slot) => cardsIn(next[slot]).length;
    const grew = target in SLOTS && size(target) > held(target).length;
    if (size("hand") < 4) target = "hand";
    else if (grew && next.played) target = size(target) === SLOTS[target][1] ? "played" : target;
    else if (grew && size(target) === SLOTS[target][1]) {
      const later = Object.keys(SLOTS).slice(Object.keys(SLOTS).indexOf(target) + 1);
      target = later.find((slot) => !size(slot)) ?? "played";
    }
    [position, advice] = [next, found];
    keys.complain();
    form.update(position);
    draw();
    const signal = fresh();
    if (found?.score) refine(position, signal);
  }

  // The quick answer is shown first, and the re-solved one takes its place.
  function refine(asked, signal) {
    setTimeout(async () => {
      if (signal.aborted) return;
      working.textContent = "Checking whether the score calls for a re-solve…";
      const found = await api("advice", request(asked), signal).catch(() => null);
      if (signal.aborted) return;
      working.textContent = "";
      if (found?.resolved) {
        advice = found;
        draw();
      }
    }, PAUSE);
  }

  function slot(name) {
    const [title, size] = SLOTS[name];
    const unplayed = cardsIn(advice?.held ?? position.hand);
    const cards = (name === "hand" && advice ? cardsIn(advice.hand) : held(name)).map((card, index, all) => {
      if (name !== "hand" || target !== "played") {
        return cardButton(card, "Remove the", () => change(() => aimed(name, { [name]: all.toSpliced(index, 1).join(" ") })));
      }
      const left = unplayed.includes(card) && unplayed.splice(unplayed.indexOf(card), 1);
      return cardButton(card, "Play your", () => change(() => playing(mark("you") + card)), { disabled: !left, class: left && card[0] === advice?.best && "advised" });
    });
    const gaps = Array.from({ length: Math.max(size - cards.length, 0) }, gap);
    return h("div.slot", { class: name }, aim(name, title), h("div.cards", { onclick: (event) => event.target.matches(".gap") && point(name) }, cards, gaps));
  }

  const aim = (name, title) => button(title, () => point(name), { class: "aim", "aria-pressed": String(target === name), disabled: name !== "hand" && !advice });

  function point(name) {
    if (advice || name === "hand") target = name;
    draw();
  }

  function drawPlay() {
    const moves = (advice?.moves ?? []).filter((move) => move.card !== "go");
    const ahead = words(position.ahead);
    const step = (length) => () => change(() => stepTo(length()));
    fill(
      play,
      h(
        "div.heading",
        {},
        aim("played", "The play"),
        advice && h("span.count", {}, `Count ${advice.count}`),
        button("‹", step(() => line().length - 1), { "aria-label": "Step back", disabled: !moves.length }),
        button("›", step(() => line().length + 1), { "aria-label": "Step forward", disabled: !ahead.length }),
      ),
      h(
        "ol.line",
        {},
        playedCards(advice?.moves ?? [], (card, index) => cardButton(card, `Go back to before card ${index + 1}, the`, step(() => index))),
        ahead.flatMap((written, index) =>
          cardsIn(written.slice(2)).map((card) => h("li.ahead", {}, cardButton(card, `Go on to card ${moves.length + index + 1}, the`, step(() => moves.length + index + 1)))),
        ),
      ),
    );
  }

  async function rankDiscards() {
    fresh();
    try {
      const cards = `${position.hand} ${position.dead}`;
      const found = await api("discard", { cards, dealer: position.seat === "dealer", score: position.score });
      const keep = (hold) => change(() => ({ hand: hold.keep, dead: hold.discard, played: "", ahead: "" }));
      fill(verdict, discardAdvice(found, keep), button("Back to the play", draw));
    } catch (error) {
      keys.complain(error.message);
    }
  }

  function draw() {
    const start = position.score.match(/\d+/g)?.map(Number) ?? [0, 0];
    const now = advice?.score ?? [0, 1].map((player) => (start[player] ?? 0) + (advice?.pegged[player] ?? 0));
    const dealt = position.seat === "dealer" ? "You dealt" : "They dealt";
    const seat = button(`${dealt} ⇄`, () => change(() => seated(position, otherSeat())), { "aria-label": `${dealt}: change who dealt`, "data-key": "seat" });
    pegs.update(now, [start[0], start[1] ?? 0], seat);
    fill(slots, Object.keys(SLOTS).map(slot));
    drawPlay();
    opponent.update(advice?.opponent);
    working.textContent = "";
    const whose = advice?.best ? "Your card" : advice?.replies.length ? "Their card" : advice ? "The pegging is over" : "Undo takes back the last card";
    const assumed = !position.played.endsWith("go") && trailingGos().some((move) => move.player === "they");
    keys.ask(PROMPTS[target] ?? (assumed ? "Their card, or yours after their go" : whose), { canGo: target === "played" && assumed });
    const choose = (card, player) => change(() => playing(card === "go" ? card : mark(player) + card));
    fill(
      verdict,
      advice ? playAdvice(advice, choose) : welcome(),
      advice && position.score && !position.cut && h("p.note", {}, "Give the cut to play to the score. Until then this is for points."),
      working,
      h(
        "div.actions",
        {},
        advice && held("dead").length === 2 && button("Rank the discards", rankDiscards),
        advice && theirHand() && button("See their side", () => change(theirSide)),
        position.hand && h("a.button", { href: "#/analyse" }, "New position"),
      ),
    );
    announcer.textContent = advice ? verdict.querySelector("h2").textContent : "";
  }

  const welcome = () => [
    h("h2.verdict", {}, "Which card should you play?"),
    h("p", {}, "Tap in the four cards that you kept, or paste a line from a forum. Then add each card as it falls, and watch what it says about their hand."),
    h("p.hint.keyboard", {}, "On a keyboard: A, 2 to 9, T, J, Q, K for ranks; C, D, H or S first for a suit; G for go; the arrows to step."),
    h("div.actions", {}, h("a.button.primary", { href: address(EXAMPLE) }, "Try an example")),
  ];

  return {
    element: h(
      "div.columns",
      {},
      h("h1.unseen", {}, "Analyse a position"),
      h("div.side", {}, h("section.felt", { "aria-label": "The table" }, pegs.element, slots, play), keys.element, form.element),
      h("div.side", {}, verdict, opponent.element, announcer),
    ),
    update(query) {
      const next = Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? ""]));
      queue(async () => {
        target = "played";
        try {
          show(next, await advise(next));
          if (query.has("discards")) rankDiscards();
        } catch (error) {
          show(next, null);
          keys.complain(error.message);
        }
      });
    },
    key(name) {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[name];
      if (step) change(() => stepTo(line().length + step));
      return step || keys.key(name);
    },
  };
}
