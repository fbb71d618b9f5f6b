// Start a game, or pick one up.

import { api } from "./api.js";
import { field, fill, h, remembered, select, sentence } from "./dom.js";

const TEXTS = {
  follow: [
    "Follow a real game",
    "Keep this beside the board. Tap each card as it falls, and it keeps the score and advises you.",
  ],
  play: [
    "Play the program",
    "A game to 121. Ask for a hint whenever you like, and review the game afterwards.",
  ],
};

export function gameList(games, link) {
  const item = (game) => {
    const when = new Date(game.started).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const who =
      game.mode === "play"
        ? `the program, ${game.level ?? game.opponent}`
        : game.opponent?.replace(/^unknown$/, "someone");
    const result = game.over ? (game.score[0] > game.score[1] ? "Won" : "Lost") : "At";
    return h(
      "li",
      {},
      h(
        "a",
        { href: link(game) },
        h("b", {}, `${result} ${game.score.join("–")} against ${who}`),
        h("span.hint", {}, when),
      ),
    );
  };
  return h("ul.games", {}, games.map(item));
}

export function lobbyView(mode) {
  const playing = mode === "play";
  const lastLevel = remembered("localStorage", "level");
  const people = h("datalist", { id: "people" });
  const deals = [
    ["", "Cut for it"],
    ["me", "I do"],
    ["them", playing ? "The program" : "They do"],
  ];
  const controls = {
    level: select([], ""),
    dealer: select(deals.slice(playing ? 0 : 1), playing ? "" : "me"),
    score: h("input", { placeholder: "0-0", autocomplete: "off" }),
    opponent: h("input", { list: "people", autocomplete: "off", maxlength: 60 }),
    seed: h("input", { inputmode: "numeric", autocomplete: "off" }),
    tutor: h("input", { type: "checkbox" }),
  };
  const about = h("p.hint");
  const fields = {
    level: playing && field("Level", controls.level),
    dealer: field("Who deals first", controls.dealer),
    score: field("Starting score", controls.score, "Yours first."),
    opponent: playing
      ? field("Your name", controls.opponent, "Optional. The program then learns how you play.")
      : field("Opponent's name", controls.opponent, "Optional. It then learns how they play."),
    seed: playing && field("Seed", controls.seed, "Optional. The same number deals the same cards."),
  };
  const error = h("p.error", { role: "alert" });
  const unfinished = h("section.panel", { hidden: true });
  if (playing) fields.level.append(about);

  api("options").then(
    (options) => {
      fill(
        people,
        options.people.map((value) => h("option", { value })),
      );
      fill(
        controls.level,
        Object.keys(options.levels).map((value) => h("option", { value }, sentence(value))),
      );
      controls.level.value = lastLevel.get() in options.levels ? lastLevel.get() : options.level;
      controls.level.onchange = () => (about.textContent = `It ${options.levels[controls.level.value]}.`);
      controls.level.onchange();
    },
    (failure) => (error.textContent = sentence(failure.message)),
  );

  api("games").then(
    ({ games }) => {
      const open = games.filter((game) => game.mode === mode && !game.over);
      unfinished.hidden = !open.length;
      fill(
        unfinished,
        h("h2", {}, "Go on with a game"),
        gameList(open, (game) => `#/${mode}/${encodeURIComponent(game.id)}`),
      );
    },
    () => {},
  );

  async function start(event) {
    event.preventDefault();
    const value = (name) => controls[name].value.trim() || null;
    const asked = {
      mode,
      opponent: value("opponent"),
      score: value("score"),
      dealer: value("dealer") && value("dealer") === "me",
    };
    if (playing)
      Object.assign(asked, { level: value("level"), seed: value("seed"), tutor: controls.tutor.checked });
    for (const each of Object.values(fields)) each && each.complain();
    event.submitter.disabled = true;
    try {
      location.hash = `#/${mode}/${(await api("games", asked)).id}`;
      if (playing) lastLevel.set(asked.level);
    } catch (failure) {
      if (fields[failure.field]) fields[failure.field].complain(failure.message);
      else error.textContent = sentence(failure.message);
    }
    event.submitter.disabled = false;
  }

  return {
    element: h(
      "div.narrow",
      {},
      h(
        "form.panel",
        { onsubmit: start },
        h("h1", {}, TEXTS[mode][0]),
        h("p", {}, TEXTS[mode][1]),
        h("div.pairs", {}, Object.values(fields), people),
        playing && h("label.check", {}, controls.tutor, "Warn me before a costly card"),
        error,
        h("div.actions", {}, h("button.primary", {}, "Start")),
      ),
      unfinished,
    ),
  };
}
