// A game, followed or played. The server keeps it; this sends entries and draws what comes back.

import { discardAdvice, playAdvice } from "../components/advice.js";
import { belief } from "../components/belief.js";
import { corrections } from "../components/corrections.js";
import * as counting from "../components/counting.js";
import { dock, screen } from "../components/dock.js";
import { gameNotes, newsOf } from "../components/game_notes.js";
import { gameTable, myCards, theirName } from "../components/game_table.js";
import { keypad, rankOf } from "../components/keypad.js";
import { profilePanel } from "../components/profile.js";
import { discardTip, playTip, tip } from "../components/tips.js";
import { api, inTurn, latestOnly } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { draftOf } from "../lib/draft.js";
import { cardsIn, withSigns } from "../lib/words.js";

const [KEPT, DEALT, DISCARDED] = [4, 6, 2];
const SLOW = 300; // milliseconds, after which a wait is shown

export function gameView(id) {
  let game = null;
  let advice = null;
  let counts = []; // that the next show may have
  let styles = [];
  const draft = draftOf(id);
  const queue = inTurn();
  const fresh = latestOnly();
  const table = gameTable({
    changeDealer: () => enter(game.view.seat === "dealer" ? "dealer them" : "dealer me"),
    removeDrafted: (index) => queue(() => redraft({ cards: drafted().toSpliced(index, 1) })),
  });
  const opponent = belief();
  const person = profilePanel();
  const details = h("section.panel.advice", { "aria-label": "Advice", hidden: true });
  const putRight = h("section.panel", { hidden: true }, corrections(id, enter));
  const notes = h("section.panel", { hidden: true });
  const hand = h("div.hand");
  const actions = h("div.actions");
  const keys = keypad({
    card: (card) => queue(() => keyed(card)),
    go: () => queue(() => send("go")),
    undo: () => queue(undo),
  });
  const counter = counting.countForm(id, sendPoints, (message) => docked.complain(message));
  const docked = dock(hand, actions, counter.element, keys.element);
  const panels = [details, opponent.element, putRight, person.element, notes];
  const page = screen("A game", table.element, panels, docked.element);
  keys.element.hidden = counter.element.hidden = true;

  const following = () => game.view.mode === "follow";
  const drafted = () => draft.get(game.view).cards;
  const chosen = () => draft.get(game.view).chosen;

  // A control stands for the moment at which it was drawn; a key, for whenever its turn comes.
  function enter(text, complain) {
    const { version } = game;
    return queue(() => version === game.version && send(text, complain));
  }

  // Says whether the entry was taken.
  async function send(text, complain = docked.complain) {
    const slow = setTimeout(() => docked.waiting("The program is thinking…"), SLOW);
    try {
      const next = await api(`games/${id}`, { text, version: game.version }).finally(() =>
        clearTimeout(slow),
      );
      await show(next);
      if (next.stale) docked.complain(next.response.lines[0]);
      else page.showTheTable();
      return !next.stale;
    } catch (error) {
      docked.waiting();
      complain(error.message);
      return false;
    }
  }

  async function show(next) {
    const signal = fresh();
    counts = await counting.possibleCounts(next.view, draft.get(next.view).cards);
    [game, advice] = [next, null];
    draft.keepOnlyFor(game.view);
    docked.complain();
    docked.waiting();
    const willAdvise = following() && !game.view.warning && ["keep", "play"].includes(game.view.stage);
    draw(willAdvise);
    if (willAdvise) advise(signal);
  }

  // The quick answer is shown first, and a re-solved one takes its place.
  async function advise(signal = fresh()) {
    async function ask(route) {
      const found = await api(`games/${id}/${route}`, undefined, signal);
      if (signal.aborted) return;
      advice = found.advice;
      docked.waiting(advice?.provisional && "A quick answer. Re-solving for the score…");
      draw();
    }
    try {
      await ask("quick-advice");
      if (advice?.provisional && !signal.aborted) await ask("advice");
    } catch (error) {
      if (!signal.aborted)
        docked.failed(advice ? "This is only the quick answer" : "No advice", error, () => advise());
    }
  }

  async function redraft(changes) {
    const before = draft.get(game.view);
    draft.set(game.view, changes);
    try {
      counts = await counting.possibleCounts(game.view, drafted());
      docked.complain();
    } catch (error) {
      draft.set(game.view, before);
      docked.complain(error.message);
    }
    draw();
  }

  function tap(place) {
    if (game.view.stage !== "keep") return enter(game.view.held[place]);
    const others = chosen().filter((each) => each !== place);
    const wanted = DISCARDED - game.view.dead.length;
    return queue(() =>
      redraft({ chosen: chosen().includes(place) ? others : [...others, place].slice(-wanted) }),
    );
  }

  async function keyed(card) {
    const { stage, held, warning } = game.view;
    if (stage === "keep") {
      const place = held.findIndex((each, at) => each.startsWith(card) && !chosen().includes(at));
      if (place >= 0 && !warning) await redraft({ chosen: [...chosen(), place].slice(-DISCARDED) });
    } else if (stage === "dealt") {
      const cards = [...drafted().slice(0, DEALT - 1), card];
      if (cards.length === DEALT) await send(cards.join(" "));
      else await redraft({ cards });
    } else if (stage !== "show") await send(card);
    else if (!counts.length) {
      await redraft({ cards: [...drafted(), card] });
      if (counts.length === 1) await send(counting.countEntry(game.view, drafted(), counts[0]));
    }
  }

  async function undo() {
    const before = game.view;
    if (before.warning) return send(before.warning.cancel);
    if (drafted().length || chosen().length) {
      return redraft({ cards: drafted().slice(0, -1), chosen: chosen().slice(0, -1) });
    }
    // One card is seldom a reason to tap in all six again.
    const isBackAtMyCards =
      (await send("undo")) && game.view.stage === "dealt" && game.view.deal === before.deal;
    if (isBackAtMyCards && before.stage !== "dealt") await redraft({ cards: before.held });
  }

  async function sendPoints(points) {
    const cards = counts.length ? [...game.view.next_show.cards, ...drafted()].join(" ") : "";
    if (await enter(cards ? `${cards} for ${points}` : `${points} points`)) counter.points.taken();
  }

  function buttons() {
    const { stage, held, dead, warning, winner, mode, deal } = game.view;
    const act = (text, entry, primary, disabled) =>
      button(text, () => enter(entry), { class: primary && "primary", "data-entry": entry, disabled });
    const back = button("Undo", () => queue(undo));
    if (warning) {
      const confirm = act(
        warning.kind === "tutor" ? "Do it anyway" : "Replay from their go",
        warning.confirm,
      );
      return [
        act("Choose again", warning.cancel, true),
        confirm,
        warning.dead && act("The card is dead", warning.dead),
      ];
    }
    if (winner) {
      const review = h("a.button.primary", { href: `#/review/${id}` }, "Review the game");
      return [review, h("a.button", { href: `#/${mode}` }, "New game"), following() && back];
    }
    if (stage === "next")
      return deal ? [act("Next deal", "", true), back] : [act("I deal", "me"), act("They deal", "them")];
    if (stage === "dealt") {
      const text = { [KEPT]: "I kept these four", [DEALT]: "These are my six" }[drafted().length];
      return text && act(text, drafted().join(" "), true);
    }
    if (stage === "show") {
      const answer = (count, index) =>
        act(counting.countName(counts, count), counting.countEntry(game.view, drafted(), count), index === 0);
      return [counts.map(answer), keys.element.hidden && back];
    }
    const picked = chosen().map((at) => held[at]);
    const discard = act("Discard", picked.join(" "), true, picked.length + dead.length !== DISCARDED);
    return [
      stage === "keep" && discard,
      !following() && button("Hint", () => advise()),
      keys.element.hidden && back,
    ];
  }

  function prompt() {
    const { stage, prompt: asked, warning, winner, seat, deal } = game.view;
    if (warning) return "What now?";
    if (winner) return "The game is over";
    if (stage === "show") return counting.countPrompt(game.view, counts);
    if (stage === "keep") return `Choose two for ${seat === "dealer" ? "your" : "their"} crib`;
    return stage === "next" && deal ? "The deal is over" : asked.replace(/ go$/, " Go");
  }

  const choose = (card) => enter(card);
  const keep = (hold) => enter(`keep ${hold.keep}`);

  function briefly() {
    const { warning, winner, log, stage } = game.view;
    if (warning)
      return tip(warning.kind === "tutor" ? "Are you sure?" : "A renege", [withSigns(warning.text)]);
    if (winner)
      return tip(winner === "you" ? "You win" : "They win", [
        log.findLast((line) => line.kind === "win")?.text,
      ]);
    if (stage === "show") return counting.countTip(game.view, counts);
    if (!advice) return [];
    return advice.plays ? playTip(advice, choose) : discardTip(advice, keep);
  }

  // With `adviceIsComing`, the last advice holds its place for a moment, so that nothing jumps.
  function draw(adviceIsComing = false) {
    const { view } = game;
    const name = theirName(view, styles);
    const advised = advice?.plays ? [advice.best].filter(Boolean) : cardsIn(advice?.discard);
    const mine = myCards(view, chosen(), advised, tap);
    const isTapped =
      ["dealt", "cut", "play"].includes(view.stage) || (view.stage === "show" && view.cut && !counts.length);
    const holdsMyCards = view.stage === "keep" || (view.stage === "play" && !following());
    keys.element.hidden = !following() || !isTapped || Boolean(view.warning);
    keys.allow({ go: view.may_say_go });
    counter.element.hidden = view.stage !== "show";
    putRight.hidden = !following();
    table.update({ view, name, mine: following() && mine, drafted: drafted(), said: newsOf(game) });
    fill(hand, holdsMyCards && !view.warning && mine);
    fill(actions, buttons());
    docked.ask(prompt());
    person.update(!styles.includes(view.opponent) && view.opponent, `${view.deal} ${view.winner}`);
    notes.hidden = false;
    fill(notes, gameNotes(game));
    details.inert = adviceIsComing;
    if (adviceIsComing) return docked.outdate();
    docked.advise(briefly());
    opponent.update(advice?.opponent);
    fill(details, advice && (advice.plays ? playAdvice(advice, choose) : discardAdvice(advice, keep)));
    details.hidden = !details.childElementCount;
  }

  // Also on coming back to this tab, since another may have moved the game on.
  function load() {
    return queue(async () => {
      try {
        const [next, options] = await Promise.all([api(`games/${id}`), api("options")]);
        styles = options.styles;
        if (next.version !== game?.version) await show(next);
      } catch (error) {
        docked.failed("The game cannot be opened", error, load);
      }
    });
  }
  const onReturn = () => document.hidden || load();
  document.addEventListener("visibilitychange", onReturn);
  load();

  // The main button, or else the advice. It is sent at once, so that later keys come after it.
  async function pressEnter() {
    const main = actions.querySelector(".primary:enabled, a.primary");
    if (main?.matches("a")) main.click();
    else if (main) await send(main.dataset.entry);
    else if (advice?.best) await send(advice.plays ? advice.best : `keep ${advice.best}`);
    else if (following()) await send("");
  }

  function key(name) {
    const isCounting = game.view.stage === "show" && keys.element.hidden;
    if (isCounting && /^\d$/.test(name)) return void counter.points.focus();
    if (name === "Enter") queue(pressEnter);
    else if (following()) return keys.key(name);
    else if (name === "Backspace") queue(undo);
    else if (name.toLowerCase() === "h") advise();
    else if (rankOf(name)) queue(() => keyed(rankOf(name)));
    else return false;
    return true;
  }

  return {
    element: page.element,
    key: (name) => game && key(name),
    leave() {
      fresh();
      document.removeEventListener("visibilitychange", onReturn);
    },
  };
}
