// Reading a uniform's value as --set does. src/cli/uniform_value.c has the same rules, and
// tests/web/controls.js holds the two together.

/** @import { Param, Unit } from "limn/description.js" */

const MAX_DEPTH = 8;
const DIGITS = String.raw`0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const NUMBER = new RegExp(String.raw`(\+|[-−–]\s*)?(${DIGITS})(?:(?:lf|f|u)(?![a-z]))?`, "iy");
const TYPE = /(float|double|int|uint|bool|[iubd]?vec|d?mat)(\d?)(?:x(\d))?[\dx[\] ]*/iy;
/** @type {Record<string, RegExp>} */
const CLOSERS = { "(": /\)/y, "[": /]/y, "{": /}/y };

/**
 * Does what GLSL's constructor does: one number fills a vector, or the diagonal of a matrix.
 * @param {string[]} type As TYPE matches it.
 * @param {number[]} numbers
 */
function construct([, name, first, second], numbers) {
  if (/^(u?int|[iu]vec)$/i.test(name)) numbers = numbers.map(Math.trunc);
  if (/^b/i.test(name)) numbers = numbers.map((number) => Number(number !== 0));
  if (numbers.length > 1 || !/vec|mat/i.test(name) || !/[2-4]/.test(first)) return numbers;
  if (/vec/i.test(name)) return Array(Number(first)).fill(numbers[0]);
  const [columns, rows] = [Number(first), Number(second ?? first)];
  const isDiagonal = (/** @type {number} */ i) => Math.floor(i / rows) === i % rows;
  return Array.from({ length: columns * rows }, (_, i) => (isDiagonal(i) ? numbers[0] : 0));
}

/** A mistake gives NaN, which no uniform takes. */
class Reader {
  #rest;
  #rows;
  #units;

  /**
   * @param {string} text
   * @param {number} rows
   * @param {Unit[]} units
   */
  constructor(text, rows, units) {
    this.#rest = text.trim();
    this.#rows = rows;
    this.#units = units;
  }

  whole() {
    const numbers = this.#list(0);
    this.#take(/;/y);
    return this.#rest ? [NaN] : numbers;
  }

  /** @param {RegExp} pattern Sticky. */
  #take(pattern) {
    pattern.lastIndex = 0;
    const match = pattern.exec(this.#rest);
    if (match) this.#rest = this.#rest.slice(match[0].length).trimStart();
    return match;
  }

  /**
   * @param {number} depth
   * @returns {number[]}
   */
  #list(depth) {
    const items = [this.#item(depth)];
    while (this.#take(/,/y)) items.push(this.#item(depth));
    return items.flat();
  }

  /** @param {number} depth */
  #item(depth) {
    const color = this.#take(/#\s*([\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})/iy);
    if (color) return this.#channels(color[1]);
    if (this.#take(/true|yes|on/iy)) return [1];
    if (this.#take(/false|no|off/iy)) return [0];
    const [type, opener] = [this.#take(TYPE), this.#take(/[([{]/y)];
    if (!opener) return [type ? NaN : this.#length()];
    const numbers = depth < MAX_DEPTH ? this.#list(depth + 1) : [NaN];
    if (!this.#take(CLOSERS[opener[0]]) || numbers.some(Number.isNaN)) return [NaN];
    return type ? construct(type, numbers) : numbers;
  }

  /** @param {string} digits */
  #channels(digits) {
    const pairs = (digits.length > 4 ? digits : digits.replace(/./g, "$&$&")).match(/../g) ?? [];
    const channels = pairs.map((pair) => parseInt(pair, 16) / 255);
    return channels.length === 3 && this.#rows === 4 ? [...channels, 1] : channels;
  }

  #number() {
    const [, sign = "+", digits] = this.#take(NUMBER) ?? [];
    return (sign === "+" ? 1 : -1) * Number(digits);
  }

  /** A number, or a length such as 3mm or 1 3/8in. */
  #length() {
    const first = this.#number();
    const isMixed = Number.isInteger(first) && first >= 0 && /^\d/.test(this.#rest);
    const above = isMixed ? this.#number() : first;
    const isFraction = this.#take(/\//y) !== null;
    const below = isFraction ? this.#number() : 1;
    const size = this.#unit();
    if (size === null) return isMixed || isFraction ? NaN : first;
    if (below < 1 || (isMixed && !isFraction)) return NaN;
    return ((isMixed ? first : 0) + above / below) * size;
  }

  #unit() {
    const [found] = this.#units
      .flatMap(([words, size]) => words.split("|").map((word) => ({ word, size })))
      .filter(({ word }) => this.#rest.toLowerCase().startsWith(word))
      .sort((a, b) => b.word.length - a.word.length);
    if (!found) return null;
    this.#rest = this.#rest.slice(found.word.length).trimStart();
    return found.size;
  }
}

/**
 * @param {Param} param
 * @param {number} value
 */
function isValid({ type }, value) {
  if (type === "float") return Number.isFinite(Math.fround(value));
  if (type === "bool") return value === 0 || value === 1;
  return value === (type === "int" ? value | 0 : value >>> 0);
}

/**
 * @param {string} text
 * @param {Param} param
 * @param {Unit[]} units
 * @returns {number[] | null} Any number of them, or null unless all suit the uniform's type.
 */
export function readValue(text, param, units) {
  const numbers = new Reader(text, param.rows, units).whole();
  return numbers.every((number) => isValid(param, number)) ? numbers : null;
}
