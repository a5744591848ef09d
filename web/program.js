// One pass's shader, linked by WebGL.
import { typedNumbers } from "limn/state.js";
import { bytesOf } from "limn/texels.js";

/** @import { Param, Pass } from "limn/description.js" */

const PATH_TEXTURE_WIDTH = 2048;
const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0, 1); }`;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} text
 */
function link(gl, text) {
  const program = gl.createProgram();
  /** @type {[GLenum, string][]} */
  const stages = [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, text],
  ];
  let log = "";
  for (const [stage, source] of stages) {
    const shader = gl.createShader(stage);
    if (!shader) throw new Error("the browser has stopped WebGL");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  log = (log + gl.getProgramInfoLog(program)).replaceAll("\0", "");
  gl.deleteProgram(program);
  throw new Error(`WebGL refuses this shader, which limn render can draw\n${log}`);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} base64
 */
function uploadPaths(gl, base64) {
  const floats = new Float32Array(bytesOf(base64).buffer);
  const [width, height] = [PATH_TEXTURE_WIDTH, floats.length / 4 / PATH_TEXTURE_WIDTH];
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, floats);
  return texture;
}

export class Program {
  #gl;
  #pass;
  #linked;
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #locations = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Pass} pass
   */
  constructor(gl, pass) {
    this.#gl = gl;
    this.#pass = pass;
    this.#linked = link(gl, pass.shader);
    this.paths = pass.paths ? uploadPaths(gl, pass.paths) : null;
  }

  /** @param {Pass} pass */
  serves({ shader, paths }) {
    return shader === this.#pass.shader && paths === this.#pass.paths;
  }

  destroy() {
    this.#gl.deleteProgram(this.#linked);
    this.#gl.deleteTexture(this.paths);
  }

  use() {
    this.#gl.useProgram(this.#linked);
  }

  /**
   * Null if the driver has no use for the uniform.
   * @param {string} name
   */
  find(name) {
    if (!this.#locations.has(name)) {
      this.#locations.set(name, this.#gl.getUniformLocation(this.#linked, name));
    }
    return this.#locations.get(name) ?? null;
  }

  /**
   * @param {Param} param
   * @param {number[]} values
   */
  send(param, values) {
    const { rows, columns, type } = param;
    const [location, numbers] = [this.find(param.uniform), typedNumbers(param).from(values)];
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
}
