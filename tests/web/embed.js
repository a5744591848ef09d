// An exported page as a reader meets it: inside a blog post, on a fine screen, under a finger.
import assert from "node:assert/strict";

import {
  assertAlike,
  canvasPixels,
  eventually,
  Folder,
  isFirefox,
  newPage,
  page,
  test,
} from "./harness.js";
import { awaitPicture, awaitText, copiedOptions, open, pointOn, wordsOf } from "./user.js";

const DISC = "uniform float radius = 0.5; float sdf(vec2 p) { return length(p) - radius; }";
const CLOCK = "void mainImage(out vec4 o, vec2 p) { o += fract(iTime + p.x / 96.); }";

const phone = await newPage({ deviceScaleFactor: 2, hasTouch: !isFirefox });

/**
 * Pastes the snippet that limn prints into a long post, and returns its frame.
 * @param {typeof page} reader
 * @param {Folder} folder
 * @param {number[]} sides Of the frame.
 * @param {...string} words
 */
async function embed(reader, folder, [width, height], ...words) {
  const snippet = folder.limn("export", ...words, "-o", "a #1's.html");
  const style = `iframe { width: ${width}px !important; height: ${height}px;
    max-width: none !important }`;
  folder.write("post.html", `<!doctype html><style>${style} body { margin: 0; height: 5000px }
    </style>${snippet}`);
  await reader.goto(folder.address("post.html"));
  assert.equal(await reader.locator("iframe").getAttribute("sandbox"), "allow-scripts");
  const frame = await (await reader.locator("iframe").elementHandle()).contentFrame();
  await frame.locator("#frame[style]").waitFor();
  return frame;
}

const boxOf = (frame, selector) =>
  frame.locator(selector).evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x, y, width, height];
  });

/** Waits for a frame of 200x100 at twice the ratio to show this. */
async function awaitFine(frame, folder, ...words) {
  const expected = folder.render("--size=400x200", ...words);
  await eventually(async () => assertAlike(await canvasPixels(frame), expected, 400));
}

test("a frame of any size holds the picture alone, at the screen's own pixels", async (t) => {
  const folder = new Folder(t, { "a.glsl": DISC });
  const frame = await embed(phone, folder, [300, 150], "a.glsl");
  for (const [width, height] of [[640, 360], [350, 197], [300, 150], [200, 100]]) {
    await phone.locator("iframe").evaluate((node, style) => (node.style.cssText += style),
      `width: ${width}px !important; height: ${height}px`);
    await eventually(async () => {
      const sides = await frame.evaluate(() => {
        const [canvas, root] = [document.querySelector("canvas"), document.documentElement];
        return [canvas.width, canvas.height, root.scrollWidth, root.scrollHeight];
      });
      assert.deepEqual(sides, [2 * width, 2 * height, width, height]);
    });
    assert.deepEqual(await boxOf(frame, "canvas"), [0, 0, width, height]);
    assert.equal((await frame.locator("body").innerText()).trim(), "");
  }
  await awaitFine(frame, folder, "a.glsl");

  await frame.getByRole("button", { name: "Controls" }).click();
  await frame.getByRole("slider", { name: "radius" }).fill("0.8");
  await awaitFine(frame, folder, "a.glsl", "--set=radius=0.8");
  const [[left, , width], [panel]] = [await boxOf(frame, "canvas"), await boxOf(frame, "aside")];
  assert.ok(left >= 0 && left + width <= panel, "the panel hides part of the picture");
  assert.doesNotMatch(await frame.locator("body").innerText(), /a\.glsl|--|Size/);
});

test("a fixed size keeps its pixels and its shape, until it is set free", async (t) => {
  const folder = new Folder(t, { "a.glsl": DISC });
  const frame = await embed(phone, folder, [300, 100], "a.glsl", "--size=96x64");
  assert.deepEqual(await boxOf(frame, "canvas"), [75, 0, 150, 100]);
  assertAlike(await canvasPixels(frame), folder.render("a.glsl", "--size=96x64"), 96);

  await phone.goto(folder.address("a #1's.html"));
  await phone.getByLabel("The screen's own pixels").check();
  assertAlike(await canvasPixels(phone), folder.render("a.glsl", "--size=192x128"), 192);
  assert.match(await phone.locator("#options").textContent(), /--size 192x128/);
});

