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

// A server that says nothing for twice as long counts as gone. The second wait is for a page that
// was itself too busy to hear the first answer.
const TIMEOUT_MILLISECONDS = 2000;

const { server } = readData(document).start;

/**
 * A viewer with another command line has another page, which then takes the place of this one.
 * @param {string} address
 * @param {RequestInit} request
 */
async function ask(address, request) {
  const response = await fetch(address, request).catch(() => null);
  const answering = response?.headers.get("Limn-Server");
  if (response && answering === server) return response;
  if (answering) location.reload();
  throw new Error("limn view is not running");
}

/**
 * A command that fails throws its message.
 * @param {"export" | "probe" | "render" | "trace" | "dxf" | "sheet"} route
 * @param {Option[]} options
 * @param {Extras} [extras]
 */
export async function run(route, options, { state, signal } = {}) {
  const chosen = state ? chosenTextures(state) : [];
  const [form, query] = [new FormData(), new URLSearchParams(options)];
  for (const { name, texture, file } of chosen) {
    const label = `${name},${samplingOf(texture)}`;
    if (file) form.append("texture", file, label);
    else query.append("sampling", label);
  }
  const request = { method: "POST", body: form.has("texture") ? form : null, signal };
  const response = await ask(`${route}?${query}`, request);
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
  const attempt = async () => {
    const response = await ask("revision", { signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
    return response.ok ? response.text() : null;
  };
  return attempt()
    .catch(attempt)
    .catch(() => null);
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
