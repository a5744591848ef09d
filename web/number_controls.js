// The controls of uniforms that hold numbers: sliders, boxes and colour pickers.
import { display, make, pair } from "limn/dom.js";
import { brief, clamp, hexColor, shortest } from "limn/numbers.js";
import { readValue } from "limn/values.js";

/** @import { Control } from "limn/controls.js" */
/** @import { Param } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/**
 * @param {State} state
 * @param {Param} param
 * @param {number} at
 * @param {number[]} numbers Replace those from `at` on.
 */
function replace(state, param, at, numbers) {
  const old = state.numbersOf(param);
  const rounded = param.type === "float" ? numbers.map(shortest) : numbers;
  state.edit(param, [...old.slice(0, at), ...rounded, ...old.slice(at + numbers.length)]);
}

/** @type {(param: Param, index: number) => string} */
const labelOf = ({ name, rows }, index) => (rows > 1 ? `${name}.${"xyzw"[index]}` : name);

/**
 * A box that takes what --set takes.
 * @param {State} state
 * @param {Param} param
 * @param {string} ariaLabel
 * @param {() => string} text What it shows while it is not being typed in.
 * @param {number} [index] The component that one number alone sets.
 */
function valueBox(state, param, ariaLabel, text, index) {
  const node = make("input", { type: "text", ariaLabel, spellcheck: false, autocapitalize: "off" });
  const count = param.words.length;
  node.addEventListener("input", () => {
    const numbers = readValue(node.value, param, state.start.units) ?? [];
    const at = numbers.length === count ? 0 : numbers.length === 1 ? index : undefined;
    const wanted = `Give ${count} ${param.type}${count > 1 ? "s" : ""}, as --set takes them.`;
    node.setCustomValidity((node.title = at === undefined ? wanted : ""));
    if (at !== undefined) replace(state, param, at, numbers);
  });
  node.addEventListener("blur", refresh);

  function refresh() {
    if (document.activeElement !== node) node.setCustomValidity((node.title = ""));
    display(node, text());
  }
  return { node, refresh };
}

/**
 * The box of one component. Its arrow keys step it, as in a box for numbers alone.
 * @param {State} state
 * @param {Param} param
 * @param {number} index
 * @param {() => number} step
 * @param {(value: number) => string} format
 * @returns {Control}
 */
function numberBox(state, param, index, step, format) {
  const value = () => state.numbersOf(param)[index];
  const box = valueBox(state, param, labelOf(param, index), () => format(value()), index);
  const node = Object.assign(box.node, { role: "spinbutton", className: "number" });
  node.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const next = value() + (event.key === "ArrowUp" ? step() : -step());
    node.value = String(Number(next.toPrecision(12)));
    node.dispatchEvent(new Event("input"));
  });

  function refresh() {
    node.ariaValueNow = String(value());
    box.refresh();
  }
  return { node, refresh };
}

/**
 * A round end for a slider. Most fractions are shares of 1.
 * @param {number} size
 * @param {boolean} isWhole
 */
function reachAround(size, isWhole) {
  if (isWhole && size <= 5) return 10;
  if (size === 0 || (size >= 0.05 && size < 1)) return 1;
  const exponent = Math.floor(Math.log10(2 * size));
  const ends = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  return ends.find((end) => end >= 2 * size) ?? size;
}

/**
 * The slider has the shader's range or room around the value, and grows to hold any that is typed.
 * @type {(state: State, param: Param, index: number, isSigned: boolean) => Control}
 */
export function sliderControl(state, param, index, isSigned) {
  const isWhole = param.type !== "float";
  const ariaLabel = labelOf(param, index);
  const slider = make("input", { type: "range", ariaLabel, min: "0", max: "0" });
  const step = () => Number(slider.step) || (Number(slider.max) - Number(slider.min)) / 100;
  const box = numberBox(state, param, index, step, String);
  slider.addEventListener("input", () => {
    const value = slider.valueAsNumber;
    replace(state, param, index, [isWhole ? Math.round(value) : value]);
  });

  function refresh() {
    const value = state.numbersOf(param)[index];
    const { range } = param;
    if (range) {
      const [low, high, given] = [range.low[index], range.high[index], range.step[index]];
      // A slider's steps count from its lower end, so that end moves by whole steps.
      const stride = given || (isWhole ? 1 : 0);
      const below = Math.max(low - value, 0);
      const min = low - (stride ? stride * Math.ceil(below / stride) : below);
      Object.assign(slider, { min: shortest(min), max: Math.max(high, value) });
      slider.step = String(stride || "any");
    } else if (slider.max === "0" || value < Number(slider.min) || value > Number(slider.max)) {
      const reach = reachAround(Math.abs(value), isWhole);
      slider.min = String(value < 0 || isSigned ? -reach : 0);
      slider.max = String(reach);
      slider.step = String(isWhole ? 1 : `1e${Math.ceil(Math.log10(reach)) - 3}`);
    }
    slider.value = String(value);
    box.refresh();
  }
  return { node: pair(slider, box.node), refresh };
}

/** @type {(state: State, param: Param, index: number) => Control} */
export function boolControl(state, param, index) {
  const box = make("input", { type: "checkbox", ariaLabel: labelOf(param, index) });
  box.addEventListener("input", () => replace(state, param, index, [Number(box.checked)]));
  const node = make("label", { className: "check" }, box);
  return { node, refresh: () => (box.checked = state.numbersOf(param)[index] !== 0) };
}

/**
 * The picker shows a colour above 1 scaled down, and keeps that scale.
 * @type {(state: State, param: Param) => Control}
 */
export function colorControl(state, param) {
  const picker = make("input", { type: "color", ariaLabel: param.name });
  const channels = () => state.numbersOf(param).slice(0, 3);
  const scale = () => Math.max(1, ...channels());
  const hex = () => (channels().every((value) => value >= 0 && value <= 1) ? picker.value : "");
  const box = valueBox(state, param, `${param.name} in hex`, hex);
  Object.assign(box.node, { className: "hex", placeholder: "#rrggbb" });
  // It lasts for one use of the picker, so that passing through dark colours does not lose it.
  let keptScale = 0;
  picker.addEventListener("change", () => (keptScale = 0));
  picker.addEventListener("input", () => {
    keptScale ||= scale();
    const bytes = [1, 3, 5].map((at) => parseInt(picker.value.slice(at, at + 2), 16));
    const picked = bytes.map((byte) => (keptScale * byte) / 255);
    // As with --set, a colour given to a vec4 that had none is opaque.
    const isFirst = param.rows === 4 && state.numbersOf(param).every((value) => value === 0);
    replace(state, param, 0, isFirst ? [...picked, 1] : picked);
  });

  function refresh() {
    const shares = channels().map((value) => clamp(value / (keptScale || scale()), 0, 1));
    picker.value = hexColor(shares.map((share) => Math.round(255 * share)));
    box.refresh();
  }
  return { node: pair(picker, box.node), refresh };
}

/**
 * Red, green and blue in a row.
 * @type {(state: State, param: Param) => Control}
 */
export function channelsControl(state, param) {
  const boxes = [0, 1, 2].map((index) => numberBox(state, param, index, () => 0.01, brief));
  const node = pair(...boxes.map((box) => box.node));
  node.classList.add("channels");
  return { node, refresh: () => boxes.forEach((box) => box.refresh()) };
}

/**
 * For an array or a matrix.
 * @type {(state: State, param: Param) => Control}
 */
export function listControl(state, param) {
  return valueBox(state, param, param.name, () => state.numbersOf(param).join(", "));
}
