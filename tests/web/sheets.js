// The viewer's outlines: what it saves, and the sheet that it shows to a maker.
import assert from "node:assert/strict";

import { canvasPixels, eventually, Folder, page, test } from "./harness.js";
import {
  awaitPicture,
  awaitText,
  copiedOptions,
  drag,
  HEIGHT,
  SIZE,
  WIDTH,
  wordsOf,
} from "./user.js";

/**
 * Whether an SVG covers the centre of each of the picture's pixels.
 * @param {Buffer} svg
 * @param {number[]} corner The picture's top left, in the field's coordinates.
 * @param {number} pixel
 */
const coverageOf = (svg, corner, pixel) =>
  page.evaluate(([text, [left, top], step, width, height]) => {
    const saved = new DOMParser().parseFromString(text, "image/svg+xml");
    const path = new Path2D(saved.querySelector("path").getAttribute("d"));
    const context = document.createElement("canvas").getContext("2d");
    context.scale(1 / step, 1 / step);
    context.translate(-left, top);
    return Array.from({ length: width * height }, (_, i) =>
      context.isPointInPath(path, (i % width) + 0.5, Math.floor(i / width) + 0.5, "evenodd"));
  }, [String(svg), corner, pixel, WIDTH, HEIGHT]);

test("Save SVG saves what is on screen, or the whole shape if that is chosen", async (t) => {
  const folder = new Folder(t, {
    "a.glsl": "float sdf(vec2 p) { return length(mod(p, .5) - .25) - .15; }",
  });
  await folder.view("a.glsl", SIZE);
  await drag([40, 40], [52, 44]);
  await page.keyboard.press("-");
  await awaitText("#options", /--view -1\.875,-1\.375,1\.125,1\.625/);
  const saved = folder.read(await folder.download("Save SVG"));
  const [covered, shown] = [await coverageOf(saved, [-2.625, 1.625], 3 / 64), await canvasPixels()];
  const wrong = covered.filter((isInside, i) => Math.abs(shown[4 * i] - 255 * isInside) > 160);
  assert.equal(wrong.length, 0);

  folder.write("a.glsl", "float sdf(vec2 p) { return length(p) - 2.; }");
  await page.getByLabel("Save").selectOption("the whole shape");
  const whole = folder.read(await folder.download("Save SVG"));
  assert.deepEqual(whole, folder.limn("trace", "a.glsl", "-o-"));
});

const TAG = `#include <limn/shapes.glsl>
  uniform float hole = 2., dot_ = 3.;
  float mark(vec2 p) { return length(p - vec2(50, 30)) - dot_; }
  float plate(vec2 p) {
    return max(sdBox(p - vec2(40, 30), vec2(30, 15)), hole - length(p - vec2(15, 30)));
  }`;

test("a sheet shows its size, parts and warnings as sliders move, and saves", async (t) => {
  const folder = new Folder(t, { "tag.glsl": TAG });
  const words = ["--unit=mm", "--scale=2", "--page=a4", "--layer=mark,mode=fill", "--layer=plate",
    "--offset=0.5", "--min-width=3mm", "--tolerance=0.05", "--no-arcs", "--set=dot_=8mm"];
  await folder.view("tag.glsl", SIZE, ...words);
  await awaitText("#sheet-measures",
    /Size\s+121 × 61 mm\s+Page\s+210 × 297 mm.*plate\s+cut: 1 part, 1 hole/s);
  assert.ok(await page.locator("#sheet-warnings").isHidden());
  assert.equal(await page.getByRole("spinbutton", { name: "dot_" }).inputValue(), "4");

  await page.getByRole("spinbutton", { name: "hole" }).fill("8mm");
  await awaitText("#sheet-warnings", /^layer 'plate': a bridge is only 2(\.0.?)?mm wide at 21,/);
  // The mark lies on the bridge, on a page that was fitted to the picture.
  const shapes = page.locator("#sheet-drawing :is(rect, .finding)");
  const [paper, mark] = await shapes.evaluateAll((all) =>
    all.map((shape) => {
      const { x, y, width, height } = shape.getBoundingClientRect();
      return { x, y, width, height };
    }));
  const scale = HEIGHT / (297 * 1.1);
  assert.ok(Math.abs(paper.height - 297 * scale) < 3);
  const offset = (axis, side) => mark[axis] + mark[side] / 2 - paper[axis] - paper[side] / 2;
  assert.ok(Math.abs(offset("x", "width") - (21 - 105) * scale) < 1);
  assert.ok(Math.abs(offset("y", "height") + (60 - 148.5) * scale) < 1);

  const copied = wordsOf(await copiedOptions("#copy-trace"));
  for (const [format, ...options] of [["svg", ...words, "--set=hole=4"], ["dxf", ...copied]]) {
    const expected = folder.limn("trace", "tag.glsl", ...options, "--format", format, "-o-");
    assert.equal(await folder.download(`Save ${format.toUpperCase()}`), `tag.${format}`);
    assert.deepEqual(folder.read(`tag.${format}`), expected);
  }

  await page.getByRole("spinbutton", { name: "dot_" }).fill("-1");
  await awaitText("#problem", /--layer mark.*empty/);
  await eventually(async () => assert.equal(await page.locator("#sheet-drawing path").count(), 0));
  folder.write("tag.glsl", TAG.replace("- dot_", "+ dot_").replace("30, 15", "30, 20"));
  await awaitText("#sheet-measures", /121 × 81 mm/);
  assert.ok(await page.locator("#problem").isHidden());
  await page.getByLabel("Draw the sheet").uncheck();
  await awaitPicture(folder, "tag.glsl", ...wordsOf(await copiedOptions()));
});
