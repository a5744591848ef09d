// The probe panel: asking limn for the values at one pixel, and showing them.
import { setPlaying } from "limn/clock.js";
import { button, element, input, make, select } from "limn/dom.js";
import { baseName, listOf, matching, valueText } from "limn/entries.js";
import { clamp, hexColor } from "limn/numbers.js";
import { optionsOf } from "limn/options.js";
import { messageOf } from "limn/problem.js";
import { oneAtATime, run } from "limn/server.js";

/** @import { Pair } from "limn/description.js" */
/** @import { Entry } from "limn/entries.js" */
/** @import { Option } from "limn/options.js" */
/** @import { Picture } from "limn/picture.js" */
/** @import { State } from "limn/state.js" */

/**
 * @typedef {object} Answer As `limn probe --json` gives it.
 * @property {Pair} pixel
 * @property {Entry[]} entries
 * @property {unknown[]} color
 * @property {number[]} bytes
 * @property {unknown[]} [buffer]
 * @property {unknown} [field]
 * @property {{file: string, line: number}} [nan]
 */

const SLOW_MILLISECONDS = 300;
const ROUNDING = 2; // of a byte

/**
 * A warning if the browser drew another colour than limn found.
 * @param {Answer} answer
 * @param {number[]} drawn
 */
function compare({ bytes, buffer, nan }, drawn) {
  const found = buffer?.map((value) => Math.round(255 * clamp(Number(value) || 0, 0, 1))) ?? bytes;
  if ([0, 1, 2].every((i) => Math.abs(found[i] - drawn[i]) <= ROUNDING)) return "";
  const [ours, theirs] = [found, drawn].map((color) => hexColor(color.slice(0, 3)));
  const cause = nan
    ? "GLSL leaves the operation that gave limn a NaN undefined, so GPUs differ."
    : "GPUs differ in rounding, and where GLSL is undefined, as for pow of a negative number.";
  const text = `The browser drew ${theirs} here, and these values give ${ours}. ${cause}`;
  return make("p", { className: "bad" }, text);
}

/** @param {Answer} answer */
function summarise({ pixel, color, bytes, field, nan }) {
  const swatch = make("div", { className: "swatch", title: hexColor(bytes) });
  swatch.style.backgroundColor = hexColor(bytes);
  const value = field === undefined ? `colour ${valueText(color)}` : `field ${valueText(field)}`;
  const lines = [
    make("div", {}, `Pixel ${pixel.join(", ")}`),
    make("div", { className: "hint" }, value),
  ];
  const birth = nan && `Its NaN is born at ${baseName(nan.file)}:${nan.line}.`;
  return [swatch, make("div", {}, ...lines), birth ? make("p", { className: "bad" }, birth) : ""];
}

export class Probe {
  /** From the top left. @type {Pair | null} */
  pixel = null;

  #state;
  #picture;
  #pick;
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Map<string, boolean>} */
  #isOpen = new Map();
  #questions = 0;
  #asking = new AbortController();
  #refresh = oneAtATime(() => this.#fetch());

  /**
   * @param {State} state
   * @param {Picture} picture
   * @param {(field: string, pass: string) => void} pick Shows a variable as bands.
   */
  constructor(state, picture, pick) {
    this.#state = state;
    this.#picture = picture;
    this.#pick = pick;
    element("probe").hidden = false;
    button("close-probe").addEventListener("click", () => this.clear());
    input("probe-filter").addEventListener("input", () => this.#list());
    select("probe-pass").addEventListener("change", () => this.pixel && this.ask(this.pixel));
    state.listen((change) => {
      if (!this.pixel || change === "sight" || change === "sheet") return;
      if (change === "mouse" && !state.readsMouse) return;
      const isOutside = this.pixel.some((at, axis) => at >= state.size[axis]);
      if (isOutside || (state.isPlaying && state.isAnimated)) this.clear();
      else this.ask(this.pixel);
    });
    this.clear();
  }

  /**
   * Stops the clock, so that the answer is about the picture on view.
   * @param {Pair} pixel
   */
  ask(pixel) {
    if (!this.#state.description) return;
    if (this.#state.isAnimated) setPlaying(this.#state, false);
    this.pixel = pixel;
    this.#questions++;
    const [left, top] = pixel.map((at, axis) => `${(100 * (at + 0.5)) / this.#state.size[axis]}%`);
    Object.assign(element("marker").style, { left, top });
    element("marker").hidden = false;
    button("close-probe").ariaDisabled = "false";
    // A replay can be long, and its answer is no longer wanted.
    if (this.#replays) this.#asking.abort();
    this.#refresh();
  }

  clear() {
    this.pixel = null;
    this.#asking.abort();
    element("marker").hidden = true;
    button("close-probe").ariaDisabled = "true"; // and so keeps the focus
    this.#say("Click the picture to see every value that made a pixel.");
  }

  /** Empty for the last. */
  get #pass() {
    return select("probe-pass").value || this.#state.pass;
  }

  /** Another pass may have a history though the one on view has none. */
  get #replays() {
    return this.#state.history > 0 || this.#pass !== this.#state.pass;
  }

  /** @returns {Option[]} */
  #options() {
    if (this.#pass === this.#state.pass) return optionsOf(this.#state);
    const own = ["pass", "field", "style", "view"];
    const shared = optionsOf(this.#state, "frame").filter(([name]) => !own.includes(name));
    return [...shared, ["pass", this.#pass]];
  }

  /** @param {string} text */
  #say(text) {
    this.#show([make("p", { className: "hint" }, text)], []);
  }

  async #fetch() {
    if (!this.pixel) return;
    const [state, asked] = [this.#state, this.#questions];
    const { signal } = (this.#asking = new AbortController());
    const waiting = `Replaying up to frame ${state.frame} on the CPU…`;
    const slow = setTimeout(() => this.#replays && this.#say(waiting), SLOW_MILLISECONDS);
    try {
      const options = this.#options().concat([["at", this.pixel.join(",")]]);
      const response = await run("probe", options, { state, signal });
      /** @type {Answer} */
      const answer = await response.json();
      if (signal.aborted) return;
      // The picture may have moved on, and another answer is then on its way.
      const isDrawn = !state.isCovered && !state.isReplaying && asked === this.#questions;
      const isOnView = isDrawn && this.#pass === state.pass;
      const warning = isOnView ? compare(answer, this.#picture.colorAt(answer.pixel)) : "";
      this.#show([...summarise(answer), warning], answer.entries);
    } catch (error) {
      if (!signal.aborted) this.#say(`No answer: ${messageOf(error).split("\n")[0]}`);
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {(Node | string)[]} summary
   * @param {Entry[]} entries
   */
  #show(summary, entries) {
    element("probe-summary").replaceChildren(...summary);
    input("probe-filter").hidden = entries.length === 0;
    this.#entries = entries;
    this.#list();
  }

  #list() {
    const part = input("probe-filter").value.trim();
    const entries = part ? matching(this.#entries, part) : this.#entries;
    const pick = (/** @type {string} */ field) => this.#pick(field, this.#pass);
    const listing = { isOpen: this.#isOpen, field: this.#state.field, pick };
    const box = element("probe-entries");
    const focusable = () => [...box.querySelectorAll("button, summary")];
    const focused = focusable().findIndex((control) => control === document.activeElement);
    const isEmpty = entries.length === 0 && this.#entries.length > 0;
    box.replaceChildren(
      isEmpty ? make("p", { className: "hint" }, "No name matches.") : listOf(entries, listing),
    );
    const successor = focusable()[focused];
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  }
}
