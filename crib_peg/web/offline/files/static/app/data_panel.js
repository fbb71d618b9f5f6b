// Where a player's games are kept: any doubt about that, and exporting or importing them.

import { button, field, fill, h, paragraphs } from "../lib/dom.js";
import { counted, listed, sentence } from "../lib/words.js";
import { isOffline } from "./updates.js";

const ROOM = 5_000_000; // bytes

async function doubt(isStored) {
  if (!(await isStored)) return "This browser stores nothing here, so games last only until this tab closes.";
  const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < ROOM) return "This browser's storage is nearly full, so a game may not be saved.";
  if (await navigator.storage?.persist?.()) return "";
  return (
    "This browser has not promised to keep your games, and a private window forgets them. " +
    "Add the app to your home screen, and export them now and then."
  );
}

export function storageWarning(isStored) {
  const note = h("p.note", { role: "status", hidden: true });
  doubt(isStored).then(
    (text) => Object.assign(note, { textContent: text, hidden: !text }),
    () => {},
  );
  return note;
}

function inWords(games) {
  return [
    `Imported ${counted(games.new, "new game")}.`,
    games.longer && `Brought up to date: ${games.longer}.`,
    games.same && `Already here: ${games.same}.`,
    games.forked && `Kept twice, having gone on differently in the two places: ${games.forked}.`,
    games.passed_over.length && `Passed over: ${listed(games.passed_over.slice(0, 5))}.`,
  ];
}

// `ask` sends a request.
export function dataPanel(ask, base64Of) {
  const said = h("div", { role: "status" });
  const file = h("input", { type: "file", accept: ".zip,application/zip", onchange: take });
  const labelled = field("Import a zip", file, "It adds to what is here, and replaces nothing.");

  async function give() {
    try {
      const bytes = Uint8Array.from(atob((await ask("export")).zip), (letter) => letter.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
      h("a", { href, download: `crib-peg-${new Date().toISOString().slice(0, 10)}.zip` }).click();
    } catch (error) {
      fill(said, h("p.error", {}, sentence(error.message)));
    }
  }

  async function take() {
    try {
      labelled.complain();
      const games = await ask("import", { zip: await base64Of(file.files[0]) });
      fill(said, paragraphs(inWords(games)));
      dispatchEvent(new Event("games-changed"));
    } catch (error) {
      labelled.complain(error.message);
    }
    file.value = "";
  }

  return h(
    "section.panel",
    {},
    h("h2", {}, "Your data"),
    h("p", {}, "Your games, opponents and progress stay on this device. ", isOffline && "It works offline."),
    h("div.actions", {}, button("Export everything", give)),
    labelled,
    said,
  );
}
