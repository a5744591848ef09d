// Saving the picture, and its field's outline.
import { button, canvas, download } from "limn/dom.js";
import { hasOwnLayers, optionsOf, traceOptions } from "limn/options.js";
import { report } from "limn/problem.js";
import { run } from "limn/server.js";

/** @import { State } from "limn/state.js" */

/** @returns {Promise<Blob>} */
function canvasPng() {
  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the canvas cannot be saved"))));
  });
}

/**
 * Only the page knows the keys and the mouse of earlier frames, and a replay can be long.
 * @param {State} state
 */
async function renderedPng(state) {
  if (state.history || state.readsKeys) return canvasPng();
  return (await run("render", optionsOf(state), { state })).blob();
}

/** @type {(route: "trace" | "dxf") => (state: State) => Promise<Blob>} */
const traced = (route) => async (state) => {
  return (await run(route, traceOptions(state), { state })).blob();
};

/**
 * @param {State} state
 * @param {"png" | "svg" | "dxf"} format
 * @param {(state: State) => Promise<Blob>} produce
 */
function offer(state, format, produce) {
  const save = button(`save-${format}`);
  save.addEventListener("click", async () => {
    if (save.ariaBusy || !state.description) return;
    const stem = document.title.replace(/^<(.*)>$/, "$1").replace(/(.)\.[^.]*$/, "$1");
    const field = format !== "png" && hasOwnLayers(state) ? "" : state.field;
    const name = `${stem}${field && "-"}${field.replace(/[^\w.]+/g, "-")}.${format}`;
    save.ariaBusy = "true";
    report("action", null);
    try {
      download(await produce(state), name);
    } catch (error) {
      report("action", error);
    }
    save.ariaBusy = null;
  });
}

/**
 * @param {State} state
 * @param {boolean} isServed Whether limn is there to make the files.
 */
export function startDownloads(state, isServed) {
  offer(state, "png", isServed ? renderedPng : canvasPng);
  if (!isServed) return;
  offer(state, "svg", traced("trace"));
  offer(state, "dxf", traced("dxf"));
  button("save-svg").hidden = false;
  state.listen((change) => {
    if (change === "shader") button("save-svg").disabled = !state.description?.hasField;
  });
}
