// What limn export writes, drawn by Chromium and held to limn render.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import {
  assertAlike,
  canvasPixels,
  drawPlainly,
  Folder,
  isFirefox,
  page,
  SOURCE,
  test,
} from "./harness.js";
import { COLUMNS, readExamples, sheetOf, TILE } from "./library.js";

const [WIDTH, HEIGHT] = [96, 64];
const SIZE = `--size=${WIDTH}x${HEIGHT}`;

/**
 * Exports a page and opens it.
 * @param {Folder} folder
 * @param {...string} words
 */
async function open(folder, ...words) {
  folder.limn("export", ...words, "-o", "page.html");
  await page.goto(folder.address("page.html"));
  await page.locator("#frame[style], #problem:not([hidden])").first().waitFor();
  assert.equal(await page.locator("#problem-cause").textContent(), "");
}

/** @type {(folder: Folder, ...words: string[]) => Promise<void>} */
async function assertPageMatches(folder, ...words) {
  await open(folder, ...words, SIZE);
  assertAlike(await canvasPixels(), folder.render(...words, SIZE), WIDTH);
}

/** Returns the exported text. @type {(folder: Folder, ...words: string[]) => Promise<string>} */
async function assertFragMatches(folder, ...words) {
  const text = String(folder.limn("export", ...words, SIZE, "-o", "-"));
  const expected = folder.render(...words.filter((word) => !word.startsWith("--webgl")), SIZE);
  assertAlike(await drawPlainly(text, [WIDTH, HEIGHT]), expected, WIDTH);
  return text;
}

/** The fragment shader that the page draws with. */
function textInUse() {
  return page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    const shaders = gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM));
    return shaders.map((shader) => gl.getShaderSource(shader)).join("");
  });
}

// Chromium's software renderer takes a derivative once for each quad, which shows at a crease.
const SMOOTH_FIELD = "sdCircle(p + 2.0, 5.0)";

const WEBGL_1 = `precision mediump float;
  #include "lib/shape.glsl"
  uniform vec2 u_resolution; uniform float u_time; varying vec2 vUv;
  float height = u_resolution.y;
  void main() { // the author's own
    float d = sPoly(gl_FragCoord.xy / height, vec2(0.7, 0.5), 0.5, 5);
    gl_FragColor.rgb = vec3(vUv * smoothstep(-0.1, 0.1, d), 0.5 + 0.5 * sin(u_time + 9.0 * d));
  }`;

const WEBGL_2 = `#version 300 es
  precision highp float;
  uniform mat2 turn; uniform uint seed; uniform bool flips; uniform float weights[2];
  uniform struct { ivec2 shift; } grid;
  out vec4 color;
  void main() { // the author's own
    uvec2 cell = uvec2(ivec2(turn * gl_FragCoord.xy) + grid.shift) / 8u;
    uint bits = (cell.x * 1597334673u ^ cell.y * 3812015801u) * seed;
    int steps = 0;
    while (float(steps * steps) < gl_FragCoord.x) steps++;
    if (steps == 3) discard;
    color = vec4(float(bits >> 24) / 255.0, float(steps) * weights[0], flips, weights[1]);
  }`;
const WEBGL_2_VALUES = ["turn=0,1,1,0.5", "seed=4000000001", "flips=true", "weights=0.1,0.7"]
  .concat("grid.shift=3,5")
  .map((value) => `--set=${value}`);

const DESKTOP = `#version 330
  uniform float gain = 2; uniform int rings = 3; out vec4 color;
  void main() {
    for (int i = 1; i <= rings; i++) color.g += gain * cos(length(gl_FragCoord.xy) / i / 4) / 8;
  }`;

