// The page of examples/canvas draws its scene, and follows the pointer. For scripts/check-wasm.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { eventually, page, test } from "./harness.js";

const BACKGROUND = [0x1b, 0x24, 0x37, 255];

/** @type {(x: number, y: number) => Promise<number[]>} */
const pixel = (x, y) =>
  page.evaluate(
    (at) => [...document.querySelector("canvas").getContext("2d").getImageData(...at, 1, 1).data],
    [x, y],
  );

test("a C program draws into the canvas", async () => {
  await page.goto(pathToFileURL(process.env.LIMN_CANVAS_PAGE).href);
  await eventually(async () => assert.deepEqual(await pixel(560, 80), BACKGROUND));
  // Within the star, 180.5 pixels along a gradient of 400 from #ffc145 to #ff5d73.
  const mix = (from, to) => Math.round(from + ((to - from) * 180.5) / 400);
  assert.deepEqual(await pixel(300, 200), [255, mix(0xc1, 0x5d), mix(0x45, 0x73), 255]);

  await page.locator("canvas").hover({ position: { x: 560, y: 80 } });
  await eventually(async () => assert.deepEqual(await pixel(560, 80), [0xff, 0x5d, 0x73, 255]));
  assert.deepEqual(await pixel(460, 200), BACKGROUND);
});

test("the star turns", async () => {
  const picture = () => page.evaluate(() => document.querySelector("canvas").toDataURL());
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await eventually(async () => assert.deepEqual(await pixel(560, 80), BACKGROUND));
  const first = await picture();
  await eventually(async () => assert.ok((await picture()) !== first));
});
