// Keeping the canvas true to the state.
import { canvas, display, element, input } from "limn/dom.js";
import { report } from "limn/problem.js";
import { Renderer } from "limn/renderer.js";
import { decodePicture } from "limn/texels.js";

/** @import { Description } from "limn/description.js" */
/** @import { Request } from "limn/live.js" */
/** @import { State } from "limn/state.js" */

export class Picture {
  #state;
  #renderer;
  #isDue = false;
  /** For the next part of a replay. */
  #request = 0;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#renderer = new Renderer(canvas, state);
    state.listen((change) => {
      if (change === "shader" || change === "size") this.#showSize();
      if (change === "restart") this.#renderer.restart();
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
      this.#renderer = new Renderer(canvas, state);
      if (state.description) this.#useShader(state.description);
    });
  }

  /**
   * Makes this the state's shader. If it fails, nothing has changed.
   * @param {Description} description
   * @param {Request} request What limn was asked for.
   * @param {AbortSignal} [signal]
   */
  async show(description, { field, style, pass }, signal) {
    const pictures = await Promise.all(description.pictures.map(decodePicture));
    signal?.throwIfAborted();
    this.#useShader(description);
    const state = this.#state;
    if (field !== state.field || !state.view || !description.view) state.view = description.view;
    state.describe(description, pictures);
    Object.assign(state, { field, pass, style: style || "fill" });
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
        this.#draw();
      } catch (error) {
        this.#state.isReplaying = false;
        report("picture", error);
      }
    });
  }

  #draw() {
    const state = this.#state;
    const frame = this.#renderer.draw();
    state.isReplaying = frame !== null && frame < state.frame;
    if (frame === null) return;
    report("picture", null);
    element("frame-number").textContent =
      `frame ${frame}` + (state.isReplaying ? ` of ${state.frame}…` : "");
    element("rounding").hidden = !this.#renderer.hasRounded;
    const { difference } = state.inputs;
    for (const note of [element("options-note"), element("probe-note")]) {
      note.textContent = difference && `Can differ from the picture: ${difference}`;
    }
    cancelAnimationFrame(this.#request);
    if (state.isReplaying) this.#request = requestAnimationFrame(() => this.#redraw());
  }
}
