// A part of the page that shows how far the server has got, and then its answer.

import { latestOnly, longJob } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/words.js";

export function waitingPart() {
  const element = h("div.stack");
  const fresh = latestOnly();

  // Gives the answer, or null if it failed or something else has since been asked for.
  async function ask(path, body, doing) {
    const signal = fresh();
    const [bar, status] = [h("progress", { max: 1, "aria-label": doing }), h("span.hint")];
    fill(element, h("div.panel.waiting", {}, h("p", { role: "status" }, `${doing}… `), bar, status));
    try {
      return await longJob(path, body, signal, (waiting) => {
        bar.value = waiting.share;
        status.textContent = waiting.status;
      });
    } catch (error) {
      if (!signal.aborted) fill(element, h("p.panel.error", { role: "alert" }, sentence(error.message)));
      return null;
    }
  }

  return { element, ask, leave: fresh };
}
