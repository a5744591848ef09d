// The sheet that limn trace would write: its lines over the picture, its measures and its warnings.
import { element, input, make, select } from "limn/dom.js";
import { brief } from "limn/numbers.js";
import { traceOptions } from "limn/options.js";
import { report } from "limn/problem.js";
import { oneAtATime, run } from "limn/server.js";
import { fitView, shownBounds } from "limn/view.js";

/** @import { Bounds, Pair } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/**
 * @typedef {object} Work
 * @property {Bounds} bounds
 * @property {number} parts
 * @property {number} holes
 * @property {number} stroke_length
 * @property {{place: Pair}[]} findings
 */

/**
 * @typedef {Work & {name: string, mode: string, color: string}} Layer
 * @typedef {Work & {scale: number, unit: string | null, layers?: Layer[]}} Measures
 *   As `limn trace --json` gives them.
 */

/**
 * @typedef {object} Sheet src/cli/sheet_answer.c writes it.
 * @property {Measures} measures
 * @property {string[]} warnings
 * @property {Pair} page Zero if it has none.
 */

const MOST_MARKS = 200;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * In the sheet's units, with y down from the field's origin.
 * @param {Sheet} sheet
 * @param {string} svg As it would be saved.
 */
function elementsOf({ measures, page: [width, height] }, svg) {
  const saved = new DOMParser().parseFromString(svg, "image/svg+xml");
  const groups = measures.layers ? [...saved.querySelectorAll("g")] : [saved];
  const paths = groups.flatMap((group, index) =>
    [...group.querySelectorAll("path")].map((path) => {
      const [d, stroke] = [path.getAttribute("d"), path.getAttribute("stroke")];
      const color = stroke ?? path.getAttribute("fill") ?? "";
      // A tint tells a part that is cut out from its holes.
      const fill = !stroke || measures.layers?.[index].mode === "cut" ? color : "none";
      const transform = `translate(0 ${-height})`;
      return svgElement("path", { d: d ?? "", fill, stroke: color, transform });
    }),
  );
  const findings = (measures.layers ?? [measures]).flatMap((layer) => layer.findings);
  const marks = findings
    .slice(0, MOST_MARKS)
    .map(({ place: [x, y] }) => svgElement("path", { class: "finding", d: `M${x} ${-y}h0` }));
  return [svgElement("rect", { y: -height, width, height }), ...paths, ...marks];
}

/** @param {Sheet} sheet */
function rowsOf({ measures, page }) {
  const { bounds, unit, layers } = measures;
  const withUnit = (/** @type {number[]} */ ...sides) =>
    `${sides.map(brief).join(" × ")} ${unit ?? "units"}`;
  /** @type {(number: number, noun: string) => string} */
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  /** @param {Work} work */
  const partsOf = ({ parts, holes, stroke_length }) =>
    `${count(parts, "part")}, ${count(holes, "hole")}, ${withUnit(stroke_length)} long`;
  /** @type {(name: string, text: string, color?: string) => HTMLElement} */
  const row = (name, text, color) => {
    const dot = make("span", { className: "dot", hidden: !color });
    dot.style.backgroundColor = color ?? "";
    return make("div", { className: "row" }, make("span", {}, dot, name), make("span", {}, text));
  };
  return [
    row("Size", withUnit(bounds[2] - bounds[0], bounds[3] - bounds[1])),
    ...(page[0] ? [row("Page", withUnit(...page))] : []),
    ...(layers?.map((one) => row(one.name, `${one.mode}: ${partsOf(one)}`, one.color)) ?? [
      row("Outline", partsOf(measures)),
    ]),
  ];
}

export class SheetView {
  #state;
  #drawing = /** @type {Element} */ (document.getElementById("sheet-drawing"));
  /** The sheet's units in one of the field's. */
  #scale = 1;
  /** What was last asked for, and how many shaders and textures had come by then. */
  #asked = "";
  #edits = 0;
  #needsFit;
  #refresh = oneAtATime(() => this.#fetch());

  /** @param {State} state */
  constructor(state) {
    const { isSheet, view } = state.start;
    this.#state = state;
    this.#needsFit = isSheet && !view;
    // A part that is out of sight must not go missing from a cut, unless --view says so.
    state.tracesWhole = isSheet && !/\d/.test(view);
    select("extent").value = state.tracesWhole ? "whole" : "shown";
    input("shows-sheet").checked = state.showsSheet = isSheet;
    for (const control of [select("extent"), input("shows-sheet")]) {
      control.addEventListener("change", () => {
        state.tracesWhole = select("extent").value === "whole";
        state.showsSheet = input("shows-sheet").checked;
        state.announce("sheet");
      });
    }
    state.listen((change) => {
      if (change === "shader" || change === "values") this.#edits++;
      this.#update();
    });
  }

  get #isShown() {
    return this.#state.showsSheet && Boolean(this.#state.description?.hasField);
  }

  get #wanted() {
    return this.#isShown ? JSON.stringify([this.#edits, traceOptions(this.#state)]) : "";
  }

  #update() {
    const state = this.#state;
    element("sheet").hidden = !state.description?.hasField;
    element("sheet-facts").hidden = element("save-dxf").hidden = !this.#isShown;
    element("frame").classList.toggle("paper", this.#isShown);
    if (!this.#isShown) {
      state.sheetBounds = null;
      report("sheet", null);
    }
    const [x0, y0, x1, y1] = shownBounds(state).map((side) => side * this.#scale);
    this.#drawing.setAttribute("viewBox", [x0, -y1, x1 - x0, y1 - y0].join(" "));
    if (this.#wanted === this.#asked) return;
    this.#asked = this.#wanted;
    this.#drawing.ariaBusy = element("sheet-facts").ariaBusy = "true";
    this.#refresh();
  }

  async #fetch() {
    if (!this.#isShown) return;
    const [state, asked] = [this.#state, this.#asked];
    try {
      const response = await run("sheet", traceOptions(state), { state });
      const [json, svg] = (await response.text()).split("\0");
      this.#show(JSON.parse(json), svg);
    } catch (error) {
      state.sheetBounds = null;
      this.#drawing.replaceChildren();
      element("sheet-measures").replaceChildren();
      element("sheet-warnings").replaceChildren();
      if (this.#isShown) report("sheet", error);
    }
    if (asked === this.#asked) this.#drawing.ariaBusy = element("sheet-facts").ariaBusy = "false";
  }

  /**
   * @param {Sheet} sheet
   * @param {string} svg
   */
  #show(sheet, svg) {
    const [state, { measures, page, warnings }] = [this.#state, sheet];
    const [x0, y0, x1, y1] = measures.bounds;
    const { min, max } = Math;
    const all = page[0] ? [min(x0, 0), min(y0, 0), max(x1, page[0]), max(y1, page[1])] : null;
    report("sheet", null);
    this.#scale = measures.scale;
    const bounds = (all ?? measures.bounds).map((side) => side / measures.scale);
    state.sheetBounds = state.tracesWhole ? bounds : null;
    this.#drawing.replaceChildren(...elementsOf(sheet, svg));
    element("sheet-measures").replaceChildren(...rowsOf(sheet));
    element("sheet-warnings").replaceChildren(...warnings.map((text) => make("li", {}, text)));
    if (this.#needsFit && state.tracesWhole) state.homeView = fitView(state, bounds);
    this.#needsFit = false;
    this.#update();
  }
}
