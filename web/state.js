// What the picture shows: the shader, and everything that the user has chosen.
import { paramsOf } from "limn/description.js";
import { shortest } from "limn/numbers.js";
import { InputRecord } from "limn/record.js";

/** @import { Bounds, Description, Pair, Param, Pass, Sampler } from "limn/description.js" */
/** @import { Start } from "limn/description.js" */
/** @import { Texels } from "limn/texels.js" */

/** @typedef {Sampler & {texels?: Texels}} Texture A picture has texels. */

/**
 * @typedef {object} Moment The inputs that belong to one frame.
 * @property {number} frame
 * @property {number} time
 * @property {State["mouse"]} mouse
 * @property {Uint8Array} keys
 */

/**
 * "frame" tells that the running clock begins another frame, and "time" follows it.
 * @typedef {"shader" | "values" | "view" | "size" | "time" | "frame" | "restart" | "mouse" | "keys"
 *   | "sight" | "sheet"} Change
 */

export const FILTERS = ["linear", "nearest", "mipmap"];
export const WRAPS = ["repeat", "clamp", "mirror"];
/** @type {Pair} */
export const KEYBOARD_SIZE = [256, 3];

/**
 * The kind of array that holds a parameter's numbers.
 * @param {Param} param
 */
export function typedNumbers({ type }) {
  return type === "float" ? Float32Array : type === "uint" ? Uint32Array : Int32Array;
}

/**
 * Whether one of a parameter's numbers is a quantity with such a name.
 * @param {Param} param
 * @param {RegExp} names
 */
export const follows = ({ defaults }, names) => defaults.some(([name]) => names.test(name));

export const FRAME = /^frame$/;
const CLOCK = /^(time|frame)$/;
export const DATE = /^year$/;
export const MOUSE = /^(mouse|drag|click)/;

/** Edits outlive a reload for as long as the uniform keeps its name and type. */
const keyOf = (/** @type {Param} */ param) => `${param.type} ${param.words.length} ${param.name}`;

/**
 * Passes share a uniform by its name, unless they give it different values. Those, and samplers,
 * are named as --set takes them, such as "Buffer A:iChannel0".
 * @param {Description} description
 */
function withOwnNames({ names, passes }) {
  const all = paramsOf(passes).filter(({ isRead }) => isRead);
  /** @type {(param: Param) => string} */
  const valueOf = ({ type, isSet, words }) => `${type} ${isSet} ${words}`;
  /** @type {(param: Param) => boolean} */
  const isShared = (param) =>
    param.type !== "texture" &&
    all.every((other) => other.name !== param.name || valueOf(other) === valueOf(param));
  /** @type {(param: Param) => Param} */
  const named = (param) => {
    if (names.length === 1 || isShared(param)) return param;
    return { ...param, name: `${names[param.pass]}:${param.name}` };
  };
  return passes.map((pass) => pass && { ...pass, params: pass.params.map(named) });
}

/**
 * As Shadertoy's iDate: the year, the month from 0, the day from 1, and the seconds since midnight.
 * @param {number} milliseconds
 */
function dateOf(milliseconds) {
  const date = new Date(milliseconds);
  const minutes = 60 * date.getHours() + date.getMinutes();
  const seconds = 60 * minutes + date.getSeconds() + date.getMilliseconds() / 1000;
  return [date.getFullYear(), date.getMonth(), date.getDate(), seconds];
}

