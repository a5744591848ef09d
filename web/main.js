// Starting the page: an exported one has its shader inside, and a served one asks limn for it.
import { startClock } from "limn/clock.js";
import { startControls } from "limn/controls.js";
import { startCopy } from "limn/copy.js";
import { readData } from "limn/description.js";
import { element } from "limn/dom.js";
import { startDownloads } from "limn/downloads.js";
import { startGestures } from "limn/gestures.js";
import { startKeyboard } from "limn/keyboard.js";
import { isEmbedded, startLayout } from "limn/layout.js";
import { Live } from "limn/live.js";
import { Picture } from "limn/picture.js";
import { startPointer } from "limn/pointer.js";
import { Probe } from "limn/probe.js";
import { report } from "limn/problem.js";
import { SheetView } from "limn/sheet.js";
import { startSizing } from "limn/sizing.js";
import { State } from "limn/state.js";
import { startZoomButtons } from "limn/view.js";

// These changes do not clear the message about a failed action.
const MINOR_CHANGES = ["mouse", "keys", "frame", "time", "sight", "size"];

async function main() {
  const { start, description } = readData(document);
  document.title = element("name").textContent = start.name;
  const state = new State(start);
  startLayout(state);
  const picture = new Picture(state);
  const live = description ? null : new Live(state, picture);

  startClock(state);
  startControls(state);
  startKeyboard(state);
  startZoomButtons(state);
  startSizing(state);
  startGestures(state);
  startPointer(state, live && new Probe(state, picture, (field, pass) => live.pick(field, pass)));
  if (live) new SheetView(state);
  if (!isEmbedded) startCopy(state);
  startDownloads(state, live !== null);
  state.listen((change) => {
    if (!MINOR_CHANGES.includes(change)) report("action", null);
  });
  if (description) await picture.show(description, start);
}

main().catch((error) => report("picture", error));