test("a pinch zooms a field, and a swipe scrolls the post", async (t) => {
  if (isFirefox) return t.skip("only Chromium can be sent touches");
  const folder = new Folder(t, { "a.glsl": DISC });
  const frame = await embed(phone, folder, [200, 100], "a.glsl");
  const session = await phone.context().newCDPSession(phone);
  async function touch(...steps) {
    for (const [i, points] of [...steps, []].entries()) {
      const type = i === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }
  // The fingers end twice as far apart, and a quarter of the height further up.
  await touch([[80, 50], [120, 50]], [[80, 30], [120, 30]], [[60, 25], [140, 25]]);
  const zoomed = ["a.glsl", "--view=-0.5,-0.75,0.5,0.25"];
  await awaitFine(frame, folder, ...zoomed);
  assert.deepEqual(await phone.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);

  await touch([[60, 90]], [[60, 65]], [[60, 40]], [[60, 15]]);
  await eventually(async () => assert.ok((await phone.evaluate(() => scrollY)) > 0));
  await awaitFine(frame, folder, ...zoomed);
});

test("a wheel scrolls the post, and zooms only with Ctrl", async (t) => {
  const folder = new Folder(t, { "a.glsl": DISC });
  const frame = await embed(phone, folder, [200, 100], "a.glsl");
  await phone.mouse.move(100, 50);
  await phone.keyboard.down("Control");
  await phone.mouse.wheel(0, -120);
  await phone.keyboard.up("Control");
  const zoomed = ["a.glsl", "--view=-0.7071,-0.7071,0.7071,0.7071"];
  await awaitFine(frame, folder, ...zoomed);
  await phone.mouse.wheel(0, 30);
  await eventually(async () => assert.ok((await phone.evaluate(() => scrollY)) > 0));
  await awaitFine(frame, folder, ...zoomed);
});

test("it rests when still, out of sight, or asked for less motion", async (t) => {
  const frame = await embed(page, new Folder(t, { "a.frag": CLOCK }), [300, 150], "a.frag");
  await frame.evaluate(() => {
    const request = (globalThis.plainRequest = requestAnimationFrame.bind(globalThis));
    globalThis.requests = 0;
    globalThis.requestAnimationFrame = (callback) => (globalThis.requests++, request(callback));
  });
  /** How often the page asks to draw while the post draws five frames. */
  async function requests() {
    const before = await frame.evaluate("requests");
    for (let i = 0; i < 5; i++) await page.evaluate(() => new Promise(requestAnimationFrame));
    return (await frame.evaluate("requests")) - before;
  }
  const awaitRest = () => eventually(async () => assert.equal(await requests(), 0));
  const awaitMotion = () => eventually(async () => assert.ok(await requests()));
  assert.equal(await requests(), 0);
  await frame.getByRole("button", { name: "Controls" }).click();
  await frame.getByRole("button", { name: "Play" }).click();
  await awaitMotion();
  // Browsers slow such a frame down by themselves, so its own request must be seen to be withdrawn.
  await frame.evaluate(() => {
    globalThis.cancels = 0;
    const cancel = cancelAnimationFrame;
    globalThis.cancelAnimationFrame = (id) => (id && globalThis.cancels++, cancel(id));
  });
  await page.evaluate(() => scrollTo(0, 3000));
  await eventually(async () => assert.ok(await frame.evaluate("cancels")));
  await awaitRest();
  await page.evaluate(() => scrollTo(0, 0));
  await awaitMotion();
  if (isFirefox) return; // where the preference cannot be changed
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await frame.waitForFunction(() => !matchMedia("(prefers-reduced-motion)").matches);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await awaitRest();
});

test("iDate is now, and the options hold it", async (t) => {
  const text = "void mainImage(out vec4 o, vec2 p) { o = iDate.wyzx / vec4(86400, 12, 31, 1); }";
  const folder = new Folder(t, { "a.frag": text });
  const before = Date.now();
  await open(folder, "a.frag");
  const line = await copiedOptions();
  const [year, month, day, seconds] = line.match(/iDate=(\S+)/)[1].split(",").map(Number);
  const shown = new Date(year, month, day, 0, 0, Math.round(seconds)).getTime();
  assert.ok(shown >= before - 1000 && shown <= Date.now() + 1000, line);
  await awaitPicture(folder, "a.frag", ...wordsOf(line));
});

test("iMouse.w is positive for one frame of a press, playing or not", async (t) => {
  const text = "void mainImage(out vec4 o, vec2 p) { o = iMouse + iTime; }";
  await open(new Folder(t, { "a.frag": text }), "a.frag");
  await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    const send = gl.uniform4fv.bind(gl);
    gl.uniform4fv = (place, mouse) => (globalThis.sent?.push(mouse[3]), send(place, mouse));
  });
  for (const isPlaying of [false, true]) {
    if (isPlaying) await page.getByRole("button", { name: "Play" }).click();
    await page.mouse.move(...(await pointOn(20, 10)));
    await page.evaluate(() => (globalThis.sent = []));
    await page.mouse.down();
    await awaitText("#options", /iMouse=20,5\d,20,-5\d/);
    assert.ok((await page.evaluate("sent")).some((w) => w > 0));
    await page.mouse.up();
  }
});

test("a new #t= takes effect at once", async (t) => {
  const folder = new Folder(t, { "a.frag": CLOCK });
  await open(folder, "a.frag");
  await page.getByRole("button", { name: "Play" }).click();
  for (const time of [2.25, 0.5]) {
    await page.evaluate((hash) => (location.hash = hash), `t=${time}`);
    await awaitPicture(folder, "a.frag", `--time=${time}`);
  }
});

test("its options have the running clock, the common file and the textures", async (t) => {
  const text = "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p / K + iTime); }";
  const folder = new Folder(t, { "a.frag": text, "k.glsl": "#define K 40." });
  folder.writeTexture("a.png");
  await open(folder, "a.frag", "--common=k.glsl", "--set=iChannel0=a.png,mirror");
  assert.ok(await page.locator("#folders-note").isHidden());
  await page.getByRole("button", { name: "Play" }).click();
  await awaitText("#options", /--time/);
  assert.match(await copiedOptions(), /^--common k\.glsl .*--time .* iChannel0=a\.png,mirror$/);
  // No frame comes between reading the options and taking the picture away from the clock.
  const line = await page.evaluate(() => {
    globalThis.requestAnimationFrame = () => 0;
    return new Promise((done) => setTimeout(done, 100)).then(
      () => document.getElementById("options").textContent,
    );
  });
  await awaitPicture(folder, "a.frag", ...wordsOf(line));

  await open(folder, "a.frag", `--common=${folder.path("k.glsl")}`, "--set=iChannel0=./a.png");
  assert.equal(await copiedOptions(), "--common k.glsl --size 96x64 --set iChannel0=a.png");
  assert.ok(await page.locator("#folders-note").isVisible());
});
