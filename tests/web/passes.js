// Buffers, the keyboard and deep pictures, in exported pages and in the viewer.
import assert from "node:assert/strict";

import { canvasPixels, eventually, Folder, isFirefox, page, test } from "./harness.js";
import { awaitPicture, awaitText, HEIGHT, open, SIZE, WIDTH } from "./user.js";

const image = (body, head = "") => `${head}\nvoid mainImage(out vec4 o, vec2 p) { ${body} }`;
const COMMON = `#define AT(c) texelFetch(c, ivec2(p), 0)
  #define KEY(code, row) texelFetch(iChannel3, ivec2(code, row), 0).x`;

/**
 * Shadertoy's export. In each pass, channel n is the nth buffer and channel 3 is the keyboard.
 * @param {string} picture
 * @param {string[]} buffers
 */
function toy(picture, buffers, { common = COMMON, filter = "linear", inputs = [] } = {}) {
  const sampler = { filter, wrap: "repeat", vflip: "true", srgb: "false" };
  const all = [
    ...buffers.map((_, channel) => ({ id: `b${channel}`, type: "buffer", channel, sampler })),
    { id: "keys", type: "keyboard", channel: 3, sampler },
    ...inputs.map((input) => ({ sampler, ...input })),
  ];
  const pass = (name, type, code, id) => ({ name, type, code, inputs: all, outputs: [{ id }] });
  const renderpass = [
    pass("Image", "image", picture, "image"),
    { name: "Common", type: "common", code: common, inputs: [], outputs: [] },
    ...buffers.map((code, i) => pass(`Buffer ${"ABC"[i]}`, "buffer", code, `b${i}`)),
  ];
  return JSON.stringify({ info: { name: "toy" }, renderpass });
}

// A reads B a frame late and discards, and B reads itself off centre. Neither stays within 0 to 1.
const FEEDBACK = [
  image("o = AT(iChannel0) / 90. + textureLod(iChannel1, p / 99., 1.) * gain / 400. + .3;",
    "uniform float gain;"),
  [
    image(`if (iFrame > 1 && p.x > 70.) discard;
      o = vec4(p.y - 20., 9. * iTime, iFrame, 0) + AT(iChannel1).wzyx * .1 * gain;`,
    "uniform float gain;"),
    image("o = texture(iChannel1, (p + .3) / iResolution.xy) * .9 + AT(iChannel0) * .3;"),
  ],
];
const COUNTER = [image("o = AT(iChannel0) / 255.;"), [image("o = AT(iChannel0) + 1.;")]];

const press = (name) => page.getByRole("button", { name, exact: true }).click();
const seek = (frame) => page.locator("#time").fill(String(frame / 60));
const shownFrame = async () => Number((await page.locator("#frame-number").innerText()).slice(6));
const firstPixel = async () => [...(await canvasPixels()).subarray(0, 3)];

async function awaitFrames(count) {
  const first = await shownFrame();
  await eventually(async () => assert.ok((await shownFrame()) >= first + count));
}

test("a page runs the passes as limn does, forward and back", async (t) => {
  const folder = new Folder(t, { "a.json": toy(...FEEDBACK, { filter: "mipmap" }) });
  for (const words of [["a.json"], ["a.json", "--pass=A", "--time=0.5"]]) {
    await open(folder, ...words, "--set=gain=0.5");
    assert.equal(await page.getByRole("slider", { name: "gain" }).count(), 1);
    for (const frame of [0, 1, 7, 30, 4]) {
      await seek(frame + (words.length > 1 ? 30 : 0));
      await awaitPicture(folder, ...words, "--set=gain=0.5", `--first-frame=${frame}`);
    }
  }
  await press("Play");
  await awaitFrames(5);
  await press("Pause");
  const options = (await page.locator("#options").textContent()).replace("'Buffer A'", "A");
  assert.match(options, /--first-frame \d+/);
  await awaitPicture(folder, "a.json", ...options.split(" "));
});

test("only the clock advances the buffers, and they can start again", async (t) => {
  const picture = image("o = AT(iChannel0) / 255.; o.g = gain;", "uniform float gain;");
  await open(new Folder(t, { "a.json": toy(picture, COUNTER[1]) }), "a.json");
  await seek(20);
  await awaitText("#frame-number", /^frame 20$/);
  await page.getByRole("spinbutton", { name: "gain" }).fill("1");
  await page.locator("canvas").hover();
  assert.deepEqual(await firstPixel(), [21, 255, 21]);
  assert.ok(await page.locator("#options-note").isHidden());
  await page.locator("#width").fill("50");
  await page.locator("#width").blur();
  await eventually(async () => assert.equal((await canvasPixels()).length, 4 * 50 * HEIGHT));
  await eventually(async () => assert.deepEqual(await firstPixel(), [21, 255, 21]));
  await press("Restart");
  assert.deepEqual(await firstPixel(), [1, 255, 1]);
});

