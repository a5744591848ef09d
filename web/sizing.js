// The picture's size: the screen's own pixels, unless the user fixes it.
import { display, element, input } from "limn/dom.js";

/** @import { Pair } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

const SIDES = ["width", "height"];
// Any GPU that drives a screen this large can also draw a canvas of this size.
const LONGEST_SIDE = 8192;

/**
 * The screen's pixels under the picture, or null while it is not laid out.
 * @param {ResizeObserverSize} [snapped] As the browser last placed it, if it tells.
 * @returns {Pair | null}
 */
function screenSize(snapped) {
  const style = getComputedStyle(element("frame"));
  const sides = [style.width, style.height].map((side) => parseFloat(side) * devicePixelRatio);
  if (!element("frame").offsetWidth || !sides.every((side) => side >= 1)) return null;
  const exact = [snapped?.inlineSize ?? NaN, snapped?.blockSize ?? NaN];
  const isExact = exact.every((side, axis) => Math.abs(side - sides[axis]) <= 1);
  const share = Math.min(1, LONGEST_SIDE / Math.max(...sides));
  const [width, height] = (isExact ? exact : sides).map((side) => Math.ceil(side * share - 0.5));
  return [width, height];
}

/**
 * Zooming, or moving to another screen, can change the ratio and no element's size.
 * @param {() => void} listener
 */
function onNewRatio(listener) {
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", listener, { once: true });
  query.addEventListener("change", () => onNewRatio(listener), { once: true });
}

/** @param {State} state */
export function startSizing(state) {
  const [frame, follows] = [element("frame"), input("own-pixels")];
  /** The fixed size, or else the room that the picture asks for, in CSS pixels. @type {Pair} */
  let asked = [...state.start.size];
  /** @type {ResizeObserverSize | undefined} */
  let snapped;

  function update() {
    if (!state.description) return;
    SIDES.forEach((side, axis) => frame.style.setProperty(`--${side}`, String(asked[axis])));
    frame.classList.toggle("fixed", !follows.checked);
    const size = follows.checked ? (screenSize(snapped) ?? state.size) : asked;
    SIDES.forEach((side, axis) => display(input(side), size[axis]));
    if (size.join() === state.size.join()) return;
    state.size = [...size];
    state.announce("size");
  }

  SIDES.forEach((side, axis) => {
    input(side).addEventListener("change", () => {
      if (!input(side).checkValidity()) return;
      [asked, follows.checked] = [[...state.size], false];
      asked[axis] = input(side).valueAsNumber;
      update();
    });
  });
  follows.checked = !state.start.isSizeFixed;
  follows.addEventListener("change", () => {
    if (!follows.checked) asked = [...state.size];
    update();
  });
  new ResizeObserver(([entry]) => {
    snapped = entry.devicePixelContentBoxSize?.[0];
    update();
  }).observe(frame);
  onNewRatio(update);
  state.listen((change) => {
    if (change !== "shader") return;
    // A sheet that is traced in the picture's pixels must not change with the window.
    if (state.start.isSheet && !state.view && !frame.style.length) follows.checked = false;
    update();
  });
}
