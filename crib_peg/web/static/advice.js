// Ranked plays or discards, with their reasons. `choose` is called with what the user taps.

import { chip, chips, label, spoken } from "./cards.js";
import { h, percent, row, signed, table } from "./dom.js";

const REPLIES_SHOWN = 3;
const HOLDS_SHOWN = 6;
const AIMS = {
  net: ["Net", (value) => signed(value)],
  offense: ["For", (value) => value.toFixed(2)],
  defense: ["Against", (value) => Math.abs(value).toFixed(2)],
  win: ["Win", (value) => percent(value, 1)],
  match: ["Points", (value) => value.toFixed(3)],
  money: ["Stake", (value) => signed(value, 3)],
};

function pick(name, content, onclick) {
  return h("button.pick", { type: "button", "aria-label": name, "data-key": name, onclick }, content);
}

const pegging = (card, points) =>
  h("span.pegging", {}, card === "go" ? "go" : chip(card), points > 0 && ` for ${points}`);

function replyTable(advice, replies, caption, choose) {
  const [aim, shown] = AIMS[advice.objective];
  const rows = replies.map((reply) => {
    const card = pegging(reply.card, reply.points);
    const first = choose
      ? pick(`They play ${reply.card === "go" ? "go" : spoken(reply.card)}`, card, () =>
          choose(reply.card, "they"),
        )
      : card;
    return row([
      first,
      percent(reply.p),
      reply.answer ? pegging(reply.answer, reply.answer_points) : "–",
      shown(reply.value),
    ]);
  });
  return table(caption, ["They play", "Chance", "Your answer", aim], rows);
}

function why(advice, play, index) {
  const worst = play.replies.filter((reply) => reply.p >= 0.01).sort((a, b) => a.value - b.value)[0];
  const telling = play.replies.filter((reply, place) => place < REPLIES_SHOWN || reply === worst);
  const title = `After the ${label(play.card)}`;
  return (
    telling.length > 0 &&
    h(
      "details",
      { open: index === 0 },
      h("summary", {}, title, h("span.hint", {}, " likeliest replies, and the worst")),
      replyTable(advice, telling, title),
    )
  );
}

function playTable(advice, choose) {
  const [aim, shown] = AIMS[advice.objective];
  const [top] = advice.plays;
  const skunks = advice.plays.some((play) => Math.max(play.skunk, play.skunked) >= 0.0005);
  const rows = advice.plays.map((play) =>
    row(
      [
        pick(`Play the ${spoken(play.card)}`, chip(play.card), () => choose(play.card, "you")),
        h("b", {}, shown(play.value)),
        play === top ? "best" : shown(top.value - play.value).replace("+", ""),
        `${play.for.toFixed(1)} / ${play.against.toFixed(1)}`,
        skunks && `${percent(play.skunk)} / ${percent(play.skunked)}`,
        `${Math.round(100 * play.advised)}%`,
      ],
      { class: play === top && "best" },
    ),
  );
  return table(
    "Your cards, best first",
    ["Card", aim, "Cost", "For / against", skunks && "Skunk / skunked", "Play it"],
    rows,
  );
}

function headline(advice) {
  const [top] = advice.plays;
  const aside = advice.headline.split(". ")[1];
  const words = `${advice.count ? "Play" : "Lead"} the ${label(top.card)}${top.points ? ` for ${top.points}` : ""}`;
  return [h("h2.verdict", {}, words), aside && h("p.hint", {}, aside)];
}

const sentences = (texts) => texts.filter(Boolean).map((text) => h("p", {}, text));

export function playAdvice(advice, choose) {
  const chance = advice.win !== null && h("p", {}, `You win ${percent(advice.win, 1)} of the time.`);
  const notes = advice.notes.map((note) => h("p.note", {}, note));
  const reasons = [
    sentences([...advice.why, advice.board?.text, ...advice.reasons]),
    advice.resolved && h("p.hint", {}, "The solved play is worked out afresh for this score."),
  ];
  if (advice.best) {
    return [
      headline(advice),
      notes,
      playTable(advice, choose),
      reasons,
      advice.plays.map((play, index) => why(advice, play, index)),
    ];
  }
  const replies = advice.replies.filter((reply, place) => place < 2 * REPLIES_SHOWN);
  return [
    h("h2.verdict", {}, replies.length ? "Their turn" : "The pegging is over"),
    notes,
    chance,
    replies.length > 0 && replyTable(advice, replies, "Their likeliest cards", choose),
    reasons,
  ];
}

export function discardAdvice(advice, choose) {
  const scored = advice.holds[0].win !== null;
  const skunks = advice.holds.some((hold) => Math.max(hold.skunk, hold.skunked) >= 0.05);
  const holds = (listed, caption) =>
    table(
      caption,
      ["Keep", scored && "Win", skunks && "Skunk / skunked", "Total", ...(skunks ? [] : ["Hand", "Crib", "Peg"])],
      listed.map((hold) =>
        row(
          [
            pick(`Keep ${hold.keep}`, chips(hold.keep), () => choose(hold)),
            scored && h("b", {}, percent(hold.win, 1)),
            skunks && `${percent(hold.skunk)} / ${percent(hold.skunked)}`,
            signed(hold.total, 1),
            ...(skunks ? [] : [hold.hand.toFixed(1), signed(hold.crib, 1), signed(hold.pegging, 1)]),
          ],
          { class: hold === advice.holds[0] && "best" },
        ),
      ),
    );
  const rest = advice.holds.slice(HOLDS_SHOWN);
  return [
    h("h2.verdict", {}, "Discard ", chips(advice.discard)),
    holds(advice.holds.slice(0, HOLDS_SHOWN), "The best holds"),
    sentences([advice.board?.text, ...advice.reasons]),
    rest.length > 0 && h("details", {}, h("summary", {}, "The other holds"), holds(rest, "The other holds")),
  ];
}
