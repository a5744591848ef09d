// One browser for all the tests, the command under test, and a folder for each test's files.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test as plainTest } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import playwright from "playwright-core";

/** @import { TestContext } from "node:test" */

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(process.env.LIMN_PROGRAM ?? path.join(SOURCE, "build/limn"));
const PATIENCE = Number(process.env.LIMN_PATIENCE ?? 60_000);
export const isFirefox = process.env.LIMN_BROWSER === "firefox";

/** @param {string} name */
function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, name)).find(fs.existsSync);
  return found ?? assert.fail(`${name} is not on the PATH`);
}

const launchChromium = () =>
  playwright.chromium.launch({
    executablePath: process.env.LIMN_CHROMIUM ?? findProgram("chromium"),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-site-isolation-trials", // a frame in another process has no emulated pixel ratio
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

// A stock Firefox is driven by WebDriver BiDi, which hands over no downloads. It has WebGL only on
// a display.
const downloads = isFirefox ? fs.mkdtempSync(path.join(os.tmpdir(), "limn-downloads-")) : "";
const launchFirefox = () =>
  playwright._bidiFirefox.launch({
    executablePath: findProgram("firefox-esr"),
    headless: false,
    firefoxUserPrefs: {
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "dom.events.testing.asyncClipboard": true,
      "ui.prefersReducedMotion": 1,
      "webgl.force-enabled": true,
    },
  });

const browser = await (isFirefox ? launchFirefox() : launchChromium());
after(async () => {
  await browser.close();
  if (downloads) fs.rmSync(downloads, { recursive: true });
});

/**
 * With reduced motion, the page's clock starts paused.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(options = {}) {
  const made = await browser.newPage({
    viewport: { width: 760, height: 600 },
    reducedMotion: "reduce",
    permissions: isFirefox ? [] : ["clipboard-read", "clipboard-write"],
    ...options,
  });
  made.setDefaultTimeout(PATIENCE);
  return made;
}

export const page = await newPage();

/**
 * A test that also fails if the page throws.
 * @param {string} name
 * @param {(context: TestContext) => Promise<void>} body
 */
export function test(name, body) {
  plainTest(name, async (context) => {
    const uncaught = [];
    page.removeAllListeners("pageerror").on("pageerror", (error) => uncaught.push(error));
    await body(context);
    assert.deepEqual(uncaught, []);
  });
}

/** A fresh working folder, which goes when the test ends, as do the servers started in it. */
export class Folder {
  #context;

  /**
   * @param {TestContext} context
   * @param {Record<string, string>} [files]
   */
  constructor(context, files = {}) {
    this.#context = context;
    this.root = fs.mkdtempSync(path.join(os.tmpdir(), "limn-web-"));
    context.after(() => fs.rmSync(this.root, { recursive: true }));
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  /** @param {string} name */
  path(name) {
    return path.join(this.root, name);
  }

  /** @param {string} name */
  address(name) {
    return pathToFileURL(this.path(name)).href;
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(this.path(name));
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} contents
   */
  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  /** Runs limn, which must succeed, and returns its output. @param {...string} words */
  limn(...words) {
    return execFileSync(PROGRAM, words, { cwd: this.root, stdio: "pipe", maxBuffer: Infinity });
  }

  /** RGBA rows, top first. @param {...string} words */
  render(...words) {
    return this.limn("render", ...words, "-o", "-");
  }

  /** A texture with no symmetry, and sides that are no powers of two. @param {string} name */
  writeTexture(name, blue = 0.2) {
    const color = `gl_FragCoord.xy / vec2(12, 10), ${blue}, 0.6 + gl_FragCoord.x / 30.0`;
    this.write("texture.glsl", `void main() { gl_FragColor = vec4(${color}); }`);
    this.write(name, this.limn("render", "texture.glsl", "--size=12x10", "-o/dev/stdout"));
  }

  /**
   * A PNG's pixels, as rows from the top.
   * @type {(name: string, width: number, height: number) => Buffer}
   */
  decode(name, width, height) {
    const fetch = "texelFetch(image, ivec2(gl_FragCoord.xy), 0)";
    this.write("decode.glsl", `uniform sampler2D image; void main() { gl_FragColor = ${fetch}; }`);
    return this.render("decode.glsl", `--set=image=${name}`, `--size=${width}x${height}`);
  }

  /** Presses a button, saves what it downloads, and returns that name. @param {string} name */
  async download(name) {
    const press = () => page.getByRole("button", { name }).click();
    if (isFirefox) return press().then(() => eventually(() => this.#takeDownload()));
    const [file] = await Promise.all([page.waitForEvent("download"), press()]);
    await file.saveAs(this.path(file.suggestedFilename()));
    return file.suggestedFilename();
  }

  #takeDownload() {
    const [name, ...others] = fs.readdirSync(downloads);
    assert.ok(name && !others.length && !name.endsWith(".part"), "no download has ended");
    const contents = fs.readFileSync(path.join(downloads, name));
    assert.ok(contents.length > 0);
    this.write(name, contents);
    fs.rmSync(path.join(downloads, name));
    return name;
  }

  /** Starts `limn view`. @param {...string} words */
  async serve(...words) {
    const stdio = ["ignore", "pipe", "ignore"];
    const server = spawn(PROGRAM, ["view", ...words], { cwd: this.root, stdio });
    this.#context.after(() => server.kill("SIGKILL"));
    const lines = createInterface(server.stdout);
    const [address] = await Promise.race([once(lines, "line"), once(lines, "close")]);
    assert.match(address ?? "", /^http:\/\/127\.0\.0\.1:\d+\/$/);
    return Object.assign(server, { address });
  }

  /** Also opens the address that it prints. @param {...string} words */
  async view(...words) {
    const server = await this.serve(...words);
    await page.goto(server.address);
    await page.locator("#status", { hasText: /Live|Error/ }).waitFor();
    return server;
  }
}

/**
 * Repeats a check until it passes.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  for (const start = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - start > PATIENCE / 2) throw error;
    }
  }
}

/** RGBA rows, top first. @param {Pick<typeof page, "evaluate">} [frame] */
export async function canvasPixels(frame = page) {
  const encoded = await frame.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
    const { width, height } = canvas;
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const row = (y) => String.fromCharCode(...pixels.subarray(4 * width * y, 4 * width * (y + 1)));
    return btoa(Array.from({ length: height }, (_, y) => row(height - 1 - y)).join(""));
  });
  return Buffer.from(encoded, "base64");
}

/**
 * Draws a .frag as the plainest host would, which knows nothing of limn.
 * @param {string} text
 * @param {[number, number]} size
 * @param {Record<string, number>} [ints] Uniforms to set.
 */
export async function drawPlainly(text, size, ints = {}) {
  if (page.url() !== "about:blank") await page.goto("about:blank");
  const log = await page.evaluate(
    ([fragment, [width, height], uniforms]) => {
      const kind = fragment.startsWith("#version 300 es") ? "webgl2" : "webgl";
      const canvas = (globalThis[kind] ??= document.createElement("canvas"));
      document.body.replaceChildren(Object.assign(canvas, { width, height }));
      const gl = canvas.getContext(kind, { antialias: false, preserveDrawingBuffer: true });
      gl.getExtension("OES_standard_derivatives");
      const head = kind === "webgl" ? "attribute" : "#version 300 es\nin";
      const vertex = `${head} vec4 corner; void main() { gl_Position = corner; }`;
      const program = gl.createProgram();
      for (const source of [vertex, fragment]) {
        const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return gl.getShaderInfoLog(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return gl.getProgramInfoLog(program);
      gl.useProgram(program);
      const find = (name) => gl.getUniformLocation(program, name);
      gl.uniform2f(find("u_resolution"), width, height);
      gl.uniform3f(find("iResolution"), width, height, 1);
      for (const [name, value] of Object.entries(uniforms)) gl.uniform1i(find(name), value);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      return "";
    },
    [text, size, ints],
  );
  assert.equal(log, "", `${log}\n${text.slice(0, 20000)}`);
  return canvasPixels();
}

const TOLERANCE = 2;
const HARD_EDGE = 24; // the step between neighbours, in some channel
const MOST_EXCUSED = 0.02; // of the picture

const tally = { pixels: 0, excused: 0, largest: 0 };
after(() => {
  console.log(
    `Of ${tally.pixels} pixels, ${tally.excused} on hard edges differ by more than ${TOLERANCE}.`,
    `Away from those edges, the largest difference is ${tally.largest}.`,
  );
});

/**
 * Within 2/255, but for a few pixels beside hard edges, where a last bit can pick the other side.
 * @param {Uint8Array} found
 * @param {Uint8Array} expected
 * @param {number} width
 */
export function assertAlike(found, expected, width) {
  assert.equal(found.length, expected.length, "the sizes differ");
  const gap = (a, i, b, j) => Math.max(...[0, 1, 2, 3].map((c) => Math.abs(a[i + c] - b[j + c])));
  const neighbours = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => 4 * (y * width + x)));
  const isOnEdge = (at) =>
    neighbours.some((step) => gap(expected, at, expected, at + step) > HARD_EDGE);
  let [excused, largest] = [0, 0];
  for (let at = 0; at < found.length; at += 4) {
    const difference = gap(found, at, expected, at);
    if (difference > largest && !isOnEdge(at)) largest = difference;
    if (difference <= TOLERANCE) continue;
    const place = `${(at / 4) % width},${Math.floor(at / 4 / width)}`;
    assert.ok(
      isOnEdge(at),
      `pixel ${place} is ${found.subarray(at, at + 4).join()}` +
        ` and should be ${expected.subarray(at, at + 4).join()}`,
    );
    excused++;
  }
  assert.ok(excused <= (MOST_EXCUSED * found.length) / 4, `${excused} pixels on edges differ`);
  tally.pixels += found.length / 4;
  tally.excused += excused;
  tally.largest = Math.max(tally.largest, largest);
}
