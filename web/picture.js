// Keeping the canvas true to the state.
import { canvas, display, element, input } from "limn/dom.js";
import { report } from "limn/problem.js";
import { Renderer } from "limn/renderer.js";
import { decodeTextures } from "limn/state.js";

/** @import { Description } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

export class Picture {
  #state;
  #renderer = new Renderer(canvas);
  #isDue = false;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    state.listen((change) => {
      if (change === "shader" || change === "size") this.#showSize();
      if (change !== "mouse" || state.readsMouse) this.#redraw();
    });
    ["width", "height"].forEach((id, axis) => {
      input(id).addEventListener("change", () => {
        if (!input(id).checkValidity()) return;
        state.size[axis] = input(id).valueAsNumber;
        state.announce("size");
      });
    });
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      state.isPlaying = false;
      state.announce("time");
      report("picture", "the browser has stopped WebGL; a frame may have taken too long");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(canvas);
      if (state.description) this.#useShader(state.description);
    });
  }

  /**
   * Makes this the state's shader. If it fails, nothing has changed.
   * @param {Description} description
   * @param {{field: string, style: string}} request What limn was asked for.
   * @param {AbortSignal} [signal]
   */
  async show(description, { field, style }, signal) {
    const textures = await decodeTextures(description);
    signal?.throwIfAborted();
    this.#useShader(description);
    const state = this.#state;
    if (field !== state.field || !state.view || !description.view) state.view = description.view;
    state.describe(description, textures);
    Object.assign(state, { field, style: style || "fill" });
    state.announce("shader");
  }

  /** @param {Description} description */
  #useShader(description) {
    this.#renderer.use(description);
    this.#redraw();
  }

  #showSize() {
    ["width", "height"].forEach((id, axis) => {
      display(input(id), this.#state.size[axis]);
      element("frame").style.setProperty(`--${id}`, String(this.#state.size[axis]));
    });
  }

  // All the changes of one event make one drawing.
  #redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      try {
        if (this.#renderer.draw(this.#state)) report("picture", null);
      } catch (error) {
        report("picture", error);
      }
    });
  }
}
