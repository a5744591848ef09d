// Panning and zooming a field.
import { button, canvas, element } from "limn/dom.js";
import { clamp } from "limn/numbers.js";

/** @import { Bounds, Pair } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

export const ZOOM_STEP = 1.5;
const FIT_MARGIN = 0.05; // of the longer side
const LARGEST_PIXEL = 1e4;
// Closer than this, in shares of the distance from the origin, floats cannot tell pixels apart.
const SMALLEST_PIXEL = 2 ** -22;

/**
 * @param {State} state
 * @param {MouseEvent} event
 * @returns {Pair} In the picture's pixels from its top left.
 */
export function positionOf({ size }, { clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [((clientX - left) * size[0]) / width, ((clientY - top) * size[1]) / height];
}

/**
 * @param {State} state
 * @param {Pair} position In pixels from the top left.
 * @returns {Pair} In the field's coordinates.
 */
export function pointAt({ center, size, pixel }, [x, y]) {
  return [center[0] + (x - size[0] / 2) * pixel, center[1] - (y - size[1] / 2) * pixel];
}

/**
 * The view, widened to the picture's proportions.
 * @param {State} state
 */
export function shownBounds(state) {
  const [width, height] = state.size;
  return [...pointAt(state, [0, height]), ...pointAt(state, [width, 0])];
}

/**
 * Digits finer than a hundredth of a pixel would only lengthen the options.
 * @param {State} state
 * @param {number[]} bounds
 */
function setView(state, bounds) {
  const pixel = Math.min(state.pixel, (bounds[2] - bounds[0]) / state.size[0]);
  const digits = clamp(Math.ceil(2 - Math.log10(pixel)), 0, 20);
  state.view = /** @type {Bounds} */ (bounds.map((side) => Number(side.toFixed(digits))));
  state.announce("view");
}

/**
 * @param {State} state
 * @param {Pair} shift Of the picture, in pixels to the right and down.
 */
export function pan(state, [right, down]) {
  const shift = [-right * state.pixel, down * state.pixel];
  const moved = state.view?.map((side, i) => side + shift[i % 2]);
  if (moved) setView(state, moved);
}

/**
 * @param {State} state
 * @param {number} factor Above 1 to come closer.
 * @param {Pair} [position] The pixel that stays in place.
 */
export function zoom(state, factor, position = [state.size[0] / 2, state.size[1] / 2]) {
  if (!state.view) return;
  const anchor = pointAt(state, position);
  const smallest = SMALLEST_PIXEL * Math.max(Math.hypot(...anchor), 1e-3);
  const scale = clamp(state.pixel / factor, smallest, LARGEST_PIXEL) / state.pixel;
  const scaled = state.view.map((side, i) => anchor[i % 2] + (side - anchor[i % 2]) * scale);
  setView(state, scaled);
}

/**
 * Shows all of a box, with a margin, and returns that view.
 * @param {State} state
 * @param {number[]} box
 */
export function fitView(state, [x0, y0, x1, y1]) {
  const margin = FIT_MARGIN * Math.max(x1 - x0, y1 - y0);
  if (state.view) setView(state, [x0 - margin, y0 - margin, x1 + margin, y1 + margin]);
  return state.view;
}

/** @param {State} state */
export function resetView(state) {
  state.view &&= state.homeView;
  state.announce("view");
}

/** @param {State} state */
export function startZoomButtons(state) {
  state.listen((change) => {
    if (change === "shader") element("zoom").hidden = !state.view;
  });
  button("zoom-in").addEventListener("click", () => zoom(state, ZOOM_STEP));
  button("zoom-out").addEventListener("click", () => zoom(state, 1 / ZOOM_STEP));
  button("reset-view").addEventListener("click", () => resetView(state));
}
