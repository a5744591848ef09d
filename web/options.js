// The state as the options that make limn draw the same picture.
import { shortest } from "limn/numbers.js";
import { DATE, FILTERS, follows, FRAME, MOUSE, WRAPS } from "limn/state.js";
import { shownBounds } from "limn/view.js";

/** @import { Param, Sampling } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/** @typedef {[name: string, value: string]} Option */

const PLAIN_VIEW = "-1,-1,1,1";

/** @param {Sampling} sampling */
export const samplingOf = ({ filter, wrap }) => `${FILTERS[filter]},${WRAPS[wrap]}`;

/**
 * Whether limn would give a uniform other numbers, if it were not told.
 * @param {State} state
 * @param {Param} param
 */
function needsSetting(state, param) {
  if (param.type === "texture") return false;
  if (!param.defaults.length) return param.isSet || state.isEdited(param);
  const isLive = [MOUSE, FRAME, DATE].some((names) => follows(param, names));
  return isLive && state.numbersOf(param).some((n) => n !== 0);
}

/**
 * All but the textures, and none that only repeats a default.
 * @param {State} state
 * @param {"time" | "frame"} [clock] How to tell the moment. A frame replays the buffers.
 * @returns {Option[]}
 */
export function optionsOf(state, clock = state.history ? "frame" : "time") {
  const time = clock === "frame" ? state.start.time : state.isAnimated ? state.time : 0;
  // A drawing's own view and size are those of its page.
  const isPlain = String(state.description?.view) === PLAIN_VIEW && !state.start.view;
  /** @type {[string, string, string][]} */
  const settings = [
    ["pass", state.pass, ""],
    ["field", state.field, ""],
    ["style", state.description?.hasField ? state.style : "fill", "fill"],
    ["view", state.view?.map(shortest).join(",") ?? "", isPlain ? PLAIN_VIEW : ""],
    ["size", state.size.join("x"), ""],
    ["time", String(time), "0"],
    ["first-frame", String(clock === "frame" ? state.frame : 0), "0"],
  ];
  for (const param of state.params) {
    if (!needsSetting(state, param) || (follows(param, FRAME) && clock !== "time")) continue;
    settings.push(["set", `${param.name}=${state.numbersOf(param).join(",")}`, ""]);
  }
  return settings.flatMap(([name, value, usual]) => (value === usual ? [] : [[name, value]]));
}

/**
 * Whether the command line has layers, and each names its own field.
 * @param {State} state
 */
export function hasOwnLayers({ start }) {
  const layers = start.sheet.filter(([name]) => name === "layer");
  return layers.length > 0 && layers.every(([, value]) => /^[^,=]+(,|$)/.test(value));
}

/**
 * The same for limn trace, whose --view is not widened as a picture's is.
 * @param {State} state
 * @returns {Option[]}
 */
export function traceOptions(state) {
  const readsSize = state.params.some((param) => follows(param, /^(width|texelWidth)$/));
  const needsSize = !state.view || state.passes.length > 1 || readsSize;
  const unwanted = ["style", "view", hasOwnLayers(state) && "field", !needsSize && "size"];
  const options = optionsOf(state).filter(([name]) => !unwanted.includes(name));
  if (state.tracesWhole || !state.view) return options;
  return [...options, ["view", shownBounds(state).map(shortest).join(",")]];
}

/**
 * The samplers for which the user has chosen a file, a filter or a wrap.
 * @param {State} state
 */
export function chosenTextures(state) {
  return state.params.flatMap((param) => {
    const texture = state.isEdited(param) ? state.textureOf(param) : null;
    if (!texture?.texels) return [];
    const { file } = texture.texels;
    return [{ ...param, texture, file: file instanceof File ? file : null }];
  });
}
