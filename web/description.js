// What limn tells the page about a shader. src/export/description.c writes it.

/**
 * @typedef {object} Param A uniform, or one member of a struct.
 * @property {string} name
 * @property {string} uniform Its name in the shader.
 * @property {"float" | "int" | "uint" | "bool" | "texture"} type
 * @property {[quantity: string, texture: number][]} defaults For each word: what fills it, by the
 *   names in src/render/quantity.h. Empty for a uniform that is the user's to set.
 * @property {number} rows
 * @property {number} columns
 * @property {number} length Of an array, or 0.
 * @property {boolean} isRead
 * @property {boolean} isSet By the command line.
 * @property {number} slot Its first word.
 * @property {number} count Of its words.
 * @property {number} texture A sampler's place among the textures.
 */

/** @typedef {[x0: number, y0: number, x1: number, y1: number]} Bounds */
/** @typedef {[x: number, y: number]} Pair */

/**
 * @typedef {object} Description
 * @property {Bounds | null} view For a field that has coordinates of its own.
 * @property {boolean} hasField
 * @property {string[]} fields The names that --field takes.
 * @property {Param[]} params
 * @property {number[]} words The 32 bits of every uniform number, after the picture's size.
 * @property {({png: string, filter: number, wrap: number} | null)[]} textures In base 64.
 * @property {string} shader In GLSL ES 3.00.
 * @property {string} paths The floats that the shader reads from limn_paths, in base 64.
 * @property {number} frameRate
 */

/**
 * @typedef {object} Start The command line. An option that was not given is empty.
 * @property {string} name Of the shader's file.
 * @property {Pair} size
 * @property {number} time
 * @property {string} field
 * @property {string} style
 * @property {string} view
 * @property {[name: string, value: string][]} given The options that can be repeated. An exported
 *   page has none that could hold a path.
 */

/**
 * @typedef {object} PageData
 * @property {Start} start
 * @property {Description | null} description Null in the page that `limn view` serves.
 */

/**
 * @param {Document} page
 * @returns {PageData}
 */
export function readData(page) {
  return JSON.parse(page.getElementById("data")?.textContent ?? "{}");
}
