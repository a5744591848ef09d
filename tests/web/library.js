// Every example in the comments of glsl/limn, as one shader with a tile for each.
import fs from "node:fs";
import path from "node:path";

import { SOURCE } from "./harness.js";

export const TILE = 32;
export const COLUMNS = 12;

/** @typedef {{given: string, expression: string}} Example */

/** @returns {Example[]} */
export function readExamples() {
  const files = ["glsl/limn", "glsl/limn/shapes"].flatMap((folder) =>
    fs.readdirSync(path.join(SOURCE, folder)).map((name) => path.join(SOURCE, folder, name)),
  );
  const texts = files.filter((file) => file.endsWith(".glsl")).map((file) => fs.readFileSync(file));
  const comments = /^(?:\/\/ Given: (.*\n(?:\/\/.*\n)*?))?\/\/ Example: (.*\n(?:\/\/.*\n)*)/gm;
  const plain = (text = "") => text.replace(/^\/\//gm, "").trim();
  return [...texts.join("").matchAll(comments)].map(([, given, expression]) => ({
    given: plain(given),
    expression: plain(expression),
  }));
}

/**
 * A distance shows in red at large, and in green and blue so finely that 0.002 is one level.
 * @param {Example[]} examples
 * @param {string} head The #version line, and what makes OUT the colour.
 */
export function sheetOf(examples, head) {
  const tiles = examples.map((one, i) => `if (tile == ${i}) OUT = shown(${one.expression});`);
  return `${head}
    precision highp float;
    #include <limn/shapes.glsl>
    #include <limn/parts.glsl>
    #include <limn/paint.glsl>
    const float pixel = 2.2 / ${TILE}.0;
    vec4 shown(float d) {
      return vec4(0.5 + 0.3 * d, abs(fract(d + vec2(0, 0.25)) * 2.0 - 1.0), 1);
    }
    vec4 shown(vec3 color) { return vec4(color, 1); }
    vec4 shown(vec4 color) { return color; }
    ${examples.map(({ given }) => given).join("\n")}
    void main() {
      vec2 cell = floor(gl_FragCoord.xy / ${TILE}.0);
      // Off centre, so that no pixel lies on an axis of symmetry.
      vec2 p = (gl_FragCoord.xy - ${TILE}.0 * (cell + vec2(0.503, 0.491))) * pixel;
      int tile = int(cell.x + ${COLUMNS}.0 * cell.y);
      ${tiles.join("\n")}
    }`;
}
