// The board as two maps: the chance to win, and where to play on or off. A cell opens in Analyse.

import { field, fill, h } from "../lib/dom.js";
import { addressOf } from "../lib/position.js";
import { remembered } from "../lib/storage.js";
import { percent } from "../lib/words.js";

const [BLUE, ORANGE, PLAIN] = [
  [47, 127, 224],
  [226, 85, 43],
  [245, 243, 236],
];
const STRONGEST_RATIO = 2;
const DECIDED = 0.005; // so small a chance leaves little to choose
const TICKS = [0, 30, 60, 90, 120];
const pointedAt = remembered("sessionStorage", "board scores", [0, 0]);

// From -1 for orange to 1 for blue.
function colour(lean) {
  const [end, share] = [lean > 0 ? BLUE : ORANGE, Math.min(Math.abs(lean), 1)];
  return `rgb(${PLAIN.map((plain, at) => plain + (end[at] - plain) * share).join(" ")})`;
}

export function boardMap(chart, seat) {
  const [wins, ratios, stances] = [chart.win[seat], chart.ratio[seat], chart.stance[seat]];
  const size = wins.length;
  const along = (score) => `${(100 * (score + 0.5)) / size}%`;
  const link = (mine, theirs) => addressOf({ dealer: seat === "dealer", start_score: `${mine}-${theirs}` });
  const inputs = pointedAt.get().map((value) =>
    h("input", { type: "number", min: 0, max: size - 1, value, oninput: read }),
  );
  const reading = h("div.headline", { "aria-live": "polite" });
  const cursors = [];

  function read() {
    const [mine, theirs] = inputs.map((input) => input.valueAsNumber);
    if (wins[mine]?.[theirs] === undefined)
      return fill(reading, h("p", {}, `Scores go from 0 to ${size - 1}.`));
    pointedAt.set([mine, theirs]);
    const stance = stances[mine][theirs];
    const advice = stance === "even" ? "Play neither on nor off." : `Play ${stance}.`;
    for (const cursor of cursors) Object.assign(cursor.style, { left: along(theirs), bottom: along(mine) });
    fill(
      reading,
      h("p", {}, `At ${mine}–${theirs} you win ${percent(wins[mine][theirs], 1)}. ${advice}`),
      h("a.button", { href: link(mine, theirs) }, "Analyse"),
    );
  }

  function map(title, key, lean) {
    const canvas = h("canvas", { width: size, height: size, role: "img", "aria-label": `${title}. ${key}` });
    const pen = canvas.getContext("2d");
    for (let mine = 0; mine < size; mine++) {
      for (let theirs = 0; theirs < size; theirs++) {
        pen.fillStyle = colour(lean(mine, theirs));
        pen.fillRect(theirs, size - 1 - mine, 1, 1);
      }
    }

    function point(event) {
      const box = canvas.getBoundingClientRect();
      const shares = [(box.bottom - event.clientY) / box.height, (event.clientX - box.left) / box.width];
      const cell = shares.map((share) => Math.min(Math.max(Math.floor(share * size), 0), size - 1));
      for (const [at, score] of cell.entries()) inputs[at].value = score;
      read();
      return cell;
    }

    // A finger covers many cells, so it only points. The button then opens the cell.
    canvas.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(event));
    canvas.addEventListener("pointerup", (event) => {
      const cell = point(event);
      if (event.pointerType === "mouse" && event.button === 0) location.hash = link(...cell);
    });
    cursors.push(h("span.spot"));
    const ticks = TICKS.map((score) => [
      h("span.mine-tick", { style: { bottom: along(score) } }, score),
      h("span.their-tick", { style: { left: along(score) } }, score),
    ]);
    return h(
      "div",
      {},
      h("h2", {}, title),
      h("div.map", {}, canvas, ticks, cursors.at(-1)),
      h("p.hint", {}, key),
    );
  }

  function leaning(mine, theirs) {
    const isDecided = Math.min(wins[mine][theirs], 1 - wins[mine][theirs]) < DECIDED;
    if (isDecided || stances[mine][theirs] === "even") return 0;
    return Math.log(ratios[mine][theirs]) / Math.log(STRONGEST_RATIO);
  }

  const axes = "Your score goes up, and theirs across.";
  const maps = [
    map(
      "Your chance to win",
      `${axes} Blue is ahead, and orange behind.`,
      (mine, theirs) => 2 * wins[mine][theirs] - 1,
    ),
    map("Play on or off", "Blue is play on: your points count for more. Orange is play off.", leaning),
  ];
  read();
  return h(
    "section.panel",
    {},
    h("div.pairs.scores-asked", {}, field("Your score", inputs[0]), field("Their score", inputs[1])),
    h("div.reading", {}, reading),
    h("div.maps", {}, maps),
  );
}