test("buffers with no past follow a slider, and skip what does not matter", async (t) => {
  const ramp = image("o = vec4(p.x * gain, iFrame % 50, 0, 0);", "uniform float gain;");
  const folder = new Folder(t, {
    "a.json": toy(image("o = AT(iChannel0) / 99.;"), [ramp]),
    "late.json": toy(image("o = AT(iChannel0) / 99.;"), [image("o = AT(iChannel1);"), ramp]),
  });
  await open(folder, "a.json");
  await page.getByRole("spinbutton", { name: "gain" }).fill("0.7");
  await awaitPicture(folder, "a.json", "--set=gain=0.7");
  await open(folder, "late.json");
  await seek(6000030);
  await awaitPicture(folder, "late.json", "--first-frame=6000030");
});

test("the keyboard and a click reach the buffers once, but not from a box", async (t) => {
  const count = image("o = AT(iChannel0) + vec4(KEY(32, 1) + KEY(49, 1), 0, iMouse.w > 0., 0);");
  const picture = image("o = AT(iChannel0) / 255.; o.g = KEY(32, 0) * .8 + KEY(32, 2) * .2;");
  await open(new Folder(t, { "a.json": toy(picture, [count]) }), "a.json");
  await press("Play");
  await page.locator("canvas").hover();
  await page.mouse.down();
  await awaitFrames(3);
  await page.mouse.up();
  for (const [action, expected] of [
    ["down", [1, 255, 1]],
    ["down", [1, 255, 1]],
    ["up", [1, 51, 1]],
    ["press", [2, 0, 1]],
  ]) {
    await page.keyboard[action]("Space");
    await awaitFrames(3);
    assert.deepEqual(await firstPixel(), expected);
  }
  await awaitText("#options-note", /earlier keys/);
  await page.locator("#height").press("1");
  await awaitFrames(3);
  assert.match(await page.locator("#height").inputValue(), /^(164|641|1)$/);
  assert.deepEqual(await firstPixel(), [2, 0, 1]);
});

test("deep, sRGB and unflipped pictures draw as on the CPU", async (t) => {
  const ramp = "gl_FragColor = vec4(gl_FragCoord.xyx / vec3(13, 9, -4) + vec3(0, 0, 2), 1);";
  const folder = new Folder(t, {
    "ramp.frag": `void main() { ${ramp} }`,
    "a.frag": image("o = texture(iChannel0, p / 40. - .3) * .6 + .2;"),
    "fine.frag": image("o = texelFetch(iChannel0, ivec2(p) / 8, 0); o = .5 + .4 * sin(o * 3e3);"),
  });
  folder.limn("render", "ramp.frag", "--size=12x8", "--depth=16", "-o", "deep.png");
  for (const name of ["a.png", "a.exr", "a.jpg"]) {
    folder.limn("render", "ramp.frag", "--size=12x8", "-o", name);
  }
  for (const [shader, value] of [
    ["fine.frag", "deep.png"],
    ["fine.frag", "a.exr"],
    ["a.frag", "a.exr,mipmap,mirror,noflip"],
    ["a.frag", "deep.png,srgb"],
    ["a.frag", "a.png,srgb,noflip"],
    ["a.frag", "a.jpg"],
    ["a.frag", "a.jpg,srgb,noflip,clamp"],
  ]) {
    await open(folder, shader, `--set=iChannel0=${value}`);
    await awaitPicture(folder, shader, `--set=iChannel0=${value}`);
  }
});

test("a photo stays a JPEG, turned as it says and without its metadata", async (t) => {
  const folder = new Folder(t, {
    "photo.frag": image("o = .5 + .4 * sin(p.xyxy / vec4(9, 7, 31, 1) + 3. * sin(p.yxyx / 23.));"),
    "a.frag": image("o = texture(iChannel0, p / iChannelResolution[0].xy);"),
  });
  folder.limn("render", "photo.frag", "--size=600x400", "-o", "plain.jpg");
  const plain = folder.read("plain.jpg");
  folder.limn("export", "a.frag", "-o", "empty.html");
  for (const orientation of [2, 6, 7]) {
    const tag = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0];
    const exif = [...Buffer.from("Exif\0\0MM\0*\0\0\0\x08\0\x01"), ...tag, ...Buffer.from("home")];
    const marker = Buffer.from([0xff, 0xe1, 0, exif.length + 2, ...exif]);
    folder.write("a.jpg", Buffer.concat([plain.subarray(0, 2), marker, plain.subarray(2)]));
    await open(folder, "a.frag", "--set=iChannel0=a.jpg");
    await awaitPicture(folder, "a.frag", "--set=iChannel0=a.jpg");
  }
  const [{ data }] = JSON.parse(await page.locator("#data").textContent()).description.pictures;
  assert.ok(!Buffer.from(data, "base64").includes("home"));
  const growth = folder.read("page.html").length - folder.read("empty.html").length;
  assert.ok(growth < 1.5 * plain.length);
});

