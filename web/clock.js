// Play, pause, and the time.
import { button, display, element, input } from "limn/dom.js";

/** @import { State } from "limn/state.js" */

const SHORTEST_SPAN = 10;
// A tab that was hidden, or a slow frame, does not make the clock leap.
const LONGEST_STEP = 0.25;
// A screen at the film's own rate then shows a new frame each time, however its ticks jitter.
const EARLY_SHARE = 0.25;

/**
 * @param {State} state
 * @param {boolean} isPlaying
 */
export function setPlaying(state, isPlaying) {
  if (state.isPlaying === isPlaying) return;
  state.isPlaying = isPlaying;
  // It stops at a time that the box shows in full.
  if (!isPlaying && state.isAnimated) state.time = Number(state.time.toFixed(2));
  state.announce("time");
}

/**
 * An address that ends with #t=2.5 holds the clock there. The clock also stays paused for a reader
 * who has asked for reduced motion.
 * @param {State} state
 */
function followAddress(state) {
  const reducedMotion = matchMedia("(prefers-reduced-motion)");
  function read() {
    const stop = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");
    if (Number.isFinite(stop)) state.time = stop;
    state.isPlaying = !Number.isFinite(stop) && !reducedMotion.matches;
    state.announce("time");
  }
  read();
  state.epoch = Date.now() - 1000 * state.time;
  addEventListener("hashchange", read);
  reducedMotion.addEventListener("change", () => reducedMotion.matches && setPlaying(state, false));
}

/** @param {State} state */
function showClock(state) {
  const slider = input("time-slider");
  const span = SHORTEST_SPAN * 2 ** Math.ceil(Math.log2(Math.max(state.time / SHORTEST_SPAN, 1)));
  slider.min = String(Math.min(Math.floor(state.time), Number(slider.min)));
  slider.max = String(Math.max(span, Number(slider.max)));
  slider.value = String(state.time);
  display(input("time"), state.isPlaying ? state.time.toFixed(2) : state.time);
  button("play").ariaLabel = state.isPlaying ? "Pause" : "Play";
  element("clock").hidden = !state.isAnimated;
  button("restart").hidden = element("frame-number").hidden = !state.history;
}

/** @param {State} state */
export function startClock(state) {
  let request = 0;
  /** @type {number | null} */
  let last = null;

  /** How far the picture is behind the wall clock, in frames. */
  let backlog = 0;

  /**
   * A picture with a history gets every frame, and so slows down if the browser cannot keep up.
   * @param {number} seconds Since the last tick.
   * @returns {number | null} The next time, or null to wait.
   */
  function advance(seconds) {
    backlog += Math.min(seconds, LONGEST_STEP) * state.frameRate;
    if (!state.history) {
      // Whole milliseconds keep the options short.
      const time = Number((state.time + backlog / state.frameRate).toFixed(3));
      backlog -= (time - state.time) * state.frameRate;
      return time;
    }
    if (state.isReplaying || backlog < 1 - EARLY_SHARE) return null;
    backlog = Math.min(backlog - 1, 1 - EARLY_SHARE);
    return state.clockAt(state.frame + 1).time;
  }

  /** @param {number} now */
  function tick(now) {
    const time = advance((now - (last ?? now)) / 1000);
    last = now;
    request = time === null ? requestAnimationFrame(tick) : 0;
    if (time === null) return;
    state.time = time;
    state.epoch = Date.now() - 1000 * time;
    state.announce("frame");
    state.announce("time");
  }

  state.listen((change) => {
    // The buffers start again. Only a paused picture is worth the wait for a replay.
    const isNew = change === "shader" || change === "size";
    if (change === "restart" || (isNew && state.history && state.isPlaying)) {
      state.time = state.start.time;
    } else if (change !== "time" && change !== "shader" && change !== "sight") return;
    if (state.isPlaying && state.isAnimated && state.isInSight) {
      request ||= requestAnimationFrame(tick);
    } else {
      cancelAnimationFrame(request);
      [request, last, backlog] = [0, null, 0];
    }
    showClock(state);
  });

  button("restart").addEventListener("click", () => state.announce("restart"));
  button("play").addEventListener("click", () => setPlaying(state, !state.isPlaying));
  for (const control of [input("time-slider"), input("time")]) {
    control.addEventListener("input", () => {
      if (Number.isNaN(control.valueAsNumber)) return;
      state.time = control.valueAsNumber;
      state.isPlaying = false;
      state.announce("time");
    });
  }
  followAddress(state);
}
