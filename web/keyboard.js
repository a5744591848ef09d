// Shadertoy's keyboard. Its columns are key codes, and its rows tell whether a key is held, was
// pressed in this frame, and has been pressed an odd number of times.
import { KEYBOARD_SIZE } from "limn/state.js";

/** @import { State } from "limn/state.js" */

const [KEYS] = KEYBOARD_SIZE;
const [HELD, PRESSED, TOGGLED] = [0, KEYS, 2 * KEYS];
const ON = 255;

/**
 * The page's own boxes, and the browser, keep the keys that they need.
 * @param {KeyboardEvent} event
 */
function isForShader({ target, key, keyCode, metaKey }) {
  const owners = `input, select${key === " " || key === "Enter" ? ", button, summary" : ""}`;
  return keyCode < KEYS && !metaKey && !(target instanceof Element && target.matches(owners));
}

/** @param {State} state */
export function startKeyboard(state) {
  /** Pressed since the last frame began. @type {Set<number>} */
  const waiting = new Set();

  /** @param {(keys: Uint8Array) => void} edit Gets a copy, since earlier frames hold the old. */
  function change(edit) {
    state.keys = state.keys.slice();
    edit(state.keys);
  }

  /** @param {(keys: Uint8Array) => void} edit */
  function announce(edit) {
    if (!state.readsKeys) return;
    change(edit);
    state.announce("keys");
  }

  addEventListener("keydown", (event) => {
    if (!state.readsKeys || !isForShader(event)) return;
    const { key, keyCode, ctrlKey, altKey } = event;
    if (!ctrlKey && !altKey && !/^(Tab|F\d+)$/.test(key)) event.preventDefault();
    if (state.keys[HELD + keyCode]) return;
    if (state.isPlaying) waiting.add(keyCode);
    announce((keys) => {
      keys[HELD + keyCode] = ON;
      keys[TOGGLED + keyCode] ^= ON;
    });
  });
  addEventListener("keyup", ({ keyCode }) => {
    const isHeld = keyCode < KEYS && state.keys[HELD + keyCode];
    if (isHeld) announce((keys) => (keys[HELD + keyCode] = 0));
  });
  addEventListener("blur", () => announce((keys) => keys.fill(0, HELD, PRESSED)));
  state.listen((what) => {
    if (what === "restart") change((keys) => keys.fill(0, PRESSED));
    if (what !== "frame" || !state.readsKeys) return;
    change((keys) => {
      keys.fill(0, PRESSED, TOGGLED);
      for (const code of waiting) keys[PRESSED + code] = ON;
    });
    waiting.clear();
  });
}
