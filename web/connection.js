// Watching limn view for changes to the shader's files, and showing the connection's status.
import { element } from "limn/dom.js";
import { report } from "limn/problem.js";
import { revision } from "limn/server.js";

const POLL_MILLISECONDS = 150;
const SLOW_POLL_MILLISECONDS = 1000; // while the page is hidden, or the server is gone
const STATUS = { loading: "Compiling…", live: "Live", failed: "Error", gone: "Disconnected" };

export class Connection {
  /** As of the last change. Null while the server does not answer. @type {string | null} */
  #revision = null;
  #isGone = false;

  /** @param {() => void} onChange Also called at the start, and when the server is back. */
  constructor(onChange) {
    this.#poll(onChange);
  }

  /** @param {keyof typeof STATUS} wanted A server that is gone overrides it. */
  show(wanted) {
    const status = this.#isGone ? "gone" : wanted;
    if (element("status").dataset.state === status) return;
    document.body.dataset.status = element("status").dataset.state = status;
    element("status").textContent = STATUS[status];
  }

  /** Whether the files are as they were at the last change. If not, another change follows. */
  async isCurrent() {
    const latest = await revision();
    if (latest !== this.#revision) this.#revision = null;
    return this.#revision !== null;
  }

  /** @param {() => void} onChange */
  async #poll(onChange) {
    for (;;) {
      const [latest, earlier] = [await revision(), this.#revision];
      [this.#revision, this.#isGone] = [latest, latest === null];
      const cause = "limn view does not answer, so this picture may be out of date.";
      if (!this.#isGone) report("server", null);
      else if (element("status").dataset.state !== "gone") report("server", cause);
      if (this.#isGone) this.show("gone");
      else if (latest !== earlier) onChange();
      const wait = this.#isGone || document.hidden ? SLOW_POLL_MILLISECONDS : POLL_MILLISECONDS;
      await new Promise((resolve) => {
        setTimeout(resolve, wait);
        document.onvisibilitychange = resolve;
      });
    }
  }
}
