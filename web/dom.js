// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const canvas = find("picture", HTMLCanvasElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Controls side by side. @param {...Node} parts */
export const pair = (...parts) => make("div", { className: "pair" }, ...parts);

/**
 * Leaves alone a box that is being typed in.
 * @param {HTMLInputElement} box
 * @param {string | number} value
 */
export function display(box, value) {
  if (document.activeElement !== box) box.value = String(value);
}

/**
 * Hands the user a file.
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