export class State {
  /** @type {Description | null} */
  description = null;
  /** @type {(Pass | null)[]} */
  passes = [];
  /** The uniforms that any pass reads, in the order of their declarations. @type {Param[]} */
  params = [];
  /** @type {Texels[]} */
  pictures = [];
  /** @type {Bounds | null} */
  view = null;
  /** The view that a reset goes back to. @type {Bounds | null} */
  homeView = null;
  /** The wall clock at time 0, in milliseconds. */
  epoch = 0;
  isPlaying = false;
  isInSight = true;
  /** Whether a sheet is drawn over the picture. */
  showsSheet = false;
  /** Whether an outline is of the whole shape, and not of what is shown. */
  tracesWhole = false;
  /** Of a whole sheet that is shown, in the field's coordinates. @type {number[] | null} */
  sheetBounds = null;
  /** In gl_FragCoord pixels: where it is, and Shadertoy's account of the last drag. */
  mouse = { position: [0, 0], drag: [0, 0, 0, 0] };
  keys = new Uint8Array(KEYBOARD_SIZE[0] * KEYBOARD_SIZE[1]);
  field = "";
  style = "";
  /** As it was asked for. Empty for the last. */
  pass = "";
  /** Whether the buffers have yet to reach the frame. */
  isReplaying = false;
  inputs = new InputRecord(this);

  /** @type {Map<string, number[]>} */
  #edits = new Map();
  /** @type {Map<string, Texture>} */
  #chosenTextures = new Map();
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

  /** @param {Start} start */
  constructor(start) {
    this.start = start;
    /** In the picture's own pixels. @type {Pair} */
    this.size = [...start.size];
    this.time = start.time;
  }

