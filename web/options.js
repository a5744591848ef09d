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
  const isLive = follows(param, MOUSE) || follows(param, FRAME);
  return isLive && state.numbersOf(param).some((n) => n !== 0);
}

/**
 * All but the textures, and none that only repeats a default.
 * @param {State} state
 * @param {"time" | "frame" | "none"} [clock] How to tell the moment. A frame replays the buffers.
 * @returns {Option[]}
 */
export function optionsOf(state, clock = state.history ? "frame" : "time") {
  const time = { time: state.isAnimated ? state.time : 0, frame: state.startTime, none: 0 }[clock];
  /** @type {[string, string, string][]} */
  const settings = [
    ["pass", state.pass, ""],
    ["field", state.field, ""],
    ["style", state.description?.hasField ? state.style : "fill", "fill"],
    ["view", state.view?.map(shortest).join(",") ?? "-1,-1,1,1", "-1,-1,1,1"],
    ["size", state.size.join("x"), "800x800"],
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
