// The controls of uniforms, which an exported page and the viewer share.
import assert from "node:assert/strict";

import { Folder, isFirefox, newPage, page, test } from "./harness.js";
import { awaitPicture, awaitText, open, SIZE } from "./user.js";

const shader = (head, color) => `${head}\nvoid main() { gl_FragColor = vec4(${color}); }`;
const box = (name) => page.getByRole("spinbutton", { name, exact: true });
const hasFocus = (locator) => locator.evaluate((node) => node === document.activeElement);

test("uniforms keep the order of their declarations, includes too", async (t) => {
  const head = `uniform float zeta, alpha;\n#include "b.glsl"\n#iUniform float late = 1.
    uniform struct { float y, x; } both;`;
  const folder = new Folder(t, {
    "a.frag": shader(head, "both.x + late + inner + alpha + both.y + zeta"),
    "b.glsl": "\n\n\n\n\nuniform float inner;",
  });
  await open(folder, "a.frag");
  assert.deepEqual(await page.locator("#controls .row > span").allTextContents(),
    ["zeta", "alpha", "inner", "late", "both.y", "both.x"]);
});

test("a comment beside a uniform gives its slider a range and a step", async (t) => {
  const rows = [
    ["// [0, 4]", "0 4 any"],
    ["// the gap, in mm [-1:0.5:3]", "-1 3 0.5"],
    ["//! slider[0, 2, 5]", "0 5 any"],
    ["// hint_range(0.0, 8.0, 0.25)", "0 8 0.25"],
    ['/* {"min": -2, "max": 2, "step": 0.1} */', "-2 2 0.1"],
    ["// min=0 max=1e2 step=5", "0 100 5"],
    ["// @range 0..3", "0 3 any"],
    ["// in { 0.0, 6.0 } step 2", "0 6 2"],
    ["// -1 - 7", "-1 7 any"],
    ["// 1 to 9, step 0.5", "0 9 0.5"], // it reaches down to its value of 0
    ["// see figure (3, 4), minus 2", "0 1 0.001"],
    ["// [5, 2]", "0 1 0.001"],
  ];
  const head = rows.map(([comment], i) => `uniform float u${i}; ${comment}`).join("\n");
  const sum = rows.map((_, i) => `u${i}`).join("+");
  await open(new Folder(t, { "a.frag": shader(head, sum) }), "a.frag");
  const found = await page.locator("#controls [type=range]").evaluateAll((sliders) =>
    sliders.map(({ min, max, step }) => `${min} ${max} ${Number(step) || step}`));
  assert.deepEqual(found, rows.map(([, range]) => range));
});

test("a colour is told by whole words, shows its numbers, and may pass 1", async (t) => {
  const text = shader("uniform vec3 linkPos, glowColor;", "linkPos + glowColor / 5., 1");
  const folder = new Folder(t, { "a.frag": text });
  await open(folder, "a.frag", "--set=glowColor=4,2,0");
  assert.equal(await page.getByRole("slider", { name: "linkPos" }).count(), 3);
  assert.equal(await page.locator("[type=color]").count(), 1);
  assert.equal(await box("glowColor.x").inputValue(), "4");
  await box("glowColor.z").fill("1");
  await awaitPicture(folder, "a.frag", "--set=glowColor=4,2,1");
  await page.getByLabel("glowColor", { exact: true }).fill("#3300ff");
  await awaitPicture(folder, "a.frag", "--set=glowColor=0.8,0,4");
});