  /** @param {(change: Change) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Change} change */
  announce(change) {
    for (const listener of this.#listeners) listener(change);
  }

  /**
   * @param {Description} description
   * @param {Texels[]} pictures
   */
  describe(description, pictures) {
    this.description = description;
    this.pictures = pictures;
    this.passes = withOwnNames(description);
    const read = paramsOf(this.passes).filter(({ isRead }) => isRead);
    read.sort((a, b) => a.pass - b.pass || a.place[0] - b.place[0] || a.place[1] - b.place[1]);
    this.params = [...new Map(read.map((param) => [keyOf(param), param])).values()];
  }

  /** The uniforms that are the user's to set. */
  get settable() {
    return this.params
      .filter(({ defaults }) => !defaults.length)
      .filter((param) => (this.textureOf(param)?.kind ?? "picture") === "picture");
  }

  get goal() {
    return this.description?.goal ?? 0;
  }

  /** How many frames before its own the picture depends on. */
  get history() {
    return Math.max(0, ...this.passes.map((pass) => pass?.lag ?? 0));
  }

  get frameRate() {
    return this.description?.frameRate ?? 0;
  }

  get frame() {
    return Math.max(Math.round((this.time - this.start.time) * this.frameRate), 0);
  }

  /**
   * As in a film.
   * @param {number} frame
   */
  clockAt(frame) {
    return { frame, time: this.start.time + frame / this.frameRate };
  }

  /**
   * A picture with a history has only whole frames, so that limn render can replay them.
   * @returns {Moment}
   */
  get moment() {
    const { frame, time, mouse, keys } = this;
    return { ...(this.history ? this.clockAt(frame) : { frame, time }), mouse, keys };
  }

  get isAnimated() {
    return this.history > 0 || this.readsKeys || this.params.some((param) => follows(param, CLOCK));
  }

  /** A plain fill adds nothing to a sheet, and a design of many parts is slow on a GPU. */
  get isCovered() {
    const isPlain = this.style === "fill" && !this.history && !this.readsKeys;
    return this.showsSheet && Boolean(this.description?.hasField) && isPlain;
  }

  get readsKeys() {
    return this.params.some((param) => this.textureOf(param)?.kind === "keyboard");
  }

  get readsMouse() {
    return this.params.some((param) => follows(param, MOUSE));
  }

  /** The point at the picture's centre, in the field's coordinates. */
  get center() {
    const [x0, y0, x1, y1] = this.view ?? [0, 0, ...this.size];
    return [(x0 + x1) / 2, (y0 + y1) / 2];
  }

  /** The size of a pixel in the field's coordinates. */
  get pixel() {
    const [x0, y0, x1, y1] = this.view ?? [0, 0, ...this.size];
    return Math.max((x1 - x0) / this.size[0], (y1 - y0) / this.size[1]);
  }

  /** @param {Param} param */
  isEdited(param) {
    return this.#edits.has(keyOf(param)) || this.#chosenTextures.has(keyOf(param));
  }

  /**
   * @param {Param} param
   * @param {number[] | Texture} value
   */
  edit(param, value) {
    if (Array.isArray(value)) this.#edits.set(keyOf(param), value);
    else this.#chosenTextures.set(keyOf(param), value);
    this.announce("values");
  }

  resetEdits() {
    this.#edits.clear();
    this.#chosenTextures.clear();
    this.announce("values");
  }

  /**
   * @param {Param} param
   * @returns {Texture | null} Null if it is no sampler, or is not set.
   */
  textureOf(param) {
    if (param.type !== "texture") return null;
    const own = this.passes[param.pass]?.samplers[param.texture] ?? null;
    if (own && own.kind !== "picture") return own;
    const chosen = this.#chosenTextures.get(keyOf(param));
    if (chosen?.texels?.file instanceof File) return chosen;
    // Where only the sampling was chosen, the picture still follows its file.
    return own && { ...own, ...chosen, texels: this.pictures[own.index] };
  }

  /**
   * @param {Texture | null} texture
   * @returns {Pair}
   */
  sizeOf(texture) {
    if (texture?.texels) return [texture.texels.width, texture.texels.height];
    return !texture ? [1, 1] : texture.kind === "buffer" ? this.size : KEYBOARD_SIZE;
  }

  /**
   * @param {Param} param
   * @param {Moment} [moment]
   * @returns {number[]} A bool is 0 or 1.
   */
  numbersOf(param, moment = this.moment) {
    const initial = this.#initial(param);
    if (!param.defaults.length) return this.#edits.get(keyOf(param)) ?? initial;
    const round = param.type === "float" ? shortest : Math.trunc;
    if (follows(param, DATE)) return dateOf(this.epoch + 1000 * moment.time).map(round);
    const quantities = this.#quantities(moment);
    return param.defaults
      .map(([name, at], i) => quantities[name] ?? this.#measure(param.pass, at)[name] ?? initial[i])
      .map(round);
  }

  /** @param {Param} param */
  #initial(param) {
    const words = Uint32Array.from(param.words);
    const numbers = [...new (typedNumbers(param))(words.buffer)];
    if (param.type === "bool") return numbers.map((word) => Number(word !== 0));
    return param.type === "float" ? numbers.map(shortest) : numbers;
  }

  /**
   * Those that a page can change. The others keep the values that limn gave them.
   * @param {Moment} moment
   * @returns {Record<string, number | undefined>}
   */
  #quantities({ frame, time, mouse }) {
    const [width, height] = this.size;
    const [mouseX, mouseY] = mouse.position;
    const [dragX, dragY, clickX, clickY] = mouse.drag;
    const [viewX, viewY] = this.center;
    return {
      ...{ texelWidth: 1 / width, texelHeight: 1 / height },
      ...{ width, height, halfWidth: width / 2, halfHeight: height / 2, time, frame },
      ...{ mouseX, mouseY, mouseU: mouseX / width, mouseV: mouseY / height },
      ...{ dragX, dragY, clickX, clickY },
      ...{ viewX, viewY, pixel: this.pixel, span: this.pixel * Math.min(width, height) },
    };
  }

  /**
   * @param {number} pass
   * @param {number} texture
   * @returns {Record<string, number | undefined>}
   */
  #measure(pass, texture) {
    const sampler = this.passes[pass]?.params.find(
      (param) => param.type === "texture" && param.texture === texture,
    );
    const [textureWidth, textureHeight] = sampler ? this.sizeOf(this.textureOf(sampler)) : [];
    return { textureWidth, textureHeight };
  }
}
