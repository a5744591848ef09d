// Telling whether limn's replay, which has the present settings in every frame and no keys, gives
// the buffers what the page gave them.

/** @import { State } from "limn/state.js" */

export class InputRecord {
  #state;
  /** What the buffers were given in their first frame. @type {unknown[] | null} */
  #first = null;
  #hasVaried = false;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** The buffers have run a frame. */
  note() {
    this.#first ??= this.#list();
    this.#hasVaried ||= this.#isNew;
  }

  /** The buffers start again. */
  forget() {
    [this.#first, this.#hasVaried] = [null, false];
  }

  /** Why limn's picture can differ from the page's, or empty. */
  get difference() {
    const { readsKeys, keys } = this.#state;
    if (readsKeys && keys.some(Boolean)) return "limn draws with no key pressed.";
    if (!this.#hasVaried && !this.#isNew) return "";
    return "limn replays without the earlier keys, mouse and settings that these buffers remember.";
  }

  get #isNew() {
    const first = this.#first;
    return first !== null && this.#list().some((input, i) => !Object.is(input, first[i]));
  }

  /** The user's inputs to the passes whose earlier frames matter. */
  #list() {
    const state = this.#state;
    const moment = { ...state.moment, frame: 0, time: 0 };
    const params = state.passes.flatMap((pass) => (pass && pass.lag > 0 ? pass.params : []));
    return params.flatMap(/** @returns {unknown[]} */ (param) => {
      if (!param.isRead) return [];
      if (param.type !== "texture") return state.numbersOf(param, moment);
      const { kind, texels, filter, wrap } = state.textureOf(param) ?? {};
      return [texels, filter, wrap, kind === "keyboard" && state.keys.some(Boolean)];
    });
  }
}
