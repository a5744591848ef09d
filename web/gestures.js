// Zooming a field with a wheel or two fingers. Inside another page, a plain wheel and one finger
// are left to scroll that page.
import { canvas, element } from "limn/dom.js";
import { isEmbedded } from "limn/layout.js";
import { clamp } from "limn/numbers.js";
import { pan, positionOf, zoom } from "limn/view.js";

/** @import { Pair } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

const WHEEL_PIXELS = [1, 30, 300]; // for each deltaMode
const WHEEL_DOUBLING = 400; // pixels
// A touchpad's pinch comes as a wheel with Ctrl, in small steps.
const PINCH_DOUBLING = 100;
const HINT_MILLISECONDS = 1500;

/** @param {Pair[]} fingers */
function spanOf([a, b]) {
  /** @type {Pair} */
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  return { middle, length: Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1) };
}

/**
 * The points under both fingers stay under them, but for any turn.
 * @param {State} state
 */
function followPinch(state) {
  /** @type {Map<number, Pair>} */
  const fingers = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") fingers.set(event.pointerId, positionOf(state, event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const earlier = [...fingers.values()];
    fingers.set(event.pointerId, positionOf(state, event));
    if (fingers.size !== 2) return;
    const [from, to] = [spanOf(earlier), spanOf([...fingers.values()])];
    pan(state, [to.middle[0] - from.middle[0], to.middle[1] - from.middle[1]]);
    zoom(state, to.length / from.length, to.middle);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));
  }
  // The browser would take two fingers that move up or down for a scroll.
  /** @param {TouchEvent} event */
  const keepPinch = (event) => {
    if (state.view && event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchstart", keepPinch, { passive: false });
  canvas.addEventListener("touchmove", keepPinch, { passive: false });
}

/** @param {State} state */
function followWheel(state) {
  let timer = 0;
  canvas.addEventListener("wheel", (event) => {
    if (!state.view) return;
    const isPinch = event.ctrlKey || event.metaKey;
    const isForPage = isEmbedded && !isPinch;
    element("wheel-hint").hidden = !isForPage;
    clearTimeout(timer);
    timer = setTimeout(() => (element("wheel-hint").hidden = true), HINT_MILLISECONDS);
    if (isForPage) return;
    event.preventDefault();
    const pixels = -event.deltaY * WHEEL_PIXELS[event.deltaMode];
    const doublings = isPinch
      ? clamp(pixels / PINCH_DOUBLING, -0.5, 0.5)
      : clamp(pixels / WHEEL_DOUBLING, -1, 1);
    zoom(state, 2 ** doublings, positionOf(state, event));
  });
}

/** @param {State} state */
export function startGestures(state) {
  followPinch(state);
  followWheel(state);
}
