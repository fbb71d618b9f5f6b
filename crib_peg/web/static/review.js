// Review a recorded game, or deals that are pasted or opened from a file.

import { api } from "./api.js";
import { cardsIn, chips } from "./cards.js";
import { whose, winChart } from "./chart.js";
import { button, field, fill, h, percent, remembered, row, sentence, table } from "./dom.js";
import { gameList } from "./lobby.js";
import { address } from "./position.js";

const EXAMPLE = "pone AA68 (9Q)  dealer 25JK  cut 5  score 100-95*  play 8 J 6 5 A A (31-4) 2 K";

function position(decision) {
  const { cut, played, start_score: score } = decision;
  const seat = decision.seat === "dealer" ? "dealer" : "";
  if (decision.kind === "play") return { hand: decision.hand, dead: decision.dead, cut, played, seat, score };
  const dead = cardsIn(decision.hand);
  for (const card of cardsIn(decision.chosen)) dead.splice(dead.indexOf(card), 1);
  return { hand: decision.chosen, dead: dead.join(" "), seat, score };
}

function decisions(caption, listed) {
  const scored = listed.some((each) => each.win_cost !== null);
  const rows = listed.map((each) => {
    const what = each.kind === "discard" ? "kept" : `card ${each.played.split(":").length}`;
    const other = each.best !== each.chosen;
    return row(
      [
        h(
          "a",
          { href: address(position(each)) + (each.kind === "discard" ? "&discards" : "") },
          `Deal ${each.deal}, ${what}`,
          h("span.hint", {}, [each.player, each.grade].filter(Boolean).join(", ")),
        ),
        chips(each.chosen),
        other ? chips(each.best) : "✓",
        other
          ? [
              scored && each.win_cost !== null && h("b", {}, percent(each.win_cost, 1)),
              h("span.hint", {}, `${each.cost.toFixed(2)} points`),
            ]
          : "",
      ],
      { class: each.is_error && "wrong" },
    );
  });
  return h("div.decisions", {}, table(caption, ["Position", "Chose", "Best", "Cost"], rows));
}

function explained(error) {
  const facts = [`deal ${error.deal}`, error.start_score && `from ${error.start_score}`, error.cut && `cut ${error.cut}`];
  const title = sentence(`${error.grade} (${[error.player, ...facts].filter(Boolean).join(", ")})`);
  return h("p", {}, h("b", {}, title), " ", error.reason);
}

function rates(listed) {
  const rows = listed.map((rate) =>
    row([
      sentence(rate.player === rate.seat ? rate.seat : `${rate.player} as ${rate.seat}`),
      `${rate.errors} of ${rate.decisions}`,
      percent(rate.error_rate),
      rate.cost.toFixed(2),
      rate.win_cost === null ? "–" : percent(rate.win_cost, 2),
    ]),
  );
  return table("Error rate by seat", ["Who", "Errors", "Rate", "Points a choice", "Win a choice"], rows);
}

function report(review, width, resolve) {
  const csv = URL.createObjectURL(new Blob([review.csv], { type: "text/csv" }));
  const remarks = [...review.problems.map((each) => `Line ${each.line}: ${each.message}`), ...review.notes];
  return [
    remarks.length > 0 &&
      h(
        "section.panel",
        {},
        remarks.map((remark) => h("p.note", {}, remark)),
      ),
    review.unsolved > 0 &&
      h(
        "section.panel",
        {},
        h(
          "p",
          {},
          "The last cards are graded as the hints would grade them, but their chances are quick ones.",
        ),
        button("Re-solve the endgame", resolve),
      ),
    review.chances.length > 1 &&
      h(
        "section.panel",
        {},
        h("h2", {}, `${whose(review.chances)} chance to win`),
        winChart(review.chances, review.errors, width),
      ),
    h(
      "section.panel",
      {},
      h("h2", {}, review.errors.length ? "Errors, yours and the worst first" : "No errors"),
      review.errors.length > 0 && decisions("Errors", review.errors),
      review.errors.map(explained),
      h(
        "details",
        {},
        h("summary", {}, `All ${review.decisions.length} choices`),
        decisions("Every choice", review.decisions),
      ),
    ),
    h(
      "section.panel",
      {},
      h("h2", {}, "By seat"),
      rates(review.rates),
      h("div.actions", {}, h("a.button", { href: csv, download: "review.csv" }, "Download CSV")),
    ),
  ];
}

export function reviewView(id) {
  const result = h("div.stack");
  const [pasted, reviewed] = ["pasted", "reviewed"].map((key) => remembered("sessionStorage", key));

  async function run(asked, complain) {
    fill(result, h("p.panel.working", { role: "status" }, "Reviewing…"));
    try {
      const review = await api("review", asked);
      fill(
        result,
        report(review, Math.max(result.clientWidth - 40, 280), () =>
          run({ ...asked, resolve: true }, complain),
        ),
      );
      return true;
    } catch (error) {
      fill(result);
      complain(error.message);
    }
  }

  if (id) {
    const failed = (message) => fill(result, h("p.panel.error", { role: "alert" }, sentence(message)));
    run({ game: unescaped(id) }, failed);
    return { element: h("div.narrow", {}, h("h1", {}, "Review"), result) };
  }

  const text = h(
    "textarea",
    { rows: 4, placeholder: EXAMPLE, spellcheck: "false", oninput: () => pasted.set(text.value) },
    pasted.get(),
  );
  const file = h("input", { type: "file", onchange: open });
  const fields = [field("Deals in forum notation, or a record", text), field("Or open a file", file)];
  const games = h("section.panel", { hidden: true });

  async function submit(event) {
    event?.preventDefault();
    for (const each of fields) each.complain();
    reviewed.set(text.value);
    if (await run({ text: text.value }, fields[0].complain)) result.scrollIntoView({ block: "nearest" });
  }

  async function open() {
    try {
      pasted.set((text.value = (await api("text", file.files[0])).text));
      submit();
    } catch (error) {
      fields[1].complain(error.message);
    }
  }

  api("games").then(
    (found) => {
      games.hidden = !found.games.length;
      fill(
        games,
        h("h2", {}, "Your games"),
        gameList(found.games, (game) => `#/review/${encodeURIComponent(game.id)}`),
      );
    },
    () => {},
  );
  if (text.value && text.value === reviewed.get()) submit();

  const form = h(
    "form.panel",
    { onsubmit: submit },
    h("h1", {}, "Review"),
    fields,
    h("div.actions", {}, h("button.primary", {}, "Review")),
  );
  return { element: h("div.narrow", {}, form, result, games) };
}

function unescaped(id) {
  return new URLSearchParams(`id=${id}`).get("id");
}
