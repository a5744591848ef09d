// A control for each uniform.
import { button, element, make } from "limn/dom.js";
import {
  boolControl,
  channelsControl,
  colorControl,
  listControl,
  sliderControl,
} from "limn/number_controls.js";
import { samplingControl, textureControl } from "limn/texture_controls.js";

/** @import { Param } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => void} refresh Shows the state's value.
 */

// These match whole words of a name, so that "ink" does not match linkPos.
const COLOR_WORD = /(colou?r|albedo|ground)s?$|^(col|rgba?|tint|ink|paint|[bf]g)s?$/;
const PLACE_WORD = /^(pos|dir|offset|size|scale|cent(er|re)|rot|origin|normal)/;
// A longer name has a line to itself.
const LONGEST_INLINE_NAME = 13;

/** @type {(state: State, param: Param) => Control[]} */
function controlsFor(state, param) {
  const indices = [...Array(param.rows).keys()];
  if (param.type === "texture") {
    return [textureControl(state, param), samplingControl(state, param)];
  }
  if (param.length || param.columns > 1) return [listControl(state, param)];
  if (param.type === "bool") return indices.map((index) => boolControl(state, param, index));
  const words = param.name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const has = (/** @type {RegExp} */ pattern) => words.some((w) => pattern.test(w.toLowerCase()));
  const couldBeColor = param.type === "float" && param.rows >= 3 && !has(PLACE_WORD);
  if (couldBeColor && has(COLOR_WORD) && !param.range) {
    const alpha = indices.slice(3).map((index) => sliderControl(state, param, index, false));
    return [colorControl(state, param), channelsControl(state, param), ...alpha];
  }
  const isSigned = param.type === "float" && param.rows > 1;
  const sliders = indices.map((index) => sliderControl(state, param, index, isSigned));
  const offersColor = couldBeColor && !/light$/i.test(param.name);
  return offersColor ? [...sliders, colorControl(state, param)] : sliders;
}

/** @param {State} state */
export function startControls(state) {
  /** @type {Control[]} */
  let controls = [];
  let layout = "";

  /** @param {Param[]} params */
  function rebuild(params) {
    controls = [];
    const rows = params.map((param) => {
      const own = controlsFor(state, param);
      controls.push(...own);
      const name = make("span", { title: param.name }, param.name);
      const className = param.name.length > LONGEST_INLINE_NAME ? "row tall" : "row";
      return make("div", { className }, name, ...own.map(({ node }) => node));
    });
    element("controls").replaceChildren(...rows);
    element("uniforms").hidden = rows.length === 0;
  }

  state.listen((change) => {
    if (change !== "shader" && change !== "values") return;
    const params = state.settable;
    // A reload that leaves the uniforms alone leaves the focus and the sliders' ranges too.
    const unplaced = params.map((param) => ({ ...param, place: null }));
    const wanted = change === "shader" ? JSON.stringify(unplaced) : layout;
    if (wanted !== layout) rebuild(params);
    layout = wanted;
    for (const control of controls) control.refresh();
    // A button that is truly disabled would lose the focus.
    button("reset").ariaDisabled = String(!params.some((param) => state.isEdited(param)));
  });
  button("reset").addEventListener("click", () => state.resetEdits());
}
