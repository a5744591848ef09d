// Redrawing the canvas whenever the state changes.
import { canvas, element } from "limn/dom.js";
import { report } from "limn/problem.js";
import { Renderer } from "limn/renderer.js";
import { decodePicture } from "limn/texels.js";

/** @import { Description, Pair } from "limn/description.js" */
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
      if (change === "restart") this.#renderer.restart();
      const isIdle = change === "sight" && !state.isReplaying;
      if (change === "mouse" ? state.readsMouse : !isIdle) this.#redraw();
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
    // Only the field of the command line comes with its --view. With none, a sheet fits itself.
    const isHome = field === state.start.field && (state.start.view || !state.start.isSheet);
    if (description.view && (isHome || !state.homeView)) state.homeView = description.view;
    state.view = description.view && (state.view ?? state.homeView);
    state.describe(description, pictures);
    Object.assign(state, { field, pass, style: style || "fill" });
    state.announce("shader");
  }

  /** @param {Description} description */
  #useShader(description) {
    this.#renderer.use(description);
    this.#redraw();
  }

  /**
   * What the browser drew there, as four bytes.
   * @param {Pair} pixel From the top left.
   */
  colorAt(pixel) {
    return this.#renderer.read(pixel);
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
    canvas.classList.toggle("covered", state.isCovered);
    const frame = state.isCovered ? null : this.#renderer.draw();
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
    if (state.isReplaying && state.isInSight) {
      this.#request = requestAnimationFrame(() => this.#redraw());
    }
  }
}