test("a WebGL 1 shader's page matches, and asks for no other file", async (t) => {
  const asked = [];
  const note = (request) => asked.push(request.url());
  page.on("request", note);
  const folder = new Folder(t, { "a.frag": WEBGL_1 });
  await assertPageMatches(folder, "a.frag", "--time=1.5");
  page.off("request", note);
  assert.match(await textInUse(), /uniform float u_time;/);
  assert.deepEqual(
    asked.filter((address) => !/^data:/.test(address) && address !== folder.address("page.html")),
    [],
  );
});

test("a WebGL 2 shader's page matches, with uniforms of every kind", async (t) => {
  await assertPageMatches(new Folder(t, { "a.frag": WEBGL_2 }), "a.frag", ...WEBGL_2_VALUES);
  assert.match(await textInUse(), /uniform mat2 turn;/);
});

test("a p5.js filter's page has the top row at 0, and the size of a texel", async (t) => {
  const text = `varying vec2 vTexCoord; uniform sampler2D tex0; uniform vec2 texelSize;
  void main() {
    gl_FragColor = vec4(texture2D(tex0, vTexCoord + 9.0 * texelSize).rg, vTexCoord.y, 1);
  }`;
  const folder = new Folder(t, { "a.frag": text });
  folder.writeTexture("a.png");
  await assertPageMatches(folder, "a.frag", "--set=tex0=a.png");
});

test("a Shadertoy shader's page carries its textures", async (t) => {
  const text = `void mainImage(out vec4 color, vec2 at) {
    vec2 uv = 3.0 * at / iResolution.xy - 1.0;
    color = at.x < 48.0 ? texture(iChannel0, uv) : texture(iChannel1, uv).abgr;
    color.b *= iChannelResolution[1].x / 16.0 + texture(iChannel2, uv).r;
  }`;
  const folder = new Folder(t, { "a.frag": text });
  folder.writeTexture("a.png");
  const textures = ["--set=iChannel0=a.png,mirror", "--set=iChannel1=a.png,nearest,clamp"];
  await assertPageMatches(folder, "a.frag", ...textures);
});

test("sliders and the time set the length of a loop, in a variable's field too", async (t) => {
  const folder = new Folder(t, { "a.frag": DESKTOP });
  await assertPageMatches(folder, "a.frag");
  await page.getByRole("spinbutton", { name: "gain" }).fill("3");
  assertAlike(await canvasPixels(), folder.render("a.frag", SIZE, "--set=gain=3"), WIDTH);
  await page.getByRole("spinbutton", { name: "rings" }).fill("5");
  const edits = ["--set=gain=3", "--set=rings=5"];
  assertAlike(await canvasPixels(), folder.render("a.frag", SIZE, ...edits), WIDTH);

  const loop = "for (int i = 0; i < 1 + int(iTime); i++) d -= 9.0;";
  folder.write("b.frag",
    `void mainImage(out vec4 o, vec2 p) { float d = p.x; ${loop} o += d / 99.; }`);
  for (const words of [["b.frag"], ["b.frag", "--field=d"]]) {
    await open(folder, ...words, SIZE);
    await page.locator("#time").fill("4.5");
    assertAlike(await canvasPixels(), folder.render(...words, SIZE, "--time=4.5"), WIDTH);
  }
});

test("a field's page has its style and view, and saves its picture", async (t) => {
  const folder = new Folder(t);
  await assertPageMatches(folder, "-e", "sdHeart(p)", "--view=fit");
  await assertPageMatches(folder, "-e", SMOOTH_FIELD, "--style=bands", "--view=0,1,2,3");
  const saved = await folder.download("Save PNG");
  assert.equal(saved, "expression.png");
  assert.deepEqual(folder.decode(saved, WIDTH, HEIGHT), await canvasPixels());
});

