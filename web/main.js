// Starting the page: an exported one has its shader inside, and a served one asks limn for it.
import { startClock } from "limn/clock.js";
import { startControls } from "limn/controls.js";
import { startCopy } from "limn/copy.js";
import { readData } from "limn/description.js";
import { element } from "limn/dom.js";
import { startDownloads } from "limn/downloads.js";
import { startKeyboard } from "limn/keyboard.js";
import { Live } from "limn/live.js";
import { Picture } from "limn/picture.js";
import { startPointer } from "limn/pointer.js";
import { Probe } from "limn/probe.js";
import { report } from "limn/problem.js";
import { State } from "limn/state.js";
import { startZoomButtons } from "limn/view.js";

/** @import { Start } from "limn/description.js" */

/** @param {Start} start */
function createState({ size, time }) {
  const state = new State();
  // An address that ends with #t=2.5 opens at that time, paused.
  const stop = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");
  state.size = [...size];
  state.startTime = time;
  state.time = Number.isFinite(stop) ? stop : time;
  state.isPlaying = !Number.isFinite(stop) && !matchMedia("(prefers-reduced-motion)").matches;
  return state;
}

async function main() {
  const { start, description } = readData(document);
  document.title = element("name").textContent = start.name;
  const state = createState(start);
  const picture = new Picture(state);
  const live = description ? null : new Live(state, picture, start);

  startClock(state);
  startControls(state);
  startCopy(state, start.given);
  startKeyboard(state);
  startZoomButtons(state);
  startPointer(state, live && new Probe(state, (field, pass) => live.pick(field, pass)));
  startDownloads(state, live !== null);
  state.listen((change) => {
    if (!["mouse", "keys", "frame", "time"].includes(change)) report("action", null);
  });
  if (description) await picture.show(description, start);
}

main().catch((error) => report("picture", error));
