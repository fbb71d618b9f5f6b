// A season: skill, leaks, luck and the games.

import { folded, h, paragraphs, svg } from "../lib/dom.js";
import { addressOf } from "../lib/position.js";
import { badLine, counted, percent, plainly, sentence, signed, withSigns } from "../lib/words.js";
import { figures } from "./figures.js";

const GAMES_LISTED = 10;
const LEAKS_LISTED = 5;
const [WIDTH, HEIGHT, LEFT, TOP] = [340, 110, 30, 8];

const share = (wins) => `${signed(100 * wins, 0)}%`;
const panel = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);

function withInterval(loss, part, written) {
  if (loss[part] === null) return "not known";
  const interval = loss[`${part}_interval`];
  return [written(loss[part]), interval && h("span.hint.range", {}, interval.map(written).join(" to "))];
}

// Each game's points lost a deal, against the program's levels.
function trendPicture(games, levels) {
  const losses = games.map((game) => game.loss).filter((loss) => loss !== null);
  if (losses.length < 3) return null;
  const top = Math.max(...losses, 0.2);
  const x = (index) => LEFT + ((WIDTH - LEFT - 60) * index) / (losses.length - 1);
  const y = (loss) => TOP + (HEIGHT - 2 * TOP) * (1 - loss / top);
  const apart = Object.entries(levels).filter(
    ([, loss], at, all) => loss <= top && (at === all.length - 1 || y(all.at(-1)[1]) - y(loss) > 11),
  );
  return [
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Points lost by game" },
      apart.map(([name, loss]) => [
        svg("path", { class: "grid", d: `M${LEFT} ${y(loss)}H${WIDTH - 56}` }),
        svg("text", { x: LEFT - 4, y: y(loss) + 4, "text-anchor": "end" }, loss.toFixed(1)),
        svg("text", { x: WIDTH - 54, y: y(loss) + 4 }, name),
      ]),
      losses.map((loss, index) => svg("circle", { class: "cursor", cx: x(index), cy: y(loss), r: 2.5 })),
    ),
    h("p.hint", {}, "Each dot is a game's points lost a deal, oldest first. Lower is better."),
  ];
}

function skill(stats) {
  const parts = { pegging: "Pegging", discard: "Discards", total: "In all" };
  const columns = [
    ["Lost a deal", (part) => parts[part]],
    ["In points", (part) => withInterval(stats.loss, part, (points) => points.toFixed(2))],
    stats.win_loss.total !== null && [
      "In win chance",
      (part) => withInterval(stats.win_loss, part, (win) => percent(win, 1)),
    ],
  ];
  return panel(
    stats.level ? `Your level: ${stats.level.name}` : "Your skill",
    paragraphs([stats.level?.text ?? "That is too few deals to name your level.", stats.trend?.text]),
    figures("What you lose a deal, with any 95% intervals", columns, Object.keys(parts)),
    trendPicture(stats.games, stats.level?.levels ?? {}),
  );
}

export function exampleLink(example, place = "") {
  return h(
    "li",
    {},
    h("a", { href: addressOf(example.position, example.chosen) }, place, withSigns(example.text)),
  );
}

function leak(each) {
  const examples = each.examples.map((example) =>
    exampleLink(example, `Game ${example.game}, deal ${example.deal}. `),
  );
  return h(
    "li",
    {},
    h("p", {}, each.text, each.advice && [" ", h("b", {}, each.advice)]),
    h("details", {}, h("summary", {}, "The worst"), h("ul.examples", {}, examples)),
    h(
      "div.actions",
      {},
      h("a.button", { href: `#/study/drill?theme=${each.theme}`, "aria-label": `Drill ${each.theme}` }, "Drill it"),
      h("a.button", { href: `#/study/course?lesson=${each.lesson}` }, "Its lesson"),
    ),
  );
}

