// The viewer never shows something stale: of its server, its options, or a picked variable.
import assert from "node:assert/strict";
import { once } from "node:events";

import { assertAlike, canvasPixels, Folder, page, test } from "./harness.js";
import { awaitPicture, awaitText, drag, pointOn, SIZE } from "./user.js";

const flat = (color, head = "") => `${head}\nvoid main() { gl_FragColor = vec4(${color}, 1); }`;

/** Stops a server, and starts another on its port. */
async function restart(folder, server, ...words) {
  server.kill();
  await once(server, "exit");
  return folder.serve(...words, `--port=${new URL(server.address).port}`);
}

const setHidden = (hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("it follows a restart with another file or other options, hidden or not", async (t) => {
  const folder = new Folder(t, {
    "a.frag": flat("0.2, 0.4, 0.6"),
    "b.frag": flat("RED, texture2D(map, gl_FragCoord.xy / 9.).gb", "uniform sampler2D map;"),
  });
  folder.writeTexture("1.png");
  folder.writeTexture("2.png", 0.9);
  let server = await folder.view("a.frag", SIZE);
  for (const [isHidden, ...words] of [
    [false, "--define", "RED=.3", "--size", "40x30", "--set", "map=1.png"],
    [true, "--define", "RED=.8", "--size", "40x30", "--set", "map=2.png"],
  ]) {
    await setHidden(isHidden);
    server = await restart(folder, server, "b.frag", ...words);
    await awaitText("#options", new RegExp(`^${words.join(" ")}$`));
    await awaitText("header", /^b\.frag\s+Live/);
    assertAlike(await canvasPixels(), folder.render("b.frag", ...words), 40);
  }
});

test("a server that hangs is plainly disconnected at any width, until it answers", async (t) => {
  const name = `${"long-".repeat(20)}.frag`;
  const folder = new Folder(t, { [name]: flat("gain, 0, 0", "uniform float gain;") });
  const server = await folder.view(name, SIZE);
  await page.getByRole("spinbutton", { name: "gain" }).fill("0.5");
  await page.setViewportSize({ width: 280, height: 600 });
  t.after(() => page.setViewportSize({ width: 760, height: 600 }));
  server.kill("SIGSTOP");
  await awaitText("#status", /Disconnected/);
  await awaitText("#problem", /Disconnected/);
  assert.ok(await page.locator("#status").evaluate((node) =>
    node.scrollWidth <= node.clientWidth && node.getBoundingClientRect().right <= innerWidth));
  server.kill("SIGCONT");
  await awaitText("#status", /Live/);
  assert.ok(await page.locator("#problem").isHidden());
  await awaitPicture(folder, name, "--set=gain=0.5");
});

test("a --set that an edit has made useless is left out, and comes back", async (t) => {
  const folder = new Folder(t, { "a.frag": flat("vec3(r)", "uniform float r;") });
  await folder.view("a.frag", SIZE, "--set=r=0.5");
  for (const head of ["const float r = .2;", "uniform vec3 r = vec3(.9);", "#define r .7"]) {
    folder.write("a.frag", flat("vec3(r)", head));
    await awaitPicture(folder, "a.frag");
    await awaitText("#unset-note", /--set r=0\.5 is left out/);
    await page.locator("canvas").click();
    await awaitText("#probe", /Pixel/);
    await awaitText("#status", /Live/);
  }
  folder.write("a.frag", flat("vec3(r)", "uniform float r;"));
  await awaitPicture(folder, "a.frag", "--set=r=0.5");
  assert.ok(await page.locator("#unset-note").isHidden());
});

test("a picked variable keeps the view, and its assignment through edits", async (t) => {
  const lines = ["float sdf(vec2 p) {", "float d = p.x + 3.;", "d += p.y;", "d -= .4; return d; }"];
  const folder = new Folder(t, { "a.glsl": lines.join("\n") });
  await folder.view("a.glsl", SIZE);
  await drag([40, 40], [56, 48]);
  await page.locator("canvas").click();
  await page.getByTitle("Show d@3 as bands").click();
  const shown = ["a.glsl", "--style=bands", "--view=-1.5,-0.75,0.5,1.25"];
  await awaitPicture(folder, ...shown, "--field=d@3");
  for (const [edit, line] of [
    [() => lines.unshift("// A comment"), 4],
    [() => lines.splice(3, 1, "d *= 0.5;", "d += p.y;"), 5],
    [() => lines.splice(4, 1, "", "d += 2. * p.y; // steeper"), 6],
  ]) {
    edit();
    folder.write("a.glsl", lines.join("\n"));
    await awaitText("#options", new RegExp(`--field d@${line} `));
    await awaitPicture(folder, ...shown, `--field=d@${line}`);
  }
  folder.write("a.glsl", lines.filter((line) => !line.includes("steeper")).join("\n"));
  await awaitText("#field-note", /took away the assignment d@6/);
  await awaitPicture(folder, "a.glsl", shown[2]);

  const followed = await page.evaluate(async (cases) => {
    const { followField } = await import("limn/lines.js");
    const sources = (text) => [{ name: "a", text: "" }, { name: "x/b", text }];
    return cases.map(([old, now]) => followField("d@b:2#3", sources(old), sources(now)));
  }, [
    ["a;\nd = 1.;\nb;\nc;\ne;", "a;\nb;\nc;\ne;\n  d=1.;"],
    ["a;\nd = 1.;\nb;", "z;\n/*\nd = 1.;\n*/\nd = 2.;\ny;"],
    ["a;\nd = 1.;\nb;", "a;\nd = 2.;\nd = 3.;\nb;"],
  ]);
  assert.deepEqual(followed, ["d@b:5#3", "d@b:5#3", null]);
});

test("a value is picked in its own call, and in an include", async (t) => {
  const folder = new Folder(t, {
    "lib/ramp.glsl": "float ramp(float x) {\n  float half_ = x / 2.; return half_; }",
    "a.frag": `#include "lib/ramp.glsl"
      void main() { gl_FragColor.rg = vec2(ramp(gl_FragCoord.x - 40.), ramp(gl_FragCoord.y)); }`,
    "first.frag": "void main() { float d = (gl_FragCoord.x - 40.) / 2.; }",
  });
  await folder.view("a.frag", SIZE);
  await page.locator("canvas").click();
  await page.getByText("ramp()").first().click();
  await page.getByRole("button", { name: "half_" }).click();
  await awaitPicture(folder, "first.frag", "--field=d", "--style=bands");
  folder.write("lib/ramp.glsl", `\n${folder.read("lib/ramp.glsl")}`);
  await awaitText("#options", /--field 'half_@lib\/ramp\.glsl:3#1'/);
  await awaitPicture(folder, "first.frag", "--field=d", "--style=bands");
});

test("Fit leaves an endless field as it is, and says why", async (t) => {
  const folder = new Folder(t);
  const field = ["-e", "length(mod(p, .5) - .25) - .15"];
  await folder.view(...field, SIZE);
  const before = await canvasPixels();
  await page.getByRole("button", { name: "Fit" }).click();
  await awaitText("#problem", /Fit leaves the view as it is: the shape is endless/);
  assert.deepEqual(await canvasPixels(), before);
});

test("a chosen picture is told by its content", async (t) => {
  const text = flat("texture2D(map, gl_FragCoord.xy / 96.).rgb", "uniform sampler2D map;");
  const folder = new Folder(t, { "a.frag": text, "ramp.frag": flat("gl_FragCoord.xyy / 16.") });
  folder.limn("render", "ramp.frag", "--size=16x16", "-o", "photo.jpg");
  folder.write("photo.png", folder.read("photo.jpg"));
  const gif = "R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=";
  folder.write("dot.png", Buffer.from(gif, "base64"));
  await folder.view("a.frag", SIZE);
  await page.locator("[type=file]").setInputFiles(folder.path("photo.png"));
  await awaitPicture(folder, "a.frag", "--set=map=photo.jpg");
  await page.locator("canvas").click();
  await awaitText("#probe", /Pixel 48, 32\s+colour \(0\.5/);
  await page.locator("[type=file]").setInputFiles(folder.path("dot.png"));
  await awaitText("#problem", /dot\.png is not a PNG or a JPEG/);
});

test("a probe says where the browser drew another colour", async (t) => {
  const folder = new Folder(t, { "a.frag": flat("pow(gl_FragCoord.x / 48. - 1., 2.5), 0, 1") });
  await folder.view("a.frag", SIZE);
  await page.mouse.click(...(await pointOn(90, 9)));
  await awaitText("#probe", /Pixel 90, \d+/);
  assert.doesNotMatch(await page.locator("#probe").innerText(), /The browser drew/);
  const [red] = await canvasPixels();
  if (red <= 2) return t.skip("this browser's pow of a negative number is black too");
  await page.mouse.click(...(await pointOn(0, 9)));
  const drawn = `#${red.toString(16)}00ff`;
  await awaitText("#probe", new RegExp(`drew ${drawn} here.*give #0000ff`));
});
