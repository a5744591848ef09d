// WebGL's copies of pictures and of the keyboard, and the textures of buffers.
import { FILTERS, KEYBOARD_SIZE, WRAPS } from "limn/state.js";

/** @import { Pair, Sampling } from "limn/description.js" */
/** @import { Texels } from "limn/texels.js" */

/**
 * @typedef {object} Copy
 * @property {WebGLTexture} texture
 * @property {boolean} hasLevels Whether its smaller levels follow from the largest as it now is.
 */

const GL = globalThis.WebGL2RenderingContext ?? {};
const MIN_FILTERS = [GL.LINEAR, GL.NEAREST, GL.LINEAR_MIPMAP_LINEAR];
const WRAP_MODES = [GL.REPEAT, GL.CLAMP_TO_EDGE, GL.MIRRORED_REPEAT];

export const TEXEL_BY_TEXEL = { filter: FILTERS.indexOf("nearest"), wrap: WRAPS.indexOf("clamp") };

export class Textures {
  /** Whether a buffer or a picture is held as half floats. */
  hasRounded = false;

  #gl;
  #drawsFloats;
  #floatFormat;
  #keyboard;
  /** @type {Map<Texels, Copy>} */
  #pictures = new Map();
  /** By filter, and then by wrap. @type {WebGLSampler[][]} */
  #samplers;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const isWhole = gl.getExtension("EXT_color_buffer_float");
    this.#drawsFloats = Boolean(isWhole ?? gl.getExtension("EXT_color_buffer_half_float"));
    const filters = gl.getExtension("OES_texture_float_linear");
    this.#floatFormat = isWhole && filters ? GL.RGBA32F : GL.RGBA16F;
    this.#samplers = MIN_FILTERS.map((filter) => WRAP_MODES.map((w) => this.#sampler(filter, w)));
    this.#keyboard = this.#create(KEYBOARD_SIZE);
    this.black = this.#create([1, 1]);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.R8, 1, 1, 0, GL.RED, GL.UNSIGNED_BYTE, null);
  }

  /**
   * The functions that return a copy also bind it, to the unit that was last selected.
   * @param {number} unit
   */
  select(unit) {
    this.#gl.activeTexture(GL.TEXTURE0 + unit);
  }

  /**
   * @param {number} unit It must be selected.
   * @param {Copy} copy
   * @param {Sampling} sampling
   */
  bind(unit, copy, { filter, wrap }) {
    this.#gl.bindTexture(GL.TEXTURE_2D, copy.texture);
    this.#gl.bindSampler(unit, this.#samplers[filter][wrap]);
    if (FILTERS[filter] !== "mipmap" || copy.hasLevels) return;
    this.#gl.generateMipmap(GL.TEXTURE_2D);
    copy.hasLevels = true;
  }

  /**
   * All zero. The caller deletes it.
   * @param {Pair} size
   */
  createBuffer(size) {
    if (!this.#drawsFloats) {
      throw new Error("WebGL cannot draw floats here, as buffers need; limn render can");
    }
    const copy = this.#create(size);
    this.#fillWithFloats(size, null);
    return copy;
  }

  /** @param {Uint8Array} keys */
  keyboard(keys) {
    this.#gl.bindTexture(GL.TEXTURE_2D, this.#keyboard.texture);
    const [width, height] = KEYBOARD_SIZE;
    this.#gl.texImage2D(GL.TEXTURE_2D, 0, GL.R8, width, height, 0, GL.RED, GL.UNSIGNED_BYTE, keys);
    return this.#keyboard;
  }

  /** @param {Texels} texels */
  picture(texels) {
    const known = this.#pictures.get(texels);
    if (known) return known;
    const { width, height, rows, isSrgb } = texels;
    const copy = this.#create([width, height]);
    const format = isSrgb ? GL.SRGB8_ALPHA8 : GL.RGBA8;
    if (rows instanceof Float32Array) this.#fillWithFloats([width, height], rows);
    else this.#gl.texImage2D(GL.TEXTURE_2D, 0, format, GL.RGBA, GL.UNSIGNED_BYTE, rows);
    this.#pictures.set(texels, copy);
    return copy;
  }

  /** @param {(Texels | undefined)[]} wanted */
  keepOnly(wanted) {
    for (const [texels, { texture }] of this.#pictures) {
      if (wanted.includes(texels)) continue;
      this.#gl.deleteTexture(texture);
      this.#pictures.delete(texels);
    }
  }

  /**
   * @param {GLenum} filter
   * @param {GLenum} wrap
   */
  #sampler(filter, wrap) {
    const gl = this.#gl;
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, GL.TEXTURE_MIN_FILTER, filter);
    if (filter === GL.NEAREST) gl.samplerParameteri(sampler, GL.TEXTURE_MAG_FILTER, filter);
    gl.samplerParameteri(sampler, GL.TEXTURE_WRAP_S, wrap);
    gl.samplerParameteri(sampler, GL.TEXTURE_WRAP_T, wrap);
    return sampler;
  }

  /**
   * @param {Pair} size
   * @returns {Copy}
   */
  #create([width, height]) {
    const most = this.#gl.getParameter(GL.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > most) {
      throw new Error(`a texture is ${width}x${height}, and WebGL takes ${most} on a side here`);
    }
    const texture = this.#gl.createTexture();
    this.#gl.bindTexture(GL.TEXTURE_2D, texture);
    return { texture, hasLevels: false };
  }

  /**
   * @param {Pair} size
   * @param {Float32Array | null} rows
   */
  #fillWithFloats([width, height], rows) {
    const format = this.#floatFormat;
    this.#gl.texImage2D(GL.TEXTURE_2D, 0, format, width, height, 0, GL.RGBA, GL.FLOAT, rows);
    this.hasRounded ||= format === GL.RGBA16F;
  }
}
