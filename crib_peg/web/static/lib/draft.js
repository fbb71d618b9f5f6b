// Cards that are tapped in, or picked to discard, but not yet sent.
//
// They belong to one moment of a game, so they outlast a reload or a correction of the board.

import { remembered } from "./storage.js";

const EMPTY = { moment: "", cards: [], chosen: [] };

const momentOf = (view) => `${view.deal} ${view.stage} ${view.shows.length} ${view.held}`;

export function draftOf(id) {
  const stored = remembered("localStorage", `draft ${id}`, EMPTY);
  const get = (view) => (stored.get().moment === momentOf(view) ? stored.get() : EMPTY);
  return {
    get,
    set: (view, changes) => stored.set({ ...get(view), ...changes, moment: momentOf(view) }),
    keepOnlyFor: (view) => stored.set(get(view)),
  };
}
