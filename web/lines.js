// Following the line of a picked variable, such as d@42, through an edit of its file.

/** @import { Source } from "limn/description.js" */

const FIELD = /^(\w+)@(?:(.*):)?(\d+)(#\d+)?$/;
// Past so many pairs of changed lines, only the unchanged start and end of a file are matched.
const MOST_PAIRS = 2 ** 24;

/** @param {string} field */
export const hasLine = (field) => FIELD.test(field);

/**
 * Its lines, without comments or spaces.
 * @param {string} text
 */
function codeOf(text) {
  const comments = /\/\/.*|\/\*[^]*?\*\//g;
  const code = text.replace(comments, (comment) => comment.replace(/.+/g, ""));
  return code.split("\n").map((line) => line.replace(/\B\s+|\s+\B/g, ""));
}

/**
 * A longest common subsequence.
 * @param {string[]} old
 * @param {string[]} now
 * @returns {number[]} For each old line, the index of the same one now, or -1.
 */
function match(old, now) {
  const places = old.map(() => -1);
  let [i, k, oldEnd, nowEnd] = [0, 0, old.length, now.length];
  while (i < oldEnd && k < nowEnd && old[i] === now[k]) places[i++] = k++;
  while (i < oldEnd && k < nowEnd && old[oldEnd - 1] === now[nowEnd - 1]) {
    places[--oldEnd] = --nowEnd;
  }
  const [first, width] = [i, nowEnd - k + 1];
  if ((oldEnd - i) * width > MOST_PAIRS) return places;
  /** How many lines match from each pair on. */
  const counts = new Uint32Array((oldEnd - i + 1) * width);
  /** @type {(a: number, b: number) => number} */
  const at = (a, b) => (a - first) * width + b - first;
  // Blank lines are all alike, and would pull the code apart.
  /** @type {(a: number, b: number) => boolean} */
  const isSame = (a, b) => old[a] === now[b] && old[a] !== "";
  for (let a = oldEnd - 1; a >= first; a--) {
    for (let b = nowEnd - 1; b >= first; b--) {
      const skipping = Math.max(counts[at(a + 1, b)], counts[at(a, b + 1)]);
      counts[at(a, b)] = isSame(a, b) ? counts[at(a + 1, b + 1)] + 1 : skipping;
    }
  }
  while (i < oldEnd && k < nowEnd) {
    if (isSame(i, k)) places[i++] = k++;
    else if (counts[at(i + 1, k)] >= counts[at(i, k + 1)]) i++;
    else k++;
  }
  return places;
}

/**
 * A line that has no match was moved, if only one new line has its text. Or else it was edited, if
 * its stretch of changed lines assigns the variable as often as before.
 * @param {string[]} old
 * @param {string[]} now
 * @param {number} index
 * @param {string} name Of the variable.
 * @returns {number | undefined}
 */
function follow(old, now, index, name) {
  const places = match(old, now);
  if (places[index] >= 0) return places[index];
  const taken = new Set(places);
  const twins = [...now.keys()].filter((k) => now[k] === old[index] && !taken.has(k));
  if (twins.length === 1) return twins[0];

  let [before, after] = [index, index];
  while (places[before] === -1) before--;
  while (places[after] === -1) after++;
  const assigns = new RegExp(String.raw`(?<![\w.])${name}([-+*/]?=(?!=)|\+\+|--)`);
  /** @type {(lines: string[], low: number, high: number) => number[]} */
  const between = (lines, low, high) =>
    [...lines.keys()].filter(
      (i) => i > low && i < high && lines[i] && assigns.test(lines[i]) === assigns.test(old[index]),
    );
  const was = between(old, before, after);
  const is = between(now, places[before] ?? -1, places[after] ?? now.length);
  return was.length === is.length ? is[was.indexOf(index)] : undefined;
}

/**
 * @param {string} field
 * @param {Source[]} earlier The files in which its line is right.
 * @param {Source[]} present
 * @returns {string | null} Null if the line is gone, or cannot be told from others.
 */
export function followField(field, earlier, present) {
  const [, name, file, line, turn = ""] = field.match(FIELD) ?? [];
  const [old, now] = [earlier, present].map((sources) =>
    file ? sources.find((one) => `/${one.name}`.endsWith(`/${file}`)) : sources[0],
  );
  if (!old || old.text === now?.text) return field;
  const index = now && follow(codeOf(old.text), codeOf(now.text), Number(line) - 1, name);
  return index === undefined ? null : `${name}@${file ? `${file}:` : ""}${index + 1}${turn}`;
}
