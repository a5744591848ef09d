// The page of limn view, used as a person would use it.
import assert from "node:assert/strict";
import fs from "node:fs";

import { canvasPixels, eventually, Folder, isFirefox, page, test } from "./harness.js";
import {
  awaitPicture,
  awaitText,
  copiedOptions,
  HEIGHT,
  pointOn,
  SIZE,
  WIDTH,
  wordsOf,
} from "./user.js";

test("it follows edits, and keeps the picture through an error", async (t) => {
  const main = (blue) => `#include "parts/ink.glsl"
    void main() { gl_FragColor = vec4(gl_FragCoord.x / 96.0, INK, ${blue}, 1.0); }`;
  const folder = new Folder(t, { "a.frag": main("0.1") });
  const server = await folder.view("a.frag", SIZE);
  await awaitText("#problem", /a\.frag:1 .*parts\/ink\.glsl/);
  folder.write("parts/ink.glsl", "#define INK 0.2");
  await awaitPicture(folder, "a.frag");

  folder.write("a.frag", main("0.9"));
  await awaitPicture(folder, "a.frag");
  folder.write("parts/ink.glsl~", "#define INK 0.7");
  fs.renameSync(folder.path("parts/ink.glsl~"), folder.path("parts/ink.glsl"));
  await awaitPicture(folder, "a.frag");

  const good = await canvasPixels();
  folder.write("parts/ink.glsl", "\nfloat INK = oops; // <img src=x>");
  await awaitText("#problem", /parts\/ink\.glsl:2 .*oops.*float INK = oops; \/\/ <img src=x>/s);
  assert.deepEqual(await canvasPixels(), good);
  folder.write("parts/ink.glsl", "float INK = 0.4;");
  await awaitPicture(folder, "a.frag");
  assert.ok(await page.locator("#problem").isHidden());

  server.kill();
  await awaitText("#status", /Disconnected/);
});

test("it follows a file of functions as it becomes a field, and then a picture", async (t) => {
  const field = "float ramp(vec2 p) { return p.x - 0.3; }\n";
  const folder = new Folder(t, { "a.glsl": field });
  await folder.view("a.glsl", SIZE, "--style=mask");
  await page.getByLabel("Show").selectOption("ramp");
  await awaitPicture(folder, "a.glsl", "--field=ramp", "--style=bands");
  folder.write("a.glsl", `${field}float sdf(vec2 p) { return -ramp(p); }`);
  await page.getByLabel("Show").selectOption("the shader");
  await awaitPicture(folder, "a.glsl", "--style=mask");
  folder.write("a.glsl", "void main() { gl_FragColor = gl_FragCoord / 96.0; }");
  await awaitPicture(folder, "a.glsl");
});

test("its controls set uniforms, which it copies out as options", async (t) => {
  const text = `uniform float gain, u_time; uniform vec3 ink; uniform vec2 u_mouse;
    uniform sampler2D map;
    void main() {
      float ring = sin(0.2 * distance(gl_FragCoord.xy, u_mouse) + u_time);
      gl_FragColor.rgb = 0.5 * ink + gain * ring + 0.3 * texture2D(map, gl_FragCoord.xy / 50.0).rgb;
    }`;
  const folder = new Folder(t, { "a.frag": text });
  folder.writeTexture("it's.png");
  await folder.view("a.frag", SIZE, "--set=gain=0.25");
  await page.getByRole("slider", { name: "gain" }).press("ArrowRight");
  await awaitPicture(folder, "a.frag", "--set=gain=0.251");
  await page.getByRole("slider", { name: "gain" }).fill("0.4");
  await page.getByLabel("ink", { exact: true }).fill("#ff1499");
  await page.getByRole("slider", { name: "Time" }).fill("2.5");
  await page.locator("[type=file]").setInputFiles(folder.path("it's.png"));
  await page.mouse.move(...(await pointOn(20, 10)));
  await awaitText("#options", /\.png/);
  const line = await copiedOptions();
  assert.equal(
    line,
    "--size 96x64 --time 2.5 --set gain=0.4 --set 'ink=#ff1499' --set u_mouse=20,53 " +
      String.raw`--set 'map=it'\''s.png'`,
  );
  const options = wordsOf(line);
  await awaitPicture(folder, "a.frag", ...options);

  // What was chosen outlives an edit, and reaches the download.
  folder.write("a.frag", text.replace("0.2 *", "0.1 *"));
  await awaitPicture(folder, "a.frag", ...options);
  assert.equal(await folder.download("Save PNG"), "a.png");
  assert.deepEqual(folder.decode("a.png", WIDTH, HEIGHT), folder.render("a.frag", ...options));

  const time = () => page.getByRole("spinbutton", { name: "Time" }).inputValue().then(Number);
  await page.getByRole("button", { name: "Play" }).click();
  await eventually(async () => assert.ok((await time()) > 2.6));
  await page.getByRole("button", { name: "Pause" }).click();
  await awaitPicture(folder, "a.frag", ...options, `--time=${await time()}`);
});

test("it follows a texture's file and a drag, and repeats the command line", async (t) => {
  const text = `void mainImage(out vec4 color, vec2 at) {
    color = texture(iChannel0, (at - iMouse.xy) / SCALE) + iMouse.zwzw / 200.0; }`;
  const folder = new Folder(t, { "a.frag": text });
  folder.writeTexture("maps/a.png");
  await folder.view("a.frag", SIZE, "-DSCALE=40.0", "--set=iChannel0=maps/a.png,nearest");
  await page.getByLabel("iChannel0 wrap").selectOption("mirror");
  await page.mouse.move(...(await pointOn(10, 40)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn(30, 20)));
  await page.mouse.up();
  const line = await copiedOptions();
  assert.equal(
    line,
    "--define SCALE=40.0 --size 96x64 --set iMouse=30,43,-10,-23 " +
      "--set iChannel0=maps/a.png,nearest,mirror",
  );
  folder.writeTexture("maps/a.png", 0.9);
  await awaitPicture(folder, "a.frag", ...wordsOf(line));
});

