// Following the shader's files, and choosing which of its fields to show.
import { button, element, make, select } from "limn/dom.js";
import { optionsOf } from "limn/options.js";
import { report } from "limn/problem.js";
import { describe, revision } from "limn/server.js";

/** @import { Description, Start } from "limn/description.js" */
/** @import { Option } from "limn/options.js" */
/** @import { Picture } from "limn/picture.js" */
/** @import { State } from "limn/state.js" */

/** @typedef {{pass: string, field: string, style: string}} Request Each may be empty. */

const POLL_MILLISECONDS = 150;
const OFFLINE_POLL_MILLISECONDS = 2000;
const STATUS = { loading: "Compiling…", live: "Live", failed: "Error", gone: "Disconnected" };

/** @param {keyof typeof STATUS} status */
function showStatus(status) {
  if (element("status").dataset.state === status) return;
  element("status").dataset.state = status;
  element("status").textContent = STATUS[status];
}

export class Live {
  #state;
  #picture;
  #start;
  /** What the user has asked to see. The state has it once it compiles. */
  #request;
  /** @type {string | null} */
  #revision = null;
  /** @type {string[]} */
  #fields = [];
  /** @type {string[]} */
  #passes = [];
  #shownPass = "";
  #loading = new AbortController();

  /**
   * @param {State} state
   * @param {Picture} picture
   * @param {Start} start
   */
  constructor(state, picture, start) {
    this.#state = state;
    this.#picture = picture;
    this.#start = start;
    this.#request = { pass: start.pass, field: start.field, style: start.style };
    select("pass").addEventListener("change", () => {
      const { value } = select("pass");
      this.pick("", value === this.#passes.at(-1) ? "" : value);
    });
    select("field").addEventListener("change", () => this.pick(select("field").value));
    select("style").addEventListener("change", () => {
      this.#request.style = select("style").value;
      this.#load();
    });
    button("fit").hidden = false;
    button("fit").addEventListener("click", () => this.#fit());
    this.#poll();
  }

  /**
   * @param {string} field Empty for the shader's own entry.
   * @param {string} [pass] Empty for the last.
   */
  pick(field, pass = this.#request.pass) {
    const keepsStyle = this.#state.field && field;
    const usual = field ? "bands" : this.#start.field ? "" : this.#start.style;
    this.#request = { pass, field, style: keepsStyle ? this.#request.style : usual };
    this.#load();
  }

  async #poll() {
    for (;;) {
      const latest = document.hidden && this.#revision ? this.#revision : await revision();
      if (latest === null) showStatus("gone");
      else if (latest !== this.#revision) this.#load();
      this.#revision = latest;
      const wait = latest === null ? OFFLINE_POLL_MILLISECONDS : POLL_MILLISECONDS;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /**
   * @param {Request} request
   * @returns {Option[]}
   */
  #optionsFor({ pass, field, style }) {
    const { size, time, view } = this.#start;
    /** @type {Option[]} */
    const options = [
      ["size", size.join("x")],
      ["time", String(time)],
      ["pass", pass],
      ["field", field],
      ["style", style === "fill" ? "" : style],
      ["view", field === this.#start.field ? view : ""],
    ];
    return options.filter(([, value]) => value);
  }

  /**
   * An edit can turn a field into a picture, which takes no style and no view.
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #describe(request, signal) {
    const options = this.#optionsFor(request);
    const plain = options.filter(([name]) => name !== "style" && name !== "view");
    try {
      return await describe(options, { signal });
    } catch (error) {
      if (request.field || plain.length === options.length) throw error;
      const description = await describe(plain, { signal });
      if (description.hasField) throw error;
      return description;
    }
  }

  // A newer load ends the one before it, so a slow shader never holds up its own repair.
  async #load() {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const request = { ...this.#request };
    const slow = setTimeout(() => showStatus("loading"), 3 * POLL_MILLISECONDS);
    try {
      const description = await this.#describe(request, signal);
      await this.#picture.show(description, request, signal);
      if (!request.field) this.#takeChoices(description);
      this.#conclude(null);
      if (request.field) this.#listFields(request, signal);
    } catch (error) {
      // An editor may have been halfway through saving.
      const isCurrent = (await revision()) === this.#revision;
      if (isCurrent && !signal.aborted) this.#conclude(error);
      else if (!signal.aborted) this.#revision = null;
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * Only the whole shader knows all of its fields. A file of functions alone has no whole.
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #listFields({ pass }, signal) {
    const options = this.#optionsFor({ pass, field: "", style: "" });
    const plain = options.filter(([name]) => name !== "view");
    const whole = await describe(plain, { signal }).catch(() => this.#state.description);
    if (signal.aborted || !whole) return;
    this.#takeChoices(whole);
    this.#showChoices();
  }

  /** @param {Description} description */
  #takeChoices({ fields, names, goal, asked }) {
    this.#fields = fields;
    this.#passes = names.filter((_, pass) => pass !== goal || pass === asked);
    this.#shownPass = names[asked];
  }

  /** The command line may spell a pass's name in another way. */
  #showPasses() {
    const names = this.#passes;
    const options = () => names.map((name) => make("option", { value: name }, name));
    const probed = select("probe-pass").value;
    select("pass").replaceChildren(...options());
    select("pass").value = this.#request.pass ? this.#shownPass : (names.at(-1) ?? "");
    const onView = make("option", { value: "" }, "the one on view");
    select("probe-pass").replaceChildren(onView, ...options());
    select("probe-pass").value = names.includes(probed) ? probed : "";
    element("pass-row").hidden = element("probe-pass-row").hidden = names.length < 2;
  }

  /** @param {unknown} error */
  #conclude(error) {
    const offered = error instanceof Error && error.message.match(/; the fields are (\w+(, \w+)*)/);
    if (offered) this.#fields = offered[1].split(", ");
    report("shader", error);
    showStatus(error === null ? "live" : "failed");
    this.#showChoices();
  }

  #showChoices() {
    this.#showPasses();
    const { field, style } = this.#request;
    const names = [...new Set([...this.#fields, field])].filter(Boolean);
    select("field").replaceChildren(
      make("option", { value: "" }, "the shader"),
      ...names.map((name) => make("option", {}, name)),
    );
    select("field").value = field;
    select("style").value = style || "fill";
    element("field-row").hidden = names.length === 0;
    element("style-row").hidden = !this.#state.description?.hasField;
  }

  async #fit() {
    const state = this.#state;
    try {
      const options = optionsOf(state).filter(([name]) => name !== "first-frame");
      options.push(["view", "fit"]);
      state.view = (await describe(options, { state })).view;
      state.announce("view");
    } catch (error) {
      report("action", error);
    }
  }
}
