// Asking `limn view`, which answers by running the command that a request names.
import { readData } from "limn/description.js";
import { chosenTextures, samplingOf } from "limn/options.js";

/** @import { Option } from "limn/options.js" */
/** @import { State } from "limn/state.js" */

/**
 * @typedef {object} Extras
 * @property {State} [state] Sends the textures that its user has chosen.
 * @property {AbortSignal} [signal] Ends the command.
 */

/**
 * A command that fails throws its message.
 * @param {"export" | "probe" | "render" | "trace"} command
 * @param {Option[]} options
 * @param {Extras} [extras]
 */
export async function run(command, options, { state, signal } = {}) {
  const chosen = state ? chosenTextures(state) : [];
  const [form, query] = [new FormData(), new URLSearchParams(options)];
  for (const { name, texture, file } of chosen) {
    const label = `${name},${samplingOf(texture)}`;
    if (file) form.append("texture", file, label);
    else query.append("sampling", label);
  }
  const address = `${command}?${query}`;
  const request = { method: "POST", body: form.has("texture") ? form : null, signal };
  const response = await fetch(address, request).catch(() => {
    throw new Error("limn view is not running");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {Option[]} options
 * @param {Extras} [extras]
 */
export async function describe(options, extras) {
  const html = await (await run("export", options, extras)).text();
  const { description } = readData(new DOMParser().parseFromString(html, "text/html"));
  if (!description) throw new Error("limn sent a page with no shader");
  return description;
}

/** A word that changes whenever a file of the shader does, or null if the server has gone. */
export async function revision() {
  try {
    const response = await fetch("revision");
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/**
 * Wraps a job so that it never runs twice at once, and always once after the latest call.
 * @param {() => Promise<void>} job Handles its own errors.
 */
export function oneAtATime(job) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await job();
    }
    isRunning = false;
  };
}
