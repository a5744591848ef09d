// The state as the options that make limn draw the same picture.
import { shortest } from "limn/numbers.js";
import { FILTERS, follows, FRAME, MOUSE, WRAPS } from "limn/state.js";

/** @import { Param, Sampling } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/** @typedef {[name: string, value: string]} Option */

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
  const isLive = follows(param, MOUSE) || (follows(param, FRAME) && !state.history);
  return isLive && state.numbersOf(param).some((n) => n !== 0);
}

/**
 * All but the textures, and none that only repeats a default.
 * @param {State} state
 * @param {boolean} [hasClock] Whether to give the time and the frame's number.
 * @returns {Option[]}
 */
export function optionsOf(state, hasClock = true) {
  const time = state.history ? state.startTime : state.time;
  /** @type {[string, string, string][]} */
  const settings = [
    ["pass", state.pass, ""],
    ["field", state.field, ""],
    ["style", state.description?.hasField ? state.style : "fill", "fill"],
    ["view", state.view?.map(shortest).join(",") ?? "-1,-1,1,1", "-1,-1,1,1"],
    ["size", state.size.join("x"), "800x800"],
    ["time", String(hasClock && state.isAnimated ? time : 0), "0"],
    ["first-frame", String(hasClock && state.history ? state.frame : 0), "0"],
  ];
  for (const param of state.params) {
    if (!needsSetting(state, param) || (follows(param, FRAME) && !hasClock)) continue;
    settings.push(["set", `${param.name}=${state.numbersOf(param).join(",")}`, ""]);
  }
  return settings.flatMap(([name, value, usual]) => (value === usual ? [] : [[name, value]]));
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