test("markup in a shader or its name stays text", async (t) => {
  const name = "<img src=x onerror=document.body.remove()>&amp;.frag";
  const text = `// </script><script>document.body.remove()</script><!--<script>
    void main() { gl_FragColor = gl_FragCoord / 96.0; }`;
  await assertPageMatches(new Folder(t, { [name]: text }), name);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("a .frag runs in a plain host", async (t) => {
  const folder = new Folder(t, { "1.frag": WEBGL_1, "2.frag": WEBGL_2, "3.frag": DESKTOP });
  folder.write("toy.frag", "void mainImage(out vec4 c, vec2 p) { c.rg = p / iResolution.xy; }");
  folder.write("old.glsl", "#version 100\nfloat sdf(vec2 p) { return length(p) - 0.7; }");
  for (const [version, ...words] of [
    ["100", "1.frag"],
    ["100", path.join(SOURCE, "examples/6-booleans.frag")],
    ["100", "old.glsl"],
    ["300 es", "2.frag", ...WEBGL_2_VALUES],
    ["300 es", "3.frag", "--webgl=2"],
    ["100", "toy.frag"],
    ["300 es", "toy.frag", "--webgl=2"],
    ["100", "-e", "sdStar(p, 2.0, 5, 0.5)", "--view=fit"],
  ]) {
    const text = await assertFragMatches(folder, ...words);
    assert.equal(text.match(/^#version (.*)/)?.[1] ?? "100", version);
  }
});

const image = (body, head = "") => `${head}\nvoid mainImage(out vec4 o, vec2 p) { ${body} }`;
const repeated = (count, part, gap) => Array.from({ length: count }, (_, i) => part(i)).join(gap);
const nested = (depth) =>
  "struct S0 { float v; };" + repeated(depth - 1, (i) => `struct S${i + 1} { S${i} s; };`, "");
const deepest = (depth) => `${".s".repeat(depth - 1)}.v`;
const sum = (count) => image(`o += ${repeated(count, () => "p.x", " + ")}; o /= ${count}e2;`);
const chain = (count) =>
  image(repeated(count, (i) => `if (p.x < ${i}.) o.r = ${i}. / 96.;`, " else "));
const table = (count) =>
  `const float t[${count}] = float[](${repeated(count, (i) => `.${i % 97}`, ",")});`;
const HIT = "struct Hit { float d, v[2]; }; Hit hit(float d) { return Hit(d, float[](d, d)); }";
const BUMP = "void bump(inout vec4 o, float x) { o += x / 200.; }";
const BACKSLASH = "void main() { gl_FragColor = gl_FragCoord / 99.; // \\\ngl_FragColor.g = 1.;\n}";

// Whether each keeps its own text, which it should wherever WebGL takes that.
const AT_THE_EDGE_OF_WEBGL = [
  [false, image("Hit h = p.x > 40. ? hit(.2) : hit(.7); o += h.d;", HIT)],
  [true, image("Hit h = hit(.2); o += p.x > 40. ? h.d : h == hit(.2) ? hit(.7).v[1] : 0.;", HIT)],
  [false, image("Hit h = hit(.2); float v[2] = p.x > 40. ? h.v : hit(.7).v; o += v[0];", HIT)],
  [false, image("Hit h; for (int i = 0; i < 2; i++, h = hit(p.x)) o += h.d / 99.;", HIT)],
  [true, image("float a[1] = float[](p.x), b[1] = a; o += b[0] / 99.;")],
  [false, image("p.x > 40. ? bump(o, p.x) : bump(o, p.y);", BUMP)],
  [false, image("bump(o, p.x), bump(o, p.y);", BUMP)],
  [true, image("for (int i = 0; i < 2; bump(o, p.x)) i++, o.g += .1;", BUMP)],
  [false, image("float a__b = p.x; o += a__b / 99.;")],
  [false, image("float webgl_x = p.x; o += webgl_x / 99.;")],
  [true, image(`S3 a; a${deepest(4)} = p.x; o += a${deepest(4)} / 99.;`, nested(4))],
  [false, image(`S4 a; a${deepest(5)} = p.x; o += a${deepest(5)} / 99.;`, nested(5))],
  [false, image(`o += a${deepest(5)} + p.x / 99.;`, `${nested(5)} uniform S4 a;`)],
  [true, sum(100)],
  [false, sum(400)],
  [true, chain(isFirefox ? 70 : 90)], // llvmpipe skips what is nested more deeply
  [false, chain(200)],
  [true, image("o += t[int(p.x + 96. * p.y) % 4000];", table(4000))],
  [false, image("o += t[int(p.x + 96. * p.y) + 2800];", table(9000))],
  [false, image("float a[4096]; a[int(p.x)] = 1.; o += a[40];")],
  [true, BACKSLASH],
  [true, `#version 300 es\n${BACKSLASH}`],
  [true, `#version 330\n${BACKSLASH}`],
  [true, "uniform int n;\n" +
    "void main() { for (int i = n; i < 9; i++) gl_FragColor += gl_FragCoord / 9e2; }"],
  [false, "#version 330\nlayout(origin_upper_left) in vec4 gl_FragCoord;\n" +
    image("o.g = p.y / 64.;")],
  [false, `#define CAT(a, b) a##b\n${image("float xy = p.x; o += CAT(x, y) / 99.;")}`],
  [true, image("o.rg = m * p / 99.;",
    "const mat2 m = inverse(mat2(0, 1, 2, 0));; float w = iResolution.x;")],
];

test("WebGL takes the .frag of a shader whose own text it would refuse", async (t) => {
  const folder = new Folder(t);
  for (const [isOwn, source] of AT_THE_EDGE_OF_WEBGL) {
    folder.write("a.frag", source);
    await assertFragMatches(folder, "a.frag");
    const text = await assertFragMatches(folder, "a.frag", "--webgl=2");
    assert.equal(!text.includes("// Written by limn."), isOwn, source.slice(0, 300));
  }
});

for (const [version, head] of [
  ["100", "#version 100\n#define OUT gl_FragColor"],
  ["300 es", "#version 300 es\nout highp vec4 OUT;"],
]) {
  test(`the whole library matches as #version ${version}`, async (t) => {
    const all = readExamples();
    const pictures = fs.readFileSync(path.join(SOURCE, "docs/shapes.md"), "utf8");
    assert.equal(all.length, pictures.match(/alt="The example of/g).length);
    // ES 1.00 cannot write an array as an expression.
    const examples = all.filter(({ expression }) => version !== "100" || !expression.includes("["));
    const folder = new Folder(t, { "a.frag": sheetOf(examples, head) });
    const sides = [TILE * COLUMNS, TILE * Math.ceil(examples.length / COLUMNS)];
    const size = `--size=${sides.join("x")}`;
    const expected = folder.render("a.frag", size);
    await open(folder, "a.frag", size);
    assertAlike(await canvasPixels(), expected, sides[0]);
    const text = String(folder.limn("export", "a.frag", "-o", "-"));
    assert.equal(text.match(/^#version (.*)/)?.[1] ?? "100", version);
    assert.match(text, /\nfloat sdHeart/);
    assertAlike(await drawPlainly(text, sides), expected, sides[0]);
  });
}

test("paths reach a page as a texture, and a .frag as constants", async (t) => {
  const dots = Array.from({ length: 90 }, (_, i) =>
    `M${i % 12} ${Math.floor(i / 12)}a.3 .3 0 1 1 0 .1z`);
  const folder = new Folder(t, { "a.frag": `// "</script>" is text
    void mainImage(out vec4 o, vec2 p) {
      float d = sdPath(p / 8.0, "${dots.join("")}");
      o.rgb = 0.5 + vec3(d, 3.0 * d, sdPath(p, "M9 9C90 9 9 90 80 40z") / 99.0);
    }` });
  await assertPageMatches(folder, "a.frag");
  assert.match(await textInUse(), /sampler2D limn_paths/);
  assert.doesNotMatch(await assertFragMatches(folder, "a.frag", "--webgl=2"), /sampler2D limn_p/);
});