test("the viewer follows JSON and its picture, and probes any pass", async (t) => {
  const inputs = [{ id: "map", type: "texture", channel: 1, filepath: "/media/a/map.png" }];
  const picture = image("o = AT(iChannel0) / 255. + texture(iChannel1, p / 30.) * SHARE;");
  const buffer = image("float before = AT(iChannel0).x; o = vec4(before + rise);",
    "uniform float rise = 2.;");
  const write = (share) =>
    folder.write("a.json", toy(picture, [buffer], { inputs, common: `${COMMON}\n${share}` }));
  const folder = new Folder(t);
  write("#define SHARE .5");
  await folder.view("a.json", SIZE);
  await seek(10);
  for (const change of [
    () => folder.writeTexture("map.png"),
    () => folder.writeTexture("map.png", 0.9),
    () => write("#define SHARE .2"),
  ]) {
    change();
    await awaitPicture(folder, "a.json", "--first-frame=10");
  }

  await page.getByLabel("Image:iChannel1 wrap").selectOption("clamp");
  await page.locator("canvas").click({ position: { x: 80.5, y: 10.5 } });
  const words = ["--first-frame=10", "--set=Image:iChannel1=map.png,clamp", "--json", SIZE];
  const { color } = JSON.parse(folder.limn("probe", "a.json", "--at=80,10", ...words));
  await awaitText("#probe-summary", new RegExp(`colour \\(${Number(color[0].toPrecision(4))},`));
  await page.getByLabel("Of pass").selectOption("Buffer A");
  await awaitText("#probe", /colour \(22, 22, 22, 22\).*before\s+20\b/s);
  assert.ok(await page.locator("#probe-note").isHidden());

  // The buffers keep what the old value gave them, and so does the saved picture.
  const shown = await canvasPixels();
  await page.getByRole("spinbutton", { name: "rise" }).fill("3.07");
  await awaitText("#probe", /colour \(33\.77, .*Can differ from the picture/s);
  assert.deepEqual(folder.decode(await folder.download("Save PNG"), WIDTH, HEIGHT), shown);

  await page.getByTitle("as bands").first().click();
  await awaitText("#options", /--pass 'Buffer A' --field before/);
  // A flat field has stripes too fine for floats, and llvmpipe picks the other one.
  if (isFirefox) return;
  const field = ["--pass=A", "--field=before", "--style=bands", "--set=rise=3.07"];
  await awaitPicture(folder, "a.json", "--first-frame=10", ...field);
});

test("the viewer follows each pass's file, and has the ranges of #iUniform", async (t) => {
  const trail = (ink) => image(`o = texture(iChannel0, p / 96.) * .5 + ${ink} * pace * p.x / 96.;`,
    '#iChannel0 "self"\n#iUniform float pace = 0.25 in { 0.1, 0.7 }');
  const folder = new Folder(t, {
    "a.frag": image("o = texture(iChannel0, p / 96.) + texture(iChannel1, p / 96.);",
      '#iChannel0 "file://lib/trail.glsl"'),
    "lib/trail.glsl": trail("1."),
    "tint.glsl": image("o = TINT;", '#include "tint.h"'),
    "tint.h": "#define TINT vec4(.1)",
  });
  await folder.view("a.frag", SIZE, "--set=iChannel1=tint.glsl");
  await seek(3);
  const slider = page.getByRole("slider", { name: "pace" });
  assert.deepEqual(await slider.evaluate(({ min, max }) => [min, max]), ["0.1", "0.7"]);
  for (const [name, text] of [
    ["lib/trail.glsl", trail("vec4(1, 0, .5, 0)")],
    ["tint.h", "#define TINT vec4(0, .4, 0, 0)"],
  ]) {
    folder.write(name, text);
    await awaitPicture(folder, "a.frag", "--set=iChannel1=tint.glsl", "--first-frame=3");
  }
  assert.match(await page.locator("#options").textContent(), /--set iChannel1=tint\.glsl/);
  await page.locator("#pass").selectOption("trail.glsl");
  await awaitPicture(folder, "a.frag", "--pass=trail.glsl", "--first-frame=3");
});

test("a probe replays a pass with a past while one without is on view", async (t) => {
  const text = toy(COUNTER[0], [COUNTER[1][0], image("o += iTime;")]);
  await new Folder(t, { "a.json": text }).view("a.json", SIZE, "--pass=B");
  await seek(30);
  await page.getByLabel("Of pass").selectOption("Buffer A");
  await page.locator("canvas").click();
  await awaitText("#probe", /colour \(31, /);
});

// It is last, since the browser stays without these extensions.
test("a browser without whole floats gets half floats, or a message", async (t) => {
  const folder = new Folder(t, { "a.json": toy(...COUNTER) });
  const lack = (pattern) =>
    page.addInitScript((names) => {
      const { prototype } = WebGL2RenderingContext;
      const { getExtension } = prototype;
      prototype.getExtension = function (name) {
        return name.match(names) ? null : getExtension.call(this, name);
      };
    }, pattern);
  await lack("texture_float_linear");
  await open(folder, "a.json");
  await seek(9);
  await awaitPicture(folder, "a.json", "--first-frame=9");
  assert.ok(await page.locator("#rounding").isVisible());
  await lack("color_buffer");
  await open(folder, "a.json");
  await awaitText("#problem", /cannot draw floats/);
});