test("a click probes a pixel, and a variable shows as bands and saves as SVG", async (t) => {
  const text = `float twice(float x) { float sum = x + x; return sum; }
    uniform vec2 u_mouse; void main() {
      float d = distance(gl_FragCoord.xy, vec2(-39.5, 30.5)) - 100.0;
      d = step(0.0, d) * twice(d / 80.0);
      gl_FragColor = vec4(d, u_mouse.x / 140.0, 1.0, 1.0);
    }`;
  const folder = new Folder(t, { "a.frag": text });
  await folder.view("a.frag", SIZE);
  await page.mouse.click(...(await pointOn(70, 33)));
  await awaitText("#probe", /Pixel 70, 33\s+colour \(0\.25, 0\.5, 1, 1\).*\b3\s+d\s+10\b/s);
  await page.getByText("twice()").click();
  await awaitText("#probe", /1\s+sum\s+0\.25/);
  await page.mouse.move(...(await pointOn(5, 5)));
  await awaitPicture(folder, "a.frag", "--set=u_mouse=70,30");
  await page.locator("canvas").press("Shift+ArrowRight");
  await awaitText("#probe", /Pixel 80, 33.*\b3\s+d\s+20\b/s);

  await page.getByTitle("Show d@3 as bands").click();
  await awaitPicture(folder, "a.frag", "--field=d@3", "--style=bands");
  assert.equal(await folder.download("Save SVG"), "a-d-3.svg");
  const traced = folder.limn("trace", "a.frag", SIZE, "--field=d@3", "-o", "-");
  assert.deepEqual(folder.read("a-d-3.svg"), traced);
  await page.getByTitle("Show sum@1 as bands").click();
  await awaitPicture(folder, "a.frag", "--field=sum@1", "--style=bands");
  await page.getByLabel("Show").selectOption("the shader");
  await awaitPicture(folder, "a.frag", "--set=u_mouse=70,30");
});

test("the keyboard reaches everything, and the colours follow the theme", async (t) => {
  const text = `uniform float radius; uniform float u_time;
    float sdf(vec2 p) { float d = length(p) - radius; return d - u_time; }`;
  await new Folder(t, { "a.glsl": text }).view("a.glsl", SIZE);
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await awaitText("#probe", /Pixel 48, 32/);
  const unvisited = await page.evaluateHandle(() => {
    const all = document.querySelectorAll("canvas, summary, :is(button, input, select):enabled");
    const left = new Set([...all].filter((control) => control.checkVisibility()));
    addEventListener("focusin", ({ target }) => left.delete(target));
    return left;
  });
  const count = await unvisited.evaluate((left) => left.size);
  assert.ok(count > 15);
  await page.getByRole("button", { name: "Save PNG" }).focus();
  // Firefox also stops at each of the panel's two parts, if it scrolls.
  for (let i = 1; i < count + 2 && (await unvisited.evaluate((left) => left.size)); i++) {
    await page.keyboard.press("Tab");
  }
  assert.deepEqual(await unvisited.evaluate((left) => [...left].map(({ id }) => id)), []);

  // Firefox cannot be told to change its theme.
  for (const colorScheme of isFirefox ? ["light"] : ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const [ink, paper] = await page.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.body);
      return [color, backgroundColor].map((rgb) => Number(rgb.match(/\d+/)));
    });
    assert.ok((colorScheme === "dark" ? ink - paper : paper - ink) > 150);
  }
});

test("a field pans and zooms, by mouse and by key, in a narrow window", async (t) => {
  const folder = new Folder(t);
  const field = ["-e", "sdHeart(p)"];
  await page.setViewportSize({ width: 340, height: 600 });
  await folder.view(...field, SIZE);
  await page.mouse.move(...(await pointOn(40, 40)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn(56, 48)));
  await page.mouse.up();
  await awaitPicture(folder, ...field, "--view=-1.5,-0.75,0.5,1.25");
  await page.keyboard.press("0");
  await page.mouse.wheel(0, 400);
  await awaitPicture(folder, ...field, "--view=-2.25,-1.5,1.75,2.5");
  await page.keyboard.press("0");
  await page.keyboard.press("-");
  await awaitPicture(folder, ...field, "--view=-1.5,-1.5,1.5,1.5");
  await page.getByRole("button", { name: "Fit" }).click();
  await awaitPicture(folder, ...field, "--view=fit");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
});

test("the viewer follows a drawing that the shader names", async (t) => {
  const drawing = (radius) => `<svg xmlns="http://www.w3.org/2000/svg" width="96mm" height="64mm"
    viewBox="0 0 96 64"><circle id="dot" cx="40" cy="30" r="${radius}"/></svg>`;
  const folder = new Folder(t, { "a.frag": `#define FOLDER "art/"
    void mainImage(out vec4 o, vec2 p) { o += 0.5 + sdFile(p, FOLDER "a.svg#dot") / 50.0; }` });
  await folder.view("a.frag", SIZE);
  await awaitText("#problem", /cannot find 'art\/a\.svg#dot'/);
  for (const radius of [10, 25]) {
    folder.write("art/a.svg", drawing(radius));
    await awaitPicture(folder, "a.frag");
  }
});
