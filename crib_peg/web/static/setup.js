// The form beside a position: a pasted line, the seat, the score, the opponent and the aim.

import { api } from "./api.js";
import { field, h, select, sentence } from "./dom.js";
import { seated } from "./position.js";

const AIMS = [
  ["", "Win, or net"],
  ["net", "Net points"],
  ["offense", "My points"],
  ["defense", "Fewest for them"],
  ["match", "Tournament points"],
  ["money", "Money, skunks double"],
];

export function setup(change) {
  let position = {};
  const controls = {
    paste: h("textarea", {
      rows: 1,
      onkeydown: (event) => event.key === "Enter" && paste(event),
      placeholder: "hand 4778 play K 7 7 7 (31-8) 6",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    }),
    seat: select(
      [
        ["", "Pone: I lead"],
        ["dealer", "Dealer"],
      ],
      "",
    ),
    score: h("input", { placeholder: "yours-theirs", autocomplete: "off" }),
    opponent: select([["", "Unknown"]], ""),
    objective: select(AIMS, ""),
  };
  const fields = {
    paste: field("Paste a forum line", controls.paste),
    seat: field("Your seat", controls.seat),
    score: field("Score before the cut", controls.score),
    opponent: field("Opponent", controls.opponent),
    objective: field("Play for", controls.objective),
  };
  const notes = h("p.note", { role: "status" });
  let editing = "paste";

  api("options").then(
    ({ styles, people }) => {
      const named = [
        ...styles.slice(1).map((name) => [name, sentence(name)]),
        ...people.map((name) => [name, name]),
      ];
      controls.opponent.append(...named.map(([value, label]) => h("option", { value }, label)));
      controls.opponent.value = position.opponent ?? "";
    },
    () => {},
  );

  for (const name of ["seat", "score", "opponent", "objective"]) {
    controls[name].addEventListener("change", () => {
      editing = name;
      const value = controls[name].value.trim();
      change((study) => (name === "seat" ? seated(study, value) : { [name]: value }));
    });
  }

  async function paste(event) {
    event.preventDefault();
    const text = controls.paste.value;
    editing = "paste";
    if (!text.trim()) return;
    try {
      const found = await (position.hand ? withHand(text).catch((error) => whole(text, error)) : whole(text));
      await change(() => ({ ...found, ahead: "", target: "played" }));
      notes.textContent = found.notes?.join(" ") ?? "";
    } catch (error) {
      fields.paste.complain(error.message);
    }
  }

  async function whole(text, asPlay) {
    const found = await api("position", { text }).catch((error) => {
      throw asPlay && !/[a-z]{3}/i.test(text) ? asPlay : error;
    });
    return { ...found, seat: found.dealer ? "dealer" : "", score: found.start_score };
  }

  // A bare play is read beside the hand on the table, from whichever seat fits.
  async function withHand(played) {
    const { hand, dead, cut } = position;
    const found = await api("advice", { hand, dead, cut, played, opponent: "random" });
    return { played, seat: found.seat === "dealer" ? "dealer" : "" };
  }

  return {
    element: h(
      "section.panel.setup",
      { "aria-label": "Settings" },
      h("form.inline", { onsubmit: paste }, fields.paste, h("button", {}, "Read")),
      notes,
      h("div.pairs", {}, fields.seat, fields.score, fields.opponent, fields.objective),
    ),
    update(next) {
      position = next;
      if (!position.played) notes.textContent = "";
      for (const [name, each] of Object.entries(fields)) {
        each.complain();
        if (name !== "paste") controls[name].value = position[name];
      }
    },
    complain(error) {
      fields[editing].complain(error.message);
      if (controls[editing].options) controls[editing].value = position[editing];
    },
  };
}
