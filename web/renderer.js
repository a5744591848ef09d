// Drawing the state with WebGL 2.
import { FILTERS, typedNumbers } from "limn/state.js";

/** @import { Description, Param } from "limn/description.js" */
/** @import { State, Texture } from "limn/state.js" */

const GL = globalThis.WebGL2RenderingContext ?? {};
const MIN_FILTERS = [GL.LINEAR, GL.NEAREST, GL.LINEAR_MIPMAP_LINEAR];
const WRAP_MODES = [GL.REPEAT, GL.CLAMP_TO_EDGE, GL.MIRRORED_REPEAT];
const PATH_TEXTURE_WIDTH = 2048;
const CORNERS = new Float32Array([-1, -1, 3, -1, -1, 3]);
const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0, 1); }`;

/** @param {Texture | null} texture */
function levelsOf(texture) {
  if (!texture || FILTERS[texture.filter] !== "mipmap") return 1;
  return 32 - Math.clz32(texture.image.width | texture.image.height);
}

export class Renderer {
  #gl;
  #shader = "";
  /** @type {WebGLProgram | null} */
  #program = null;
  /** By unit. @type {{content: Texture | null, texture: WebGLTexture}[]} */
  #units = [];
  #paths = "";
  /** @type {WebGLTexture | null} */
  #pathTexture = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", {
      antialias: false,
      depth: false,
      premultipliedAlpha: false,
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("this browser has no WebGL 2, or has turned it off");
    this.#gl = gl;
    gl.disable(GL.DITHER);
    gl.hint(GL.FRAGMENT_SHADER_DERIVATIVE_HINT, GL.NICEST);
    gl.bindBuffer(GL.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(GL.ARRAY_BUFFER, CORNERS, GL.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, GL.FLOAT, false, 0, 0);
  }

  /**
   * If the browser refuses the shader, the old one stays.
   * @param {Pick<Description, "shader" | "paths">} description
   */
  use({ shader, paths }) {
    const log = shader === this.#shader ? null : this.#link(shader);
    if (log !== null) {
      throw new Error(`WebGL refuses this shader, which limn render can draw\n${log}`);
    }
    this.#shader = shader;
    if (paths && paths !== this.#paths) this.#uploadPaths(paths);
    this.#paths = paths;
  }

  /**
   * @param {State} state
   * @returns {boolean} Whether there was a shader and a context to draw with.
   */
  draw(state) {
    const gl = this.#gl;
    const [width, height] = state.size;
    if (!this.#shader || gl.isContextLost()) return false;
    if (gl.canvas.width !== width || gl.canvas.height !== height) {
      Object.assign(gl.canvas, { width, height });
    }
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new Error(`WebGL cannot draw ${width}x${height} pixels here; limn render can`);
    }
    const samplers = state.params.filter(({ type }) => type === "texture");
    samplers.forEach((param, unit) => {
      const texture = state.textureOf(param);
      this.#bindTexture(unit, texture);
      gl.uniform1i(this.#find(param.uniform), unit);
      gl.uniform1i(this.#find(`limn_levels[${param.texture}]`), levelsOf(texture));
    });
    gl.uniform1i(this.#find("limn_paths"), this.#pathUnit);
    gl.uniform2f(this.#find("limn_size"), width, height);
    for (const param of state.params) {
      if (param.type !== "texture") this.#send(param, state.numbersOf(param));
    }
    gl.viewport(0, 0, width, height);
    gl.clear(GL.COLOR_BUFFER_BIT);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
    return true;
  }

  /**
   * @param {string} text
   * @returns {string | null} The driver's complaint.
   */
  #link(text) {
    const gl = this.#gl;
    const program = gl.createProgram();
    /** @type {[GLenum, string][]} */
    const stages = [
      [GL.VERTEX_SHADER, VERTEX_SHADER],
      [GL.FRAGMENT_SHADER, text],
    ];
    let log = "";
    for (const [stage, source] of stages) {
      const shader = gl.createShader(stage);
      if (!shader) return "the context is lost";
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
      log += gl.getProgramInfoLog(program);
      gl.deleteProgram(program);
      return log.replaceAll("\0", "");
    }
    gl.useProgram(program);
    gl.deleteProgram(this.#program);
    this.#program = program;
    return null;
  }

  /** The shader's own textures count from the first unit, so this is the last. */
  get #pathUnit() {
    return this.#gl.getParameter(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
  }

  /** @param {string} base64 */
  #uploadPaths(base64) {
    const gl = this.#gl;
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const floats = new Float32Array(bytes.buffer);
    const [width, height] = [PATH_TEXTURE_WIDTH, floats.length / 4 / PATH_TEXTURE_WIDTH];
    gl.activeTexture(GL.TEXTURE0 + this.#pathUnit);
    gl.bindTexture(GL.TEXTURE_2D, (this.#pathTexture ??= gl.createTexture()));
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, width, height, 0, GL.RGBA, GL.FLOAT, floats);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.NEAREST);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, GL.NEAREST);
  }

  /** @param {string} name */
  #find(name) {
    return this.#program && this.#gl.getUniformLocation(this.#program, name);
  }

  /**
   * @param {Param} param
   * @param {number[]} values
   */
  #send(param, values) {
    const { rows, columns, type } = param;
    const [location, numbers] = [this.#find(param.uniform), typedNumbers(param).from(values)];
    // WebGL has a method for each type, such as uniform3iv and uniformMatrix2x3fv.
    /** @type {(method: string, ...rest: unknown[]) => void} */
    const call = (method, ...rest) => Reflect.get(this.#gl, method).call(this.#gl, ...rest);
    if (columns > 1) {
      const shape = columns === rows ? rows : `${columns}x${rows}`;
      call(`uniformMatrix${shape}fv`, location, false, numbers);
    } else {
      const kind = type === "float" ? "f" : type === "uint" ? "ui" : "i";
      call(`uniform${rows}${kind}v`, location, numbers);
    }
  }

  /**
   * @param {number} unit
   * @param {Texture | null} content Null reads as opaque black.
   */
  #bindTexture(unit, content) {
    const gl = this.#gl;
    const old = this.#units[unit];
    if (old?.content === content) return;
    const { width, height } = content?.image ?? { width: 1, height: 1 };
    const most = gl.getParameter(GL.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > most) {
      throw new Error(`a texture is ${width}x${height}, and WebGL takes ${most} on a side here`);
    }
    const texture = gl.createTexture();
    this.#units[unit] = { content, texture };
    gl.activeTexture(GL.TEXTURE0 + unit);
    gl.bindTexture(GL.TEXTURE_2D, texture);
    gl.deleteTexture(old?.texture ?? null);
    if (!content) {
      const black = Uint8Array.of(0, 0, 0, 255);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA8, 1, 1, 0, GL.RGBA, GL.UNSIGNED_BYTE, black);
      return;
    }
    const filter = MIN_FILTERS[content.filter];
    const hasLevels = filter === GL.LINEAR_MIPMAP_LINEAR;
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE, content.image);
    if (hasLevels) gl.generateMipmap(GL.TEXTURE_2D);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, hasLevels ? GL.LINEAR : filter);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, WRAP_MODES[content.wrap]);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, WRAP_MODES[content.wrap]);
  }
}
