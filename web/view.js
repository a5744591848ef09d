// Panning and zooming a field.
import { button, element } from "limn/dom.js";
import { clamp } from "limn/numbers.js";

/** @import { Bounds, Pair } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

export const ZOOM_STEP = 1.5;
const LARGEST_PIXEL = 1e4;
// Closer than this, in shares of the distance from the origin, floats cannot tell pixels apart.
const SMALLEST_PIXEL = 2 ** -22;

/**
 * @param {State} state
 * @param {Pair} position In pixels from the top left.
 * @returns {Pair} In the field's coordinates.
 */
export function pointAt({ center, size, pixel }, [x, y]) {
  return [center[0] + (x - size[0] / 2) * pixel, center[1] - (y - size[1] / 2) * pixel];
}

/**
 * Digits finer than a hundredth of a pixel would only lengthen the options.
 * @param {State} state
 * @param {number[]} bounds
 */
function setView(state, bounds) {
  const digits = clamp(Math.ceil(2 - Math.log10(state.pixel)), 0, 20);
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

/** @param {State} state */
export function resetView(state) {
  state.view = state.description?.view ?? null;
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
