// A game, followed or played. The server keeps it; this sends entries and draws what comes back.

import { discardAdvice, playAdvice } from "./advice.js";
import { api, inTurn, latestOnly } from "./api.js";
import { belief } from "./belief.js";
import { cardsIn, withSigns } from "./cards.js";
import { button, field, fill, h, remembered, sentence } from "./dom.js";
import { gameTable, showName } from "./game_table.js";
import { keypad, rankOf } from "./keypad.js";

const LOG_SHOWN = 3;

export function gameView(id) {
  let game = null;
  let chosen = []; // places in my hand, at the discard
  const draft = remembered("sessionStorage", `draft ${id}`); // cards tapped but not yet sent
  const queue = inTurn();
  const fresh = latestOnly();
  const table = gameTable(tap);
  const opponent = belief();
  const status = h("section.panel.status", { "aria-label": "Your move" });
  const news = h("div.news", { role: "log" });
  const controls = h("div");
  const error = h("p.error", { role: "alert" });
  const verdict = h("section.panel.advice", { "aria-label": "Advice", hidden: true });
  const more = h("section.panel.more", { hidden: true });
  const keys = keypad({
    card: (card) => queue(() => keyed(card)),
    go: () => queue(() => send("go")),
    back: () => queue(rubOut),
  });
  const following = () => game.view.mode === "follow";
  const drafted = () => cardsIn(draft.get());
  fill(status, news, controls, error);
  keys.element.hidden = true;

  const advised = () => (following() && !verdict.inert ? verdict.querySelector(".best .pick") : null);

  function complain(message = "") {
    if (game && following()) keys.complain(message);
    else error.textContent = sentence(message);
  }

  // A control stands for the moment at which it was drawn; a key, for whenever its turn comes.
  function enter(text, complainer) {
    const { version } = game;
    queue(() => version === game.version && send(text, complainer));
  }

  async function send(text, complainer = complain) {
    let waiting = true;
    const slow = setTimeout(async () => {
      const quick = await api(`games/${id}/quick-advice`, undefined, signal).catch(() => null);
      if (!waiting || !current() || !quick?.advice?.provisional) return;
      showAdvice(quick.advice);
      verdict.append(h("p.working", {}, "Re-solving for the score…"));
    }, 150);
    const found = await api(`games/${id}/advice`, undefined, signal).catch(
      (failure) => current() && complain(failure.message),
    );
    clearTimeout(slow);
    waiting = false;
    if (current()) showAdvice(found?.advice);
  }

  function showAdvice(advice) {
    verdict.hidden = !advice;
    verdict.inert = false;
    opponent.update(advice?.opponent);
    table.advise(advice?.plays ? [advice.best] : cardsIn(advice?.discard));
    if (!advice) fill(verdict);
    else
      fill(
        verdict,
        advice.plays
          ? playAdvice(advice, (card) => enter(card))
          : discardAdvice(advice, (hold) => enter(hold.keep)),
      );
  }

  function tap(place) {
    if (game.view.stage !== "keep") return enter(game.view.held[place]);
    if (game.view.warning)
      return queue(async () => {
        const was = chosen;
        if (game.view.warning) await send(game.view.warning.cancel);
        if (game.view.warning) return;
        chosen = was;
        tap(place);
      });
    game.response = null;
    chosen = chosen.includes(place) ? chosen.filter((each) => each !== place) : [...chosen, place].slice(-2);
    draw();
  }

  function tapRank(card) {
    const { held, stage } = game.view;
    const place = held.findIndex((each, at) => each.startsWith(card) && !chosen.includes(at));
    if (stage === "play") return send(card);
    if (stage === "keep" && place >= 0) tap(place);
  }

  function wanted() {
    const { stage, next_show: next } = game.view;
    return stage === "dealt" ? 6 : stage === "show" ? (next.crib && next.cards.length === 2 ? 2 : 4) : 1;
  }

  async function keyed(card) {
    if (game.view.stage === "keep") return tapRank(card);
    const cards = [...drafted(), card];
    if (cards.length >= wanted()) return send(cards.join(" "));
    draft.set(cards.join(" "));
    complain();
    draw();
  }

  async function rubOut() {
    if (!drafted().length && !chosen.length) return send("undo");
    chosen.pop();
    draft.set(drafted().slice(0, -1).join(" "));
    complain();
    draw();
  }

  function countForm(next) {
    const points = h("input", { inputmode: "numeric", autocomplete: "off", value: next.points });
    const labelled = field(`${showName(next)} counts`, points);
    const onsubmit = (event) => {
      event.preventDefault();
      const given = points.value.trim();
      if (/^\d+$/.test(given))
        enter(given === String(next.points) ? "" : `${given} points`, labelled.complain);
      else labelled.complain("give the points as a number, or tap the cards");
    };
    return h("form.inline", { onsubmit }, labelled, h("button.primary", { "data-key": "count" }, "Count"));
  }

  function actions() {
    const { stage, held, next_show: next, winner, mode } = game.view;
    const act = (label, text, primary) => button(label, () => enter(text), { class: primary && "primary" });
    const { warning } = game.view;
    if (stage === "show") return countForm(next);
    return h(
      "div.actions",
      {},
      warning && [
        act(warning.kind === "tutor" ? "Do it anyway" : "Replay from their go", warning.confirm, true),
        warning.dead && act("The card is dead", warning.dead),
        act("Choose again", warning.cancel),
      ],
      stage === "dealt" && drafted().length === 4 && act("I kept these four", draft.get(), true),
      stage === "keep" &&
        !warning &&
        (chosen.length > 0 || !following()) &&
        button("Discard", () => enter(chosen.map((at) => held[at]).join(" ")), {
          class: "primary",
          disabled: chosen.length + game.view.dead.length !== 2,
        }),
      stage === "next" &&
        (game.view.deal ? act("Next deal", "", true) : [act("I deal", "me"), act("They deal", "them")]),
      winner && [
        h("a.button.primary", { href: `#/review/${id}` }, "Review the game"),
        h("a.button", { href: `#/${mode}` }, "New game"),
      ],
      !following() && ["keep", "play"].includes(stage) && button("Hint", advise),
      !following() && !winner && act("Undo", "undo"),
    );
  }

  function prompt() {
    const { stage, prompt: asked, next_show: next, winner, seat } = game.view;
    if (winner) return winner === "you" ? "You win" : "They win";
    if (stage === "show")
      return `${showName(next)}: count it above, or tap ${wanted() === 2 ? "their discards" : "its cards"}`;
    if (stage === "keep") return `Choose two cards for ${seat === "dealer" ? "your" : "their"} crib`;
    return stage === "next" && game.view.deal ? "The deal is over" : asked;
  }

  function draw() {
    const { view, response } = game;
    const said = view.warning
      ? [view.warning.text]
      : (response?.lines ?? view.log.slice(-LOG_SHOWN).map((line) => line.text));
    table.update(view, chosen, drafted());
    const drawn = (text) =>
      !following() && view.log.some((line) => line.kind === "show" && line.text === text);
    const told = said.filter((text) => !drawn(text)).join(" ");
    fill(
      news,
      !following() && h("h2", {}, prompt()),
      h("p", { class: view.warning && "note" }, withSigns(told)),
    );
    fill(controls, actions());
    status.classList.toggle("bare", following() && view.stage !== "show");
    keys.element.hidden = !following();
    keys.ask(prompt(), { canGo: view.may_say_go, canRank: !["over", "next"].includes(view.stage) });
  }

  function drawMore() {
    const score = h("input", { placeholder: game.view.score.join("-"), autocomplete: "off" });
    const labelled = field("Correct the board, yours first", score);
    const onsubmit = (event) => {
      event.preventDefault();
      enter(`score ${score.value}`, labelled.complain);
    };
    more.hidden = false;
    fill(
      more,
      following() && h("form.inline", { onsubmit }, labelled, h("button", {}, "Set")),
      h(
        "details",
        {},
        h("summary", {}, "The game so far"),
        h(
          "ol.log",
          {},
          game.view.log.map((line) =>
            h("li", { class: line.kind === "deal" && "deal" }, withSigns(line.text)),
          ),
        ),
      ),
      h(
        "p.hint",
        {},
        "Saved as it goes. ",
        h("a", { href: `#/review/${id}` }, "Review it"),
        game.seed && `. The seed was ${game.seed}.`,
      ),
    );
  }

  queue(() => api(`games/${id}`).then(show, (failure) => complain(failure.message)));

  const element = h(
    "div.columns",
    {},
    h("h1.unseen", {}, "A game"),
    h("div.side", {}, table.element, status, keys.element),
    h("div.side", {}, verdict, opponent.element, more),
  );

  // The second half of a double tap would land on whatever the first had drawn there.
  function dropRepeat(event) {
    if (event.detail < 2 || !event.target.closest("button") || event.target.closest(".keypad")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  element.addEventListener("click", dropRepeat, { capture: true });

  return {
    element,
    key(name) {
      if (!game) return false;
      if (name === "Enter") {
        queue(() => (controls.querySelector(".primary:enabled, a.primary") ?? advised())?.click());
      } else if (following()) return keys.key(name);
      else if (name === "Backspace") queue(rubOut);
      else if (name.toLowerCase() === "h") advise();
      else if (rankOf(name)) queue(() => tapRank(rankOf(name)));
      else return false;
      return true;
    },
  };
}
