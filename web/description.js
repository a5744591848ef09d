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
 * @property {boolean} isSet By the command line, or by the shader's file.
 * @property {number[]} words The 32 bits of each of its numbers.
 * @property {{low: number[], high: number[], step: number[]} | null} range By component, as the
 *   shader's file gives it. A step is 0 if it gives none.
 * @property {Sampling & {flips: boolean, isSrgb: boolean} | null} loading How a sampler takes a
 *   picture that comes with no options.
 * @property {number} pass Its place among the passes.
 * @property {number} texture A sampler's place among its pass's samplers.
 * @property {Pair} place The line and column of its declaration, with the includes in place.
 */

/** @typedef {[x0: number, y0: number, x1: number, y1: number]} Bounds */
/** @typedef {[x: number, y: number]} Pair */

/** @typedef {{filter: number, wrap: number}} Sampling A limn_filter and a limn_wrap. */

/**
 * @typedef {Sampling & {kind: "picture" | "buffer" | "keyboard", index: number}} Sampler
 *   The index is that of a picture, or of a buffer's pass.
 */

/**
 * @typedef {object} PictureData
 * @property {"png" | "jpeg" | "shorts" | "floats"} format
 * @property {number} width
 * @property {number} height
 * @property {boolean} isSrgb
 * @property {boolean} flips Whether the bottom row of a PNG or a JPEG goes at coordinate 0.
 * @property {string} data In base 64.
 */

/**
 * @typedef {object} Pass
 * @property {Param[]} params
 * @property {(Sampler | null)[]} samplers
 * @property {string} shader In GLSL ES 3.00.
 * @property {string} paths The floats that the shader reads from limn_paths, in base 64.
 * @property {number} lag How many frames before the one on view its buffer still matters, or -1.
 * @property {number} buffers How many it draws into in turn.
 */

/**
 * @typedef {object} Description
 * @property {string[]} names Of the passes, in their order.
 * @property {(Pass | null)[]} passes Null for one that the picture does not need.
 * @property {number} goal The pass on view.
 * @property {number} asked The pass that the user named. If it is another, limn added the goal.
 * @property {PictureData[]} pictures
 * @property {Bounds | null} view For a field that has coordinates of its own.
 * @property {boolean} hasField
 * @property {string[]} fields The names that --field takes.
 * @property {number} frameRate
 * @property {Source[]} sources Of the pass that was named, its own first. Only in the viewer.
 */

/** @typedef {{name: string | null, text: string}} Source */
/** @typedef {[spellings: string, size: number]} Unit With "|" between. In the field's units. */

/**
 * @typedef {object} Start The command line. An option that was not given is empty.
 * @property {string} name Of the shader's file.
 * @property {Pair} size
 * @property {boolean} isSizeFixed
 * @property {number} time
 * @property {string} field
 * @property {string} style
 * @property {string} view
 * @property {string} pass
 * @property {[name: string, value: string][]} given The options that name or define things.
 * @property {boolean} lacksFolders Whether an exported page has left some out of those.
 * @property {boolean} isSheet Whether it has an option that only limn trace takes.
 * @property {[name: string, value: string][]} sheet The options for limn trace. A flag's is empty.
 * @property {Unit[]} units Of the lengths that a uniform can take.
 * @property {string} server The Limn-Server header of the one that made the page.
 */

/**
 * @typedef {object} PageData
 * @property {Start} start
 * @property {Description | null} description Null in the page that `limn view` serves.
 */

/**
 * The uniforms of all the passes.
 * @param {(Pass | null)[]} passes
 */
export const paramsOf = (passes) => passes.flatMap((pass) => pass?.params ?? []);

/**
 * @param {Document} page
 * @returns {PageData}
 */
export function readData(page) {
  return JSON.parse(page.getElementById("data")?.textContent ?? "{}");
}