function leaks(stats) {
  const smaller = stats.leaks.slice(LEAKS_LISTED);
  const byWins = stats.topics.every((topic) => topic.win_cost !== null);
  const columns = [
    ["Kind", (topic) => sentence(topic.name)],
    ["Errors", (topic) => `${topic.errors} of ${topic.choices}`],
    ["A game", (topic) => (byWins ? percent(topic.win_cost, 1) : topic.cost.toFixed(2))],
  ];
  return panel(
    "Leaks, dearest first",
    stats.leaks.length
      ? h("ol.leaks", {}, stats.leaks.slice(0, LEAKS_LISTED).map(leak))
      : h("p", {}, "None stands out from chance."),
    smaller.length > 0 &&
      folded("Smaller leaks", h("ol.leaks", { start: LEAKS_LISTED + 1 }, smaller.map(leak))),
    folded("Losses by kind of choice", figures("Losses by kind of choice", columns, stats.topics)),
  );
}

function luck(total) {
  const parts = [
    ["At the start", total.start.toFixed(2)],
    ["The cards", signed(total.cards)],
    ["Your errors", signed(total.mine)],
    ["Their errors", signed(total.theirs)],
    ["Games won", total.result.toFixed(2)],
  ];
  const columns = [
    [counted(total.games, "finished game"), (part) => part[0]],
    ["Wins", (part) => part[1]],
  ];
  const expected = Math.min(Math.max(total.adjusted / total.games, 0), 1);
  return panel(
    "Luck",
    h("p", {}, `With even cards you could expect to win ${percent(expected)}.`),
    figures("Luck", columns, parts, parts.at(-1)),
  );
}

function gameName(game, areRecords) {
  const file = game.source.split(/[\\/]/).at(-1);
  const result = game.won === null ? "" : game.won ? "won" : "lost";
  const title = `${game.number}. ${[result, game.score?.join("–")].filter(Boolean).join(" ") || file}`;
  const review = `#/review/${encodeURIComponent(file.replace(/\.crib$/, ""))}`;
  const facts = [game.started?.slice(0, 10), game.opponent].filter(Boolean).join(", ");
  return [areRecords ? h("a", { href: review }, title) : title, h("span.hint.range", {}, facts)];
}

function games(stats, areRecords) {
  const part = (name) => (game) => (game.luck ? share(game.luck[name]) : "");
  const columns = [
    ["Game", (game) => gameName(game, areRecords)],
    ["Loss", (game) => game.loss?.toFixed(2) ?? ""],
    stats.luck && ["Cards", part("cards")],
    stats.luck && ["You", part("mine")],
    stats.luck && ["They", part("theirs")],
  ];
  const latestFirst = stats.games.toReversed();
  const earlier = latestFirst.slice(GAMES_LISTED);
  const record = stats.won + stats.lost > 0 ? `: won ${stats.won}, lost ${stats.lost}` : "";
  return panel(
    `${counted(stats.games.length, "game")}${record}`,
    figures("Games", columns, latestFirst.slice(0, GAMES_LISTED)),
    earlier.length > 0 && folded("Earlier games", figures("Earlier games", columns, earlier)),
  );
}

function howToBegin() {
  return panel(
    "No games yet",
    h(
      "p",
      {},
      "Play or follow a game, and your skill, luck and leaks appear here. Or open written deals above.",
    ),
    h(
      "div.actions",
      {},
      h("a.button.primary", { href: "#/play" }, "Play a game"),
      h("a.button", { href: "#/follow" }, "Follow a game"),
    ),
  );
}

export function seasonReport(stats, areRecords) {
  const notes = stats.found ? stats.notes : [];
  const remarks = [...stats.problems.map(badLine), ...notes].map((text) => h("p.note", {}, plainly(text)));
  return [
    remarks.length > 0 && h("section.panel", {}, remarks),
    !stats.found && howToBegin(),
    stats.loss.total !== null && [skill(stats), leaks(stats)],
    stats.luck && luck(stats.luck),
    stats.games.length > 0 && games(stats, areRecords),
  ];
}
