// The mouse, touch and the keyboard on the picture.
import { setPlaying } from "limn/clock.js";
import { canvas, element } from "limn/dom.js";
import { isEmbedded } from "limn/layout.js";
import { brief, clamp } from "limn/numbers.js";
import { pan, pointAt, positionOf, resetView, zoom, ZOOM_STEP } from "limn/view.js";

/** @import { Pair } from "limn/description.js" */
/** @import { Probe } from "limn/probe.js" */
/** @import { State } from "limn/state.js" */

const CLICK_SLOP = 4; // how far the pointer may stray in a click, in CSS pixels
const PAN_SHARE = 0.1; // of the picture, for one key

/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, Pair | undefined>} */
const PAN_KEYS = { KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1] };

/** @type {(state: State, position: Pair) => Pair} */
const pixelAt = ({ size }, [x, y]) => [
  clamp(Math.floor(x), 0, size[0] - 1),
  clamp(Math.floor(y), 0, size[1] - 1),
];

/**
 * Shadertoy's z and w are where the drag began. z is positive while the button is down, and w only
 * at the moment of the press.
 * @param {State} state
 * @param {Pair} position
 * @param {"hover" | "press" | "drag" | "release"} phase
 */
function moveMouse(state, position, phase) {
  const [x, row] = pixelAt(state, position);
  const y = state.size[1] - 1 - row;
  const [z, w] = state.mouse.drag.slice(2).map(Math.abs);
  const drags = {
    hover: state.mouse.drag,
    press: [x, y, x, y],
    drag: [x, y, z, -w],
    release: [x, y, -z, -w],
  };
  state.mouse = { position: [x, y], drag: drags[phase] };
  state.announce("mouse");
}

/**
 * A press lasts for one frame: of the film while that plays, and else of the screen.
 * @param {State} state
 */
function endPresses(state) {
  /** @param {number[]} drag */
  function end(drag) {
    if (state.mouse.drag !== drag) return;
    state.mouse = { ...state.mouse, drag: [...drag.slice(0, 3), -drag[3]] };
  }
  /** @type {number[] | null} */
  let seen = null;
  state.listen((change) => {
    const { drag } = state.mouse;
    if (drag[3] <= 0) return;
    if (change === "frame") {
      if (drag === seen) end(drag);
      seen = drag;
    } else if (!state.isPlaying || !state.isAnimated) {
      // The first callback comes before the press is on the screen.
      requestAnimationFrame(() =>
        requestAnimationFrame(() => {
          end(drag);
          state.announce("mouse");
        }),
      );
    }
  });
}

/** @type {(state: State, position: Pair) => void} */
function showPosition(state, position) {
  const shown = state.view ? pointAt(state, position).map(brief) : pixelAt(state, position);
  element("position").textContent = shown.join(", ");
}

/**
 * @param {State} state
 * @param {Probe | null} probe
 */
function followPointer(state, probe) {
  /** @type {{press: PointerEvent, last: Pair, isDrag: boolean, pans: boolean} | null} */
  let held = null;
  canvas.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (held && !event.isPrimary) Object.assign(held, { isDrag: true, pans: false });
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    const pans = !isEmbedded || event.pointerType !== "touch";
    held = { press: event, last: positionOf(state, event), isDrag: false, pans };
    moveMouse(state, held.last, "press");
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const position = positionOf(state, event);
    const stray = held ? Math.hypot(event.x - held.press.x, event.y - held.press.y) : 0;
    if (held && stray > CLICK_SLOP) held.isDrag = true;
    if (held?.isDrag && held.pans && state.view) {
      pan(state, [position[0] - held.last[0], position[1] - held.last[1]]);
      held.last = position;
      canvas.classList.add("panning");
    }
    showPosition(state, position);
    // The picture that was probed stays put, while the pointer goes to read the answer.
    if (held || !probe?.pixel) moveMouse(state, position, held ? "drag" : "hover");
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!held || !event.isPrimary) return;
      const position = type === "pointerup" ? positionOf(state, event) : held.last;
      moveMouse(state, position, "release");
      // While a playing shader's buffers read the mouse, a click goes to it and does not probe.
      const isTaken = state.history > 0 && state.readsMouse && state.isPlaying;
      if (type === "pointerup" && !held.isDrag && !isTaken) probe?.ask(pixelAt(state, position));
      canvas.classList.remove("panning");
      held = null;
    });
  }
  canvas.addEventListener("pointerleave", () => (element("position").textContent = ""));
}

/**
 * @param {State} state
 * @param {Probe | null} probe
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant anything.
 */
function takeKey(state, probe, { key, code, shiftKey }) {
  const [arrow, step] = [ARROWS[key], PAN_KEYS[code]];
  const [width, height] = state.size;
  if (probe && (arrow || key === "Enter")) {
    const [x, y] = probe.pixel ?? [width / 2, height / 2];
    const [right, down] = (arrow ?? [0, 0]).map((unit) => (shiftKey ? 10 * unit : unit));
    const pixel = pixelAt(state, [x + right, y + down]);
    if (key === "Enter") moveMouse(state, pixel, "release");
    probe.ask(pixel);
  } else if (probe && key === "Escape") probe.clear();
  else if (state.isAnimated && key === " ") setPlaying(state, !state.isPlaying);
  else if (!state.view) return false;
  else if (step) pan(state, [step[0] * PAN_SHARE * width, step[1] * PAN_SHARE * height]);
  else if (key === "+" || key === "=") zoom(state, ZOOM_STEP);
  else if (key === "-") zoom(state, 1 / ZOOM_STEP);
  else if (key === "0") resetView(state);
  else return false;
  return true;
}

/**
 * @param {State} state
 * @param {Probe | null} probe
 */
export function startPointer(state, probe) {
  followPointer(state, probe);
  endPresses(state);
  canvas.addEventListener("keydown", (event) => {
    if (state.readsKeys || event.ctrlKey || event.metaKey || event.altKey) return;
    if (takeKey(state, probe, event)) event.preventDefault();
  });
  canvas.classList.toggle("probes", probe !== null);
  state.listen((change) => {
    if (change !== "shader") return;
    canvas.classList.toggle("follows", state.readsMouse || state.view !== null);
    const hints = [
      probe && "Arrows probe, with Shift by ten",
      state.isAnimated && "Space plays",
      state.view && "W A S D pan · + − zoom · 0 resets",
    ];
    element("keys").textContent = state.readsKeys
      ? "The shader reads the keyboard"
      : hints.filter(Boolean).join(" · ");
  });
}
