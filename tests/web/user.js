// What a person does on a page, and waits to see there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { assertAlike, canvasPixels, eventually, page } from "./harness.js";

/** @import { Folder } from "./harness.js" */

export const [WIDTH, HEIGHT] = [96, 64];
export const SIZE = `--size=${WIDTH}x${HEIGHT}`;

/**
 * Exports a page and opens it.
 * @type {(folder: Folder, ...words: string[]) => Promise<void>}
 */
export async function open(folder, ...words) {
  folder.limn("export", ...words, SIZE, "-o", "page.html");
  await page.goto(folder.address("page.html"));
  await page.locator("#frame[style], #problem:not([hidden])").first().waitFor();
}

/**
 * Waits for the page to show what `limn render` draws.
 * @type {(folder: Folder, ...words: string[]) => Promise<void>}
 */
export async function awaitPicture(folder, ...words) {
  const expected = folder.render(SIZE, ...words);
  await eventually(async () => assertAlike(await canvasPixels(), expected, WIDTH));
}

/** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
export const awaitText = (selector, pattern) =>
  eventually(async () => assert.match(await page.locator(selector).innerText(), pattern));

/** The options that the page offers, by way of the clipboard. */
export async function copiedOptions(button = "#copy") {
  await page.locator(button).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** As a shell would split them. @param {string} line */
export const wordsOf = (line) =>
  execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" }).trim().split("\n");

/** @type {(x: number, y: number) => Promise<[number, number]>} */
export async function pointOn(x, y) {
  const box = await page.locator("canvas").boundingBox();
  return [Math.ceil(box.x + x), Math.ceil(box.y + y)]; // Firefox takes only whole pixels
}

/** @type {(from: [number, number], to: [number, number]) => Promise<void>} */
export async function drag(from, to) {
  await page.mouse.move(...(await pointOn(...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn(...to)));
  await page.mouse.up();
}
