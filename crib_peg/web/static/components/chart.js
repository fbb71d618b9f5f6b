// The chance to win, card by card. Your errors are ringed.

import { h, svg } from "../lib/dom.js";
import { label, percent } from "../lib/words.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [230, 40, 10, 24];
const OWNERS = { you: "your", they: "their", pone: "pone's", dealer: "the dealer's" };

/** Whose chance it is: pone's, where the deals do not say which seat is yours. */
export const whose = (chances) => (chances.some((each) => each.player === "pone") ? "Pone's" : "Your");

// Each game's result follows the last card of its last deal.
export function withResults(chances, results) {
  const all = [...chances];
  for (const { deal, won, score } of results) {
    const result = `${won ? "won" : "lost"} ${score.join("–")}`;
    all.splice(all.findLastIndex((each) => each.deal <= deal) + 1, 0, { deal, result, win: Number(won) });
  }
  return all;
}

function describe(each) {
  if (each.result) return `Deal ${each.deal}: ${each.result}`;
  const card = each.card === "go" ? "go" : each.card && label(each.card);
  const moment = card ? `${OWNERS[each.player] ?? `${each.player}'s`} ${card}` : "the cut";
  return `Deal ${each.deal}, after ${moment}: ${percent(each.win, 1)} to win`;
}

// Only within one game does the line go on from a deal to the next.
export function winChart(chances, errors, width, isOneGame) {
  const owner = whose(chances);
  const x = (index) => LEFT + ((width - LEFT - 10) * index) / Math.max(chances.length - 1, 1);
  const y = (win) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - win);
  const lines = [];
  for (const [index, each] of chances.entries()) {
    if (!index || (!isOneGame && each.deal !== chances[index - 1].deal)) lines.push([]);
    lines.at(-1).push([x(index), y(each.win)]);
  }
  const path = (line) => `M${line.join("L")}`;
  const starts = chances.flatMap((each, index) => (each.card || each.result ? [] : [[each.deal, index]]));
  const every = Math.ceil((starts.length * 26) / width);
  const reading = h(
    "p.hint",
    { "aria-live": "polite" },
    `Touch or point at the line to read it. Rings are ${owner.toLowerCase()} errors.`,
  );
  const cursor = svg("circle", { class: "cursor", r: 0 });
  let at = -1;

  function point(index) {
    at = Math.min(Math.max(index, 0), chances.length - 1);
    for (const [name, value] of Object.entries({ cx: x(at), cy: y(chances[at].win), r: 5 }))
      cursor.setAttribute(name, value);
    reading.textContent = describe(chances[at]);
  }

  function ring(error) {
    const start = starts.find(([deal]) => deal === error.deal)?.[1];
    const index = start + (error.kind === "play" ? error.played.split(":").length : 0);
    return chances[index] && svg("circle", { class: "ring", cx: x(index), cy: y(chances[index].win), r: 6 });
  }

  const follow = (event) => {
    const box = picture.getBoundingClientRect();
    point(Math.round((((event.clientX - box.left) * width) / box.width - LEFT) / (x(1) - LEFT)));
  };
  const picture = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      style: { maxWidth: `${width}px` },
      role: "img",
      tabindex: 0,
      "aria-label": `${owner} chance to win goes from ${percent(chances[0].win)} to ${percent(chances.at(-1).win)}`,
      onpointermove: follow,
      onpointerdown: follow,
      onkeydown: (event) => event.key.startsWith("Arrow") && point(at + (event.key === "ArrowLeft" ? -1 : 1)),
    },
    [0, 0.25, 0.5, 0.75, 1].map((win) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(win)}H${width}` }),
      svg("text", { x: LEFT - 6, y: y(win) + 4, "text-anchor": "end" }, percent(win)),
    ]),
    starts.map(([deal, index], place) => [
      svg("path", { class: "grid", d: `M${x(index)} ${TOP}V${y(0)}` }),
      place % every === 0 &&
        svg("text", { x: x(index) + 2, y: HEIGHT - 6 }, starts.length * 60 < width ? `Deal ${deal}` : deal),
    ]),
    lines.map((line) => [
      svg("path", { class: "area", d: `${path(line)}V${y(0.5)}H${line[0][0]}z` }),
      svg("path", { class: "curve", d: path(line) }),
    ]),
    errors.filter((error) => ["you", "pone"].includes(error.player)).map(ring),
    cursor,
  );
  return [picture, reading];
}
