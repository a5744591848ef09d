// A page inside another page's frame is its picture alone, until its controls are opened.
import { button, canvas, element } from "limn/dom.js";

/** @import { State } from "limn/state.js" */

export const isEmbedded = window.self !== window.top;

/** @param {State} state */
function startToggle(state) {
  const toggle = button("toggle");
  /** @param {boolean} isOpen */
  function show(isOpen) {
    toggle.ariaExpanded = String(isOpen);
    document.body.classList.toggle("open", isOpen);
  }
  element("settings").prepend(element("bar"));
  toggle.addEventListener("click", () => show(toggle.ariaExpanded !== "true"));
  element("settings").addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    show(false);
    toggle.focus();
  });
  state.listen((change) => {
    if (change !== "shader") return;
    toggle.hidden = !state.isAnimated && !state.view && state.settable.length === 0;
  });
}

/** @param {State} state */
export function startLayout(state) {
  document.body.className = isEmbedded ? "embedded" : "alone";
  if (isEmbedded) startToggle(state);
  new IntersectionObserver((entries) => {
    state.isInSight = entries[entries.length - 1].isIntersecting;
    state.announce("sight");
  }).observe(canvas);
}
