// A part of the page that shows how far the server has got, and then its answer.

import { api, latestOnly } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/words.js";

const PAUSE = 150; // milliseconds between requests

export function waitingPart() {
  const element = h("div.stack");
  const fresh = latestOnly();

  // Gives the answer, or null if it failed or something else has since been asked for.
  async function ask(path, body, doing) {
    const signal = fresh();
    const [bar, status] = [h("progress", { max: 1, "aria-label": doing }), h("span.hint")];
    fill(element, h("div.panel.waiting", {}, h("p", { role: "status" }, `${doing}… `), bar, status));
    try {
      for (;;) {
        const answer = await api(path, body, signal);
        if (!answer.waiting) return answer;
        bar.value = answer.waiting.share;
        status.textContent = answer.waiting.status;
        await new Promise((resume) => setTimeout(resume, PAUSE));
      }
    } catch (error) {
      if (!signal.aborted) fill(element, h("p.panel.error", { role: "alert" }, sentence(error.message)));
      return null;
    }
  }

  return { element, ask, leave: fresh };
}
