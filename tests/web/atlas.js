// PixiJS draws a kerned line from an atlas as limn draws the same text.
import assert from "node:assert/strict";
import path from "node:path";

import { Folder, page, SOURCE, test } from "./harness.js";

const [WIDTH, HEIGHT, EM, LEFT] = [1100, 260, 192, 20];
const TEXT = "AVATAR, To";

/** The coverage of each pixel, top row first, and the row of the baseline. */
async function drawInPixi(folder, metrics) {
  await page.route("http://127.0.0.1/**", (route) => {
    const name = path.basename(route.request().url());
    if (name === "index.html") return route.fulfill({ contentType: "text/html", body: "<body>" });
    return route.fulfill({ path: folder.path(name) });
  });
  await page.goto("http://127.0.0.1/index.html");
  await page.addScriptTag({ path: path.join(SOURCE, "node_modules/pixi.js/dist/pixi.min.js") });
  const drawn = await page.evaluate(
    async ([name, text, width, height, fontSize, x]) => {
      const { Application, Assets, BitmapText } = globalThis.PIXI;
      const app = new Application();
      await app.init({ width, height, preference: "webgl", autoStart: false });
      await Assets.init({ preferences: { preferWorkers: false }, skipDetections: true });
      const font = await Assets.load(name);
      const style = { fontFamily: font.fontFamily, fontSize, fill: "white" };
      app.stage.addChild(new BitmapText({ text, style, x }));
      app.render();
      const { gl } = app.renderer;
      const pixels = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const row = (y) => Array.from({ length: width }, (_, i) => pixels[4 * (y * width + i)]);
      const rows = Array.from({ length: height }, (_, y) => String.fromCharCode(...row(y)));
      const baseline = (font.lineHeight * fontSize) / font.baseMeasurementFontSize;
      return { coverage: btoa(rows.reverse().join("")), baseline, kind: font.distanceField.type };
    },
    [metrics, TEXT, WIDTH, HEIGHT, EM, LEFT],
  );
  await page.unrouteAll();
  assert.equal(drawn.kind, "msdf");
  return { ...drawn, coverage: Buffer.from(drawn.coverage, "base64") };
}

/** The share of the text's pixels on which the two disagree. */
function difference(folder, { coverage, baseline }) {
  const view = [-LEFT, baseline - HEIGHT, WIDTH - LEFT, baseline].map((pixels) => pixels / EM);
  const field = `sdText(p, "${TEXT}", "Roboto")`;
  const frame = [`--size=${WIDTH}x${HEIGHT}`, `--view=${view}`];
  const mask = folder.render("-e", field, "--style=mask", ...frame);
  const ink = coverage.filter((_, i) => mask[4 * i] > 127).length;
  return coverage.filter((level, i) => level > 127 !== mask[4 * i] > 127).length / ink;
}

test("PixiJS draws a kerned line from the BMFont files", async (context) => {
  const folder = new Folder(context);
  folder.limn("atlas", "--font=Roboto", `--text=${TEXT}`, "--em=128", "--bmfont=xml", "-oa.png");
  const kerned = difference(folder, await drawInPixi(folder, "a.xml"));
  folder.write("plain.xml", String(folder.read("a.xml")).replaceAll(/<kerning .*/g, ""));
  const unkerned = difference(folder, await drawInPixi(folder, "plain.xml"));
  context.diagnostic(`${kerned} of the ink differs, and ${unkerned} with no kerning`);
  assert.ok(kerned < 0.1 && unkerned > 0.5);
});