test("a box takes what --set takes, and refuses what it refuses", async (t) => {
  const head = "uniform float f; uniform int n; uniform vec4 v; uniform mat2 m; uniform bool b[2];";
  const sum = "f + float(n) + v + m[0].x + float(b[1])";
  const folder = new Folder(t, { "a.frag": shader(head, sum) });
  const values = {
    f: ["-.5f", "1e-2;", "− 3", "0x10", "true", "3mm", '1 3/8"', "2 feet", "1/2", "1,5", "2*3",
      "3px", "float(2)", "(1", "1e39", "1 2"],
    n: ["7u", "int(2.9)", "2.5", "off", "3000000000"],
    "v.x": ["#f80", "#11223344", "vec4(.5)", "vec4(vec2(1), 2, 3.)", "[1, 2, 3, 4]", "ivec4(1.5)",
      "#12345", "vec3(1)", "1,2,3,4,"],
    m: ["mat2(2)", "{{1, 2}, {3, 4}}", "mat2x2(1, 2, 3, 4)", "1, 2, 3"],
    b: ["bool[2](yes, 0)", "bvec2(3)", "1, 2"],
  };
  await open(folder, "a.frag", "--unit=cm");
  const rows = Object.entries(values).flatMap(([label, texts]) => texts.map((one) => [label, one]));
  const typed = await page.evaluate((all) => all.map(([label, value]) => {
    document.getElementById("reset").click();
    const field = document.querySelector(`[type=text][aria-label="${label}"]`);
    Object.assign(field, { value }).dispatchEvent(new Event("input"));
    return document.getElementById("options").textContent.match(/--set '?(\w=[^ ']+)/)?.[1];
  }), rows);

  /** The words that limn makes of an assignment, or null. */
  function wordsFor(assignment) {
    try {
      const html = folder.limn("export", "a.frag", "--unit=cm", SIZE, `--set=${assignment}`,
        "--format=html", "-o-");
      return String(html).match(/"isSet":true,"words":(\[.*?\])/)[1];
    } catch (error) {
      assert.equal(error.status, 2);
      return null;
    }
  }
  rows.forEach(([label, value], i) =>
    assert.equal(typed[i] ? wordsFor(typed[i]) : null, wordsFor(`${label[0]}=${value}`), value));

  await box("n").fill("4");
  await box("n").press("ArrowUp");
  await awaitText("#options", /n=5/);
});

test("Reset and Clear keep the focus", async (t) => {
  const folder = new Folder(t, { "a.frag": shader("uniform float gain;", "gain") });
  await folder.view("a.frag", SIZE);
  await box("gain").fill("0.5");
  await page.locator("canvas").click();
  await awaitText("#probe", /Pixel/);
  for (const name of ["Reset uniforms", "Clear"]) {
    const button = page.getByRole("button", { name });
    await button.press("Enter");
    assert.ok(await button.isDisabled());
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok(await hasFocus(button));
  }
  assert.equal(await box("gain").inputValue(), "0");
});

test("on a phone the picture stays in sight, with whole names and large targets", async (t) => {
  const names = ["outerGlowFalloffDistance", "thirteenChars", ..."abcdefghijkl"];
  const head = `uniform float ${names}; uniform vec3 ink; uniform bool isOn;
    float sdf(vec2 p) { return length(p) - ink.x - float(isOn) - iTime - ${names.join("-")}; }`;
  const folder = new Folder(t, { "a.glsl": head });
  const phone = await newPage({ viewport: { width: 360, height: 640 }, hasTouch: !isFirefox });
  t.after(() => phone.close());
  await phone.goto((await folder.serve("a.glsl")).address);
  await phone.getByRole("slider", { name: "l", exact: true }).click();
  const isInSight = (selector) =>
    phone.locator(selector).evaluate((node) => {
      const { top, bottom, left, height } = node.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight && height > 0 &&
        document.elementFromPoint(left + 5, bottom - 5) === node;
    });
  assert.ok((await isInSight("canvas")) && (await isInSight("[type=range][aria-label=l]")));

  const broken = await phone.locator("#controls .row > span").evaluateAll((spans) =>
    spans.filter((span) => span.scrollWidth > span.clientWidth || span.clientHeight > 20)
      .map(({ textContent }) => textContent));
  assert.deepEqual(broken, []);
  const least = isFirefox ? 24 : 44; // which cannot be told that it has a touch screen
  const small = await phone.locator("button, select, input").evaluateAll((controls, side) =>
    controls.filter((control) => {
      const { width, height } = (control.closest(".check") ?? control).getBoundingClientRect();
      return control.checkVisibility() && Math.min(width, height) < side;
    }).map(({ id, ariaLabel }) => id || ariaLabel), least);
  assert.deepEqual(small, []);
});
