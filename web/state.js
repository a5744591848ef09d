// What the picture shows: the shader, and everything that the user has chosen.
import { shortest } from "limn/numbers.js";

/** @import { Bounds, Description, Pair, Param } from "limn/description.js" */

/**
 * @typedef {object} Texture
 * @property {Blob} png
 * @property {ImageBitmap} image Bottom row first.
 * @property {number} filter A limn_filter.
 * @property {number} wrap A limn_wrap.
 */

/** @typedef {"shader" | "values" | "view" | "size" | "time" | "mouse"} Change */

export const FILTERS = ["linear", "nearest", "mipmap"];
export const WRAPS = ["repeat", "clamp", "mirror"];

/**
 * @param {Blob} png
 * @param {{filter: number, wrap: number}} sampling
 * @returns {Promise<Texture>}
 */
export async function decodeTexture(png, { filter, wrap }) {
  const image = await createImageBitmap(png, {
    imageOrientation: "flipY",
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
  return { png, image, filter, wrap };
}

/** @param {Description} description */
export function decodeTextures(description) {
  return Promise.all(
    description.textures.map((texture) => {
      if (!texture) return null;
      const text = atob(texture.png);
      const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
      return decodeTexture(new Blob([bytes], { type: "image/png" }), texture);
    }),
  );
}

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
export const MOUSE = /^(mouse|drag|click)/;

/** Edits outlive a reload for as long as the uniform keeps its name and type. */
const keyOf = (/** @type {Param} */ param) => `${param.type} ${param.count} ${param.name}`;

export class State {
  /** @type {Description | null} */
  description = null;
  /** The uniforms that the shader reads, in an order that no edit changes. @type {Param[]} */
  params = [];
  /** @type {(Texture | null)[]} */
  textures = [];
  /** @type {Pair} */
  size = [800, 800];
  /** @type {Bounds | null} */
  view = null;
  time = 0;
  /** The time of frame 0. */
  startTime = 0;
  isPlaying = false;
  /** In gl_FragCoord pixels: where it is, and Shadertoy's account of the last drag. */
  mouse = { position: [0, 0], drag: [0, 0, 0, 0] };
  field = "";
  style = "";

  /** @type {Map<string, number[]>} */
  #edits = new Map();
  /** @type {Map<string, Texture>} */
  #chosenTextures = new Map();
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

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
   * @param {(Texture | null)[]} textures
   */
  describe(description, textures) {
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    this.description = description;
    this.params = description.params.filter(({ isRead }) => isRead);
    this.params.sort((a, b) => byName(a.name, b.name));
    this.textures = textures;
    // Where only the sampling was chosen, the picture still follows its file.
    for (const param of this.params) {
      const [chosen, own] = [this.#chosenTextures.get(keyOf(param)), textures[param.texture]];
      if (!chosen || chosen.png instanceof File || !own) continue;
      this.#chosenTextures.set(keyOf(param), { ...chosen, png: own.png, image: own.image });
    }
  }

  get isAnimated() {
    return this.params.some((param) => follows(param, /^(time|frame)$/));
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

  /** @param {Param} param */
  textureOf(param) {
    return this.#chosenTextures.get(keyOf(param)) ?? this.textures[param.texture];
  }

  /**
   * @param {Param} param
   * @returns {number[]} A bool is 0 or 1.
   */
  numbersOf(param) {
    const initial = this.#initial(param);
    if (!param.defaults.length) return this.#edits.get(keyOf(param)) ?? initial;
    return param.defaults
      .map(([name, texture], i) => this.#quantities(texture)[name] ?? initial[i])
      .map(param.type === "float" ? shortest : Math.trunc);
  }

  /** @param {Param} param */
  #initial(param) {
    const all = this.description?.words ?? [];
    const words = Uint32Array.from(all.slice(param.slot, param.slot + param.count));
    const numbers = [...new (typedNumbers(param))(words.buffer)];
    if (param.type === "bool") return numbers.map((word) => Number(word !== 0));
    return param.type === "float" ? numbers.map(shortest) : numbers;
  }

  /**
   * Those that a page can change. The others keep the values that limn gave them.
   * @param {number} texture The one to measure.
   * @returns {Record<string, number | undefined>}
   */
  #quantities(texture) {
    const sampler = this.description?.params.find(
      (param) => param.type === "texture" && param.texture === texture,
    );
    const image = sampler && this.textureOf(sampler)?.image;
    const [width, height] = this.size;
    const [mouseX, mouseY] = this.mouse.position;
    const [dragX, dragY, clickX, clickY] = this.mouse.drag;
    const [viewX, viewY] = this.center;
    const frames = (this.time - this.startTime) * (this.description?.frameRate ?? 0);
    return {
      ...{ width, height, halfWidth: width / 2, halfHeight: height / 2 },
      ...{ texelWidth: 1 / width, texelHeight: 1 / height },
      ...{ time: this.time, frame: Math.max(Math.round(frames), 0) },
      ...{ mouseX, mouseY, mouseU: mouseX / width, mouseV: mouseY / height },
      ...{ dragX, dragY, clickX, clickY },
      ...{ viewX, viewY, pixel: this.pixel, span: this.pixel * Math.min(width, height) },
      ...{ textureWidth: image?.width, textureHeight: image?.height },
    };
  }
}
