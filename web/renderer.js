// Drawing the state with WebGL 2: its buffers, and then its picture.
import { Program } from "limn/program.js";
import { Schedule } from "limn/schedule.js";
import { FILTERS } from "limn/state.js";
import { TEXEL_BY_TEXEL, Textures } from "limn/textures.js";

/** @import { Description, Pair } from "limn/description.js" */
/** @import { Moment, State, Texture } from "limn/state.js" */
/** @import { Copy } from "limn/textures.js" */

const CORNERS = new Float32Array([-1, -1, 3, -1, -1, 3]);
// A long replay stops after so long, to let the page respond.
const REPLAY_MILLISECONDS = 50;

export class Renderer {
  #gl;
  #state;
  #textures;
  #framebuffer;
  /** By pass. @type {(Program | null)[]} */
  #programs = [];
  /** By pass: the latest, and one to draw into if it needs a second. @type {Copy[][]} */
  #buffers = [];
  /** @type {Schedule | null} */
  #schedule = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {State} state
   */
  constructor(canvas, state) {
    const gl = canvas.getContext("webgl2", {
      antialias: false,
      depth: false,
      premultipliedAlpha: false,
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("this browser has no WebGL 2, or has turned it off");
    this.#gl = gl;
    this.#state = state;
    this.#textures = new Textures(gl);
    this.#framebuffer = gl.createFramebuffer();
    gl.disable(gl.DITHER);
    gl.hint(gl.FRAGMENT_SHADER_DERIVATIVE_HINT, gl.NICEST);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, CORNERS, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  /** Whether buffers or deep pictures are held as half floats. */
  get hasRounded() {
    return this.#textures.hasRounded;
  }

  /**
   * If the browser refuses a shader, the old ones stay.
   * @param {Description} description
   */
  use({ passes }) {
    const [old, made] = [this.#programs, /** @type {(Program | null)[]} */ ([])];
    try {
      for (const pass of passes) {
        made.push(pass && (old.find((one) => one?.serves(pass)) ?? new Program(this.#gl, pass)));
      }
      this.#programs = made;
      this.restart();
    } finally {
      for (const one of [...old, ...made]) if (!this.#programs.includes(one)) one?.destroy();
    }
  }

  /** Makes the next drawing start again from frame 0, with its buffers at zero. */
  restart() {
    for (const { texture } of this.#buffers.flat()) this.#gl.deleteTexture(texture);
    [this.#buffers, this.#schedule] = [[], null];
    this.#state.inputs.forget();
  }

  /**
   * A long replay takes several calls, which draw the frames on the way.
   * @returns {number | null} The frame that it drew, or null with no shader or no context.
   */
  draw() {
    const [gl, state] = [this.#gl, this.#state];
    if (!this.#programs.length || gl.isContextLost()) return null;
    this.#fitCanvas();
    this.#textures.keepOnly(state.params.map((param) => state.textureOf(param)?.texels));
    const sought = state.moment;
    const reached = this.#seek(sought);
    const moment = reached.frame < sought.frame ? reached : sought;
    this.#prepare(state.goal, moment);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return moment.frame;
  }

  /**
   * One pixel of the picture, once the driver has drawn it.
   * @param {Pair} pixel From the top left.
   */
  read([x, y]) {
    const [gl, bytes] = [this.#gl, new Uint8Array(4)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(x, gl.drawingBufferHeight - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return [...bytes];
  }

  #fitCanvas() {
    const gl = this.#gl;
    const [width, height] = this.#state.size;
    if (gl.canvas.width !== width || gl.canvas.height !== height) {
      Object.assign(gl.canvas, { width, height });
      this.restart();
    }
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new Error(`WebGL cannot draw ${width}x${height} pixels here; limn render can`);
    }
    gl.viewport(0, 0, width, height);
  }

  /** @param {Moment} sought */
  #seek(sought) {
    const state = this.#state;
    if (state.history && sought.frame < (this.#schedule?.frame ?? 0)) this.restart();
    if (!this.#schedule) this.#createBuffers();
    // Buffers that remember nothing are drawn anew, so that they follow every change.
    if (!this.#schedule || !state.history) {
      this.#schedule = new Schedule(state, (pass, moment) => this.#run(pass, moment));
    }
    const [schedule, deadline] = [this.#schedule, performance.now() + REPLAY_MILLISECONDS];
    while (schedule.frame < sought.frame) {
      schedule.step(sought);
      state.inputs.note();
      if (schedule.frame === sought.frame) break;
      this.read([0, 0]); // waits for the driver
      if (performance.now() > deadline) break;
    }
    return schedule.moment ?? sought;
  }

  #createBuffers() {
    const { passes, size } = this.#state;
    this.restart();
    this.#buffers = passes.map((pass) =>
      Array.from({ length: pass?.buffers ?? 0 }, () => this.#textures.createBuffer(size)),
    );
    if (this.#gl.getError() === this.#gl.OUT_OF_MEMORY) {
      throw new Error(`WebGL has no memory for buffers of ${size.join("x")}; limn render may`);
    }
  }

  /**
   * Nothing is cleared, so a discarded pixel keeps what it held.
   * @param {number} pass
   * @param {Moment} moment
   */
  #run(pass, moment) {
    const gl = this.#gl;
    this.#prepare(pass, moment);
    const [target] = this.#buffers[pass].reverse();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    target.hasLevels = false;
  }

  /**
   * @param {Texture} texture
   * @param {Moment} moment
   */
  #copyOf({ kind, index, texels }, { keys }) {
    if (texels) return this.#textures.picture(texels);
    return kind === "buffer" ? this.#buffers[index][0] : this.#textures.keyboard(keys);
  }

  /**
   * Puts a pass's program in use, with its uniforms and textures.
   * @param {number} pass
   * @param {Moment} moment
   */
  #prepare(pass, moment) {
    const [gl, state, textures] = [this.#gl, this.#state, this.#textures];
    const program = this.#programs[pass];
    if (!program) return;
    program.use();
    gl.uniform2f(program.find("limn_size"), ...state.size);
    let unit = 0;
    for (const param of state.passes[pass]?.params ?? []) {
      const location = program.find(param.uniform);
      if (param.type !== "texture") {
        if (location) program.send(param, state.numbersOf(param, moment));
        continue;
      }
      const texture = state.textureOf(param);
      const [width, height] = state.sizeOf(texture);
      const hasLevels = texture && FILTERS[texture.filter] === "mipmap";
      const levels = hasLevels ? 32 - Math.clz32(width | height) : 1;
      gl.uniform1i(program.find(`limn_levels[${param.texture}]`), levels);
      if (!location) continue;
      textures.select(unit);
      if (texture) textures.bind(unit, this.#copyOf(texture, moment), texture);
      else textures.bind(unit, textures.black, TEXEL_BY_TEXEL);
      gl.uniform1i(location, unit++);
    }
    if (!program.paths) return;
    textures.select(unit);
    textures.bind(unit, { texture: program.paths, hasLevels: false }, TEXEL_BY_TEXEL);
    gl.uniform1i(program.find("limn_paths"), unit);
  }
}
