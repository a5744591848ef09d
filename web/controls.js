// A control for each uniform.
import { button, display, element, make } from "limn/dom.js";
import { clamp, hexColor, shortest } from "limn/numbers.js";
import { report } from "limn/problem.js";
import { FILTERS, WRAPS } from "limn/state.js";
import { decodeFile } from "limn/texels.js";

/** @import { Param } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => void} refresh Shows the state's value.
 */

const COLOR_NAME = /colou?r|rgb|tint|ink|paint|albedo|background|foreground|(^|_)[bf]g($|_)/i;
const PLACE_NAME = /pos|dir|offset|size|scale|cent(er|re)|rot|origin|normal|light$/i;

const pair = (/** @type {Node[]} */ ...parts) => make("div", { className: "pair" }, ...parts);

/**
 * @param {State} state
 * @param {Param} param
 * @param {number} at
 * @param {number[]} numbers Replace those from `at` on.
 */
function replace(state, param, at, numbers) {
  const old = state.numbersOf(param);
  state.edit(param, [...old.slice(0, at), ...numbers, ...old.slice(at + numbers.length)]);
}

/**
 * @param {Param} param
 * @param {number} value
 */
function isValid({ type }, value) {
  if (type === "float") return Number.isFinite(Math.fround(value));
  if (type === "bool") return value === 0 || value === 1;
  return value === (type === "int" ? value | 0 : value >>> 0);
}

/** @type {(param: Param, index: number) => string} */
const labelOf = ({ name, rows }, index) => (rows > 1 ? `${name}.${"xyzw"[index]}` : name);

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
function numberControl(state, param, index, isSigned) {
  const ariaLabel = labelOf(param, index);
  const isWhole = param.type !== "float";
  const slider = make("input", { type: "range", ariaLabel, min: "0", max: "0" });
  const field = make("input", { type: "number", ariaLabel, step: isWhole ? "1" : "any" });
  for (const source of [slider, field]) {
    source.addEventListener("input", () => {
      const value = source.valueAsNumber;
      if (isValid(param, value)) replace(state, param, index, [value]);
    });
  }
  field.addEventListener("blur", refresh);

  function refresh() {
    const value = state.numbersOf(param)[index];
    const { range } = param;
    if (range && value >= range.low[index] && value <= range.high[index]) {
      const step = range.step[index] || (isWhole ? 1 : "any");
      Object.assign(slider, { min: range.low[index], max: range.high[index], step });
    } else if (slider.max === "0" || value < Number(slider.min) || value > Number(slider.max)) {
      const reach = reachAround(Math.abs(value), isWhole);
      slider.min = String(value < 0 || isSigned ? -reach : 0);
      slider.max = String(reach);
      slider.step = String(isWhole ? 1 : `1e${Math.ceil(Math.log10(reach)) - 3}`);
    }
    slider.value = String(value);
    display(field, value);
  }
  return { node: pair(slider, field), refresh };
}

/** @type {(state: State, param: Param, index: number) => Control} */
function boolControl(state, param, index) {
  const box = make("input", { type: "checkbox", ariaLabel: labelOf(param, index) });
  box.addEventListener("input", () => replace(state, param, index, [Number(box.checked)]));
  return { node: box, refresh: () => (box.checked = state.numbersOf(param)[index] !== 0) };
}

/** @type {(state: State, param: Param) => Control} */
function colorControl(state, param) {
  const picker = make("input", { type: "color", ariaLabel: param.name });
  const ariaLabel = `${param.name} in hex`;
  const field = make("input", { type: "text", ariaLabel, spellcheck: false });
  for (const source of [picker, field]) {
    source.addEventListener("input", () => {
      const digits = source.value.match(/^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i)?.slice(1);
      if (!digits) return;
      const channels = digits.map((byte) => shortest(parseInt(byte, 16) / 255));
      // As with --set, a colour given to a vec4 that had none is opaque.
      const isFirst = param.rows === 4 && state.numbersOf(param).every((value) => value === 0);
      replace(state, param, 0, isFirst ? [...channels, 1] : channels);
    });
  }
  field.addEventListener("blur", refresh);

  function refresh() {
    const channels = state.numbersOf(param).slice(0, 3);
    picker.value = hexColor(channels.map((value) => Math.round(255 * clamp(value, 0, 1))));
    display(field, picker.value);
  }
  return { node: pair(picker, field), refresh };
}

/**
 * For an array or a matrix.
 * @type {(state: State, param: Param) => Control}
 */
