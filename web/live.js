// Following the shader's files, and choosing which of its fields to show.
import { Connection } from "limn/connection.js";
import { paramsOf } from "limn/description.js";
import { button, element, make, select } from "limn/dom.js";
import { followField, hasLine } from "limn/lines.js";
import { optionsOf } from "limn/options.js";
import { messageOf, report } from "limn/problem.js";
import { describe } from "limn/server.js";
import { fitView } from "limn/view.js";

/** @import { Description, Source } from "limn/description.js" */
/** @import { Option } from "limn/options.js" */
/** @import { Picture } from "limn/picture.js" */
/** @import { State } from "limn/state.js" */

/** @typedef {{pass: string, field: string, style: string}} Request Each may be empty. */

const SLOW_MILLISECONDS = 450;

/**
 * Says which numbers of the command line limn has left out, since an edit took away their uniform
 * or changed its type.
 * @param {State} state
 */
function noteUnset({ start, description }) {
  const passes = description?.passes ?? [];
  const params = paramsOf(passes);
  /** @param {string} assignment */
  function isUsed(assignment) {
    const target = `${assignment.split("=")[0].split(":").at(-1)?.trim()}[`;
    const named = params.filter(({ name }) => target.startsWith(`${name}[`));
    return named.some(({ isSet, type }) => isSet || type === "texture") || passes.includes(null);
  }
  const unused = start.given.filter(([name, value]) => name === "set" && !isUsed(value));
  element("unset-note").textContent = unused
    .map(([, value]) => `--set ${value} is left out: no uniform takes it now.`)
    .join(" ");
}

/**
 * The picture is of one layer, and the others may read uniforms that it does not.
 * @param {Description} description
 */
function offerAllUniforms({ passes }) {
  for (const param of paramsOf(passes)) {
    param.isRead ||= param.type !== "texture" && !param.defaults.length;
  }
}

export class Live {
  #state;
  #picture;
  #start;
  /** What the user has asked to see. The state has it once it compiles. */
  #request;
  /** The files in which the line of the request's field is right. @type {Source[]} */
  #sources = [];
  #connection = new Connection(() => this.#load());
  /** @type {string[]} */
  #fields = [];
  /** @type {string[]} */
  #passes = [];
  #shownPass = "";
  #loading = new AbortController();

  /**
   * @param {State} state
   * @param {Picture} picture
   */
  constructor(state, picture) {
    const { start } = state;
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
  }

  /**
   * @param {string} field Empty for the shader's own entry.
   * @param {string} [pass] Empty for the last.
   */
  pick(field, pass = this.#request.pass) {
    this.#choose(field, pass, "");
    this.#load();
  }

  /**
   * @param {string} field
   * @param {string} pass
   * @param {string} reason For a choice that is not the user's.
   */
  #choose(field, pass, reason) {
    const keepsStyle = this.#state.field && field;
    const usual = field ? "bands" : this.#start.field ? "" : this.#start.style;
    this.#request = { pass, field, style: keepsStyle ? this.#request.style : usual };
    this.#sources = [];
    element("field-note").textContent = reason;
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

  // A newer load cancels the one before it, so a slow shader does not delay the edit that fixes it.
  async #load() {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const slow = setTimeout(() => this.#connection.show("loading"), SLOW_MILLISECONDS);
    try {
      const whole = this.#request.field ? this.#describeWhole(signal) : null;
      if (hasLine(this.#request.field)) this.#followLine(await whole, signal);
      const request = { ...this.#request };
      const description = await this.#describe(request, signal);
      if (this.#start.sheet.some(([name]) => name === "layer")) offerAllUniforms(description);
      await this.#picture.show(description, request, signal);
      if (!request.field) this.#takeChoices(description);
      noteUnset(this.#state);
      this.#conclude(null);
      whole?.then((found) => {
        if (signal.aborted) return;
        this.#takeChoices(found ?? description);
        this.#showChoices();
      });
    } catch (error) {
      // An editor may have been halfway through saving.
      if (!signal.aborted && (await this.#connection.isCurrent()) && !signal.aborted) {
        this.#conclude(error);
      }
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * Only the whole shader knows all of its fields. Null for a file with no entry.
   * @param {AbortSignal} signal
   */
  #describeWhole(signal) {
    const options = this.#optionsFor({ pass: this.#request.pass, field: "", style: "" });
    const plain = options.filter(([name]) => name !== "view");
    return describe(plain, { signal }).catch(() => null);
  }

  /**
   * Keeps the request on the assignment that was picked, wherever an edit has moved it.
   * @param {Description | null} whole
   * @param {AbortSignal} signal
   */
  #followLine(whole, signal) {
    signal.throwIfAborted();
    if (!whole) return;
    const { field } = this.#request;
    const moved = followField(field, this.#sources, whole.sources);
    this.#sources = whole.sources;
    if (moved) this.#request.field = moved;
    else this.#choose("", this.#request.pass, `The edit took away the assignment ${field}.`);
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
    this.#connection.show(error === null ? "live" : "failed");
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
    if (state.sheetBounds) return void fitView(state, state.sheetBounds);
    try {
      const options = optionsOf(state).filter(([name]) => name !== "first-frame");
      options.push(["view", "fit"]);
      state.view = (await describe(options, { state })).view;
      state.announce("view");
    } catch (error) {
      report("action", `Fit leaves the view as it is: ${messageOf(error)}`);
    }
  }
}
