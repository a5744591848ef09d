// The card over the picture that says what went wrong.
import { element } from "limn/dom.js";

/** @typedef {"shader" | "picture" | "sheet" | "action" | "server"} Origin */

/** @type {Map<Origin, string>} */
const problems = new Map();

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/^limn: (warning|note): .*\n?/gm, "")
    .replace(/^limn: error: /, "")
    .replace(/; choose a part with --view \S+/, "");
}

/**
 * Each origin has at most one problem, and the card shows the latest. A server that is gone
 * explains all others.
 * @param {Origin} origin
 * @param {unknown} error Or null, once it is mended.
 */
export function report(origin, error) {
  if (!problems.delete(origin) && error === null) return;
  if (error !== null) problems.set(origin, messageOf(error));
  const message = problems.get("server") ?? [...problems.values()].at(-1) ?? "";
  const title = problems.has("server") ? "Disconnected" : "Error";
  const [first, ...rest] = message.trimEnd().split("\n");
  const [, place = title, cause = first] = first.match(/^(.*?:\d+): error: (.*)$/) ?? [];
  element("problem-place").textContent = place;
  element("problem-cause").textContent = cause;
  element("problem-line").textContent = rest.join("\n");
  element("problem").hidden = problems.size === 0;
}