function listControl(state, param) {
  const field = make("input", { type: "text", ariaLabel: param.name, spellcheck: false });
  field.addEventListener("input", () => {
    const numbers = field.value.split(",").map((item) => (item.trim() ? Number(item) : NaN));
    const count = param.words.length;
    const fits = numbers.length === count && numbers.every((n) => isValid(param, n));
    field.setCustomValidity(fits ? "" : `Give ${count} numbers, with commas between them.`);
    if (fits) state.edit(param, numbers);
  });
  field.addEventListener("blur", refresh);

  function refresh() {
    field.setCustomValidity("");
    display(field, state.numbersOf(param).join(", "));
  }
  return { node: field, refresh };
}

/** @type {(state: State, param: Param) => Control} */
function textureControl(state, param) {
  const chooser = make("input", { type: "file", accept: "image/png,image/jpeg", hidden: true });
  const choose = make("button", { ariaLabel: `Choose a picture for ${param.name}` }, "Choose…");
  const thumbnail = make("img", { alt: "" });
  /** @type {Blob | undefined} */
  let shown;
  choose.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file || !param.loading) return;
    try {
      // A copy, since a File cannot be read once it has changed on disk.
      const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
      const { filter, wrap } = state.textureOf(param) ?? param.loading;
      const texels = await decodeFile(copy, param.loading);
      state.edit(param, { kind: "picture", index: 0, filter, wrap, texels });
    } catch {
      report("action", `${file.name} is not a picture that this browser can read`);
    }
  });

  function refresh() {
    const file = state.textureOf(param)?.texels?.file;
    thumbnail.hidden = !file;
    if (file === shown) return;
    shown = file;
    if (file) thumbnail.src = URL.createObjectURL(file);
  }
  thumbnail.addEventListener("load", () => URL.revokeObjectURL(thumbnail.src));
  return { node: pair(choose, thumbnail, chooser), refresh };
}

/** @type {(state: State, param: Param) => Control} */
function samplingControl(state, param) {
  /** @type {(what: string, names: string[]) => HTMLSelectElement} */
  const menu = (what, names) =>
    make("select", { ariaLabel: `${param.name} ${what}` }, ...names.map((n) => new Option(n)));
  const [filter, wrap] = [menu("filter", FILTERS), menu("wrap", WRAPS)];
  const node = pair(filter, wrap);
  node.addEventListener("change", () => {
    const texture = state.textureOf(param);
    const sampling = { filter: filter.selectedIndex, wrap: wrap.selectedIndex };
    if (texture) state.edit(param, { ...texture, ...sampling });
  });

  function refresh() {
    const texture = state.textureOf(param);
    node.hidden = !texture;
    filter.selectedIndex = texture?.filter ?? 0;
    wrap.selectedIndex = texture?.wrap ?? 0;
  }
  return { node, refresh };
}

/** @type {(state: State, param: Param) => Control[]} */
function controlsFor(state, param) {
  const indices = [...Array(param.rows).keys()];
  if (param.type === "texture") {
    return [textureControl(state, param), samplingControl(state, param)];
  }
  if (param.length || param.columns > 1) return [listControl(state, param)];
  if (param.type === "bool") return indices.map((index) => boolControl(state, param, index));
  const couldBeColor = param.type === "float" && param.rows >= 3;
  if (couldBeColor && COLOR_NAME.test(param.name)) {
    const alpha = indices.slice(3).map((index) => numberControl(state, param, index, false));
    return [colorControl(state, param), ...alpha];
  }
  const isSigned = param.type === "float" && param.rows > 1;
  const sliders = indices.map((index) => numberControl(state, param, index, isSigned));
  const offersColor = couldBeColor && !PLACE_NAME.test(param.name);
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
      const words = param.name.split(/(?<=:)/).flatMap((word) => [word, make("wbr")]);
      const parts = [make("span", {}, ...words), ...own.map(({ node }) => node)];
      return make("div", { className: "row" }, ...parts);
    });
    element("controls").replaceChildren(...rows);
    element("uniforms").hidden = rows.length === 0;
  }

  state.listen((change) => {
    if (change !== "shader" && change !== "values") return;
    const params = state.params
      .filter(({ defaults }) => !defaults.length)
      .filter((param) => (state.textureOf(param)?.kind ?? "picture") === "picture");
    // A reload that leaves the uniforms alone leaves the focus and the sliders' ranges too.
    const wanted = change === "shader" ? JSON.stringify(params) : layout;
    if (wanted !== layout) rebuild(params);
    layout = wanted;
    for (const control of controls) control.refresh();
    button("reset").disabled = !params.some((param) => state.isEdited(param));
  });
  button("reset").addEventListener("click", () => state.resetEdits());
}
