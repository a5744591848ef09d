// The options as words for a shell, and the buttons that copy them.
import { setPlaying } from "limn/clock.js";
import { paramsOf } from "limn/description.js";
import { button, element, make } from "limn/dom.js";
import { clamp, hexColor } from "limn/numbers.js";
import { chosenTextures, optionsOf, samplingOf, traceOptions } from "limn/options.js";
import { FILTERS, WRAPS } from "limn/state.js";

/** @import { Option } from "limn/options.js" */
/** @import { State } from "limn/state.js" */

const COPIED_MILLISECONDS = 1500;

/** @param {string} word */
function quoteForShell(word) {
  return /^[\w.,=@+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A colour in hex, where that is the same numbers and shorter.
 * @param {State} state
 * @param {Option} option
 * @returns {Option}
 */
function shorten(state, [name, value]) {
  const param = name === "set" && state.params.find((one) => value.startsWith(`${one.name}=`));
  if (!param || param.type !== "float" || param.rows < 3 || param.words.length !== param.rows) {
    return [name, value];
  }
  const numbers = state.numbersOf(param);
  const bytes = numbers.map((number) => clamp(Math.round(255 * number), 0, 255));
  const isExact = bytes.every((byte, i) => Math.fround(byte / 255) === Math.fround(numbers[i]));
  const inHex = `${param.name}=${hexColor(bytes)}`;
  return [name, isExact && inHex.length + 2 < value.length ? inHex : value];
}

/** @type {(assignment: string) => string} */
const targetOf = (assignment) => assignment.split("=")[0].trim();

/**
 * The command line's samplers, and then what the user has chosen, where its file has a known name.
 * @param {State} state
 * @param {Option[]} given
 * @returns {Option[]}
 */
function textureOptions(state, given) {
  const sampling = new RegExp(`, *(${[...FILTERS, ...WRAPS].join("|")})(?=,|$)`, "g");
  const params = paramsOf(state.passes);
  const samplers = params.filter(({ type }) => type === "texture");
  /** @type {(name: string) => string} */
  const bare = (name) => name.slice(name.lastIndexOf(":") + 1);
  let values = given
    .map(([name, value]) => (name === "set" ? value : ""))
    .filter((value) => samplers.some(({ name }) => bare(name) === bare(targetOf(value))));
  for (const { name, loading, texture, file } of chosenTextures(state)) {
    const own = values.filter((value) => [name, bare(name)].includes(targetOf(value))).at(-1);
    const source = file?.name ?? own?.slice(own.indexOf("=") + 1).replace(sampling, "");
    if (!source) continue;
    const isUsual = loading && samplingOf(texture) === samplingOf(loading);
    const tail = isUsual ? "" : `,${samplingOf(texture)}`;
    values = [...values.filter((value) => targetOf(value) !== name), `${name}=${source}${tail}`];
  }
  return values.map((value) => ["set", value]);
}

/**
 * @param {State} state
 * @param {Option[]} options
 */
function wordsOf(state, options) {
  const { given } = state.start;
  return [
    ...given.filter(([name]) => name !== "set"),
    ...options.map((one) => shorten(state, one)),
    ...textureOptions(state, given),
  ].map(([name, value]) => (value ? `--${name} ${quoteForShell(value)}` : `--${name}`));
}

/**
 * @param {State} state
 * @param {HTMLElement} box
 * @param {HTMLButtonElement} copy
 * @param {() => Option[]} options
 */
function offer(state, box, copy, options) {
  state.listen(() => {
    const words = state.description ? wordsOf(state, options()) : [];
    if (words.join(" ") === box.textContent) return;
    box.replaceChildren(...words.flatMap((word) => [" ", make("span", {}, word)]).slice(1));
  });
  // Text that follows a running clock cannot stay selected.
  box.addEventListener("pointerdown", () => state.isAnimated && setPlaying(state, false));
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(box.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      if (state.isAnimated) setPlaying(state, false);
      getSelection()?.selectAllChildren(box);
      copy.textContent = "Selected";
    }
    setTimeout(() => (copy.textContent = "Copy"), COPIED_MILLISECONDS);
  });
}

/** @param {State} state */
export function startCopy(state) {
  const { sheet, lacksFolders, server } = state.start;
  element("folders-note").hidden = !lacksFolders;
  state.listen(() => (element("command").hidden = !state.description));
  offer(state, element("options"), button("copy"), () => optionsOf(state));
  if (!server) return;
  const forTrace = () => [...sheet, ...traceOptions(state)];
  offer(state, element("trace-options"), button("copy-trace"), forTrace);
}
