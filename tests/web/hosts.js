// A .frag in its host draws what limn draws.
import assert from "node:assert/strict";

import { assertAlike, Folder, test } from "./harness.js";
import { drawInHost, HOSTS, uniformsToSet } from "./host_pages.js";

const SIZE = [96, 64];
const MOUSE = [24, 8];
const FRAME = [`--size=${SIZE.join("x")}`, "--time=1.5"];

/**
 * What a host's canvas should hold. Shadertoy's is opaque, and the default keeps straight alpha.
 * @type {(pixels: Buffer, host: string) => Buffer}
 */
function onCanvas(pixels, host) {
  if (host === "plain") return pixels;
  const alpha = (value) => (host === "shadertoy" ? 255 : value);
  return pixels.map((value, i) =>
    i % 4 === 3 ? alpha(value) : Math.round((value * pixels[i | 3]) / 255),
  );
}

/**
 * Returns the exported text. `values` are set in the host, and are not exported.
 * @param {Folder} folder
 * @param {string} host
 * @param {string[]} words
 * @param {{values?: Record<string, number | number[]>, picture?: Buffer,
 *   settings?: string[]}} [scene] The settings are for limn's own picture.
 */
async function assertMatches(folder, host, words, scene = {}) {
  const target = host === "plain" ? [] : [`--host=${host}`];
  const text = String(folder.limn("export", ...words, ...target, "-o-"));
  const sets = Object.entries(scene.values ?? {}).map(([name, value]) => `--set=${name}=${value}`);
  sets.push(...(scene.settings ?? []));
  const expected = onCanvas(folder.render(...words, ...sets, ...FRAME), host);
  assert.ok(new Set(expected).size > 8, "the picture is flat");
  try {
    const found = await drawInHost(host, text, { size: SIZE, time: 1.5, mouse: MOUSE, ...scene });
    assertAlike(found, expected, SIZE[0]);
  } catch (error) {
    assert.fail(`${words.join(" ")} in ${host}: ${error.message}\n${text.slice(0, 6000)}`);
  }
  return text;
}

const isOwn = (text) => !text.includes("// Written by limn.");

// One from each host, with names that the others have taken.
const OWN_TEXTS = {
  "toy.frag": `#include <limn/shapes.glsl>
    #define time (2.0f * iTime)
    float luminance(vec3 c) { return c.g; }
    void mainImage(out vec4 o, vec2 at) {
      vec2 resolution = iResolution.xy, p = (2.0 * at - resolution) / resolution.y;
      o.rg = vec2(0.5 + sdStar(p, 0.8, 5, 0.5), luminance(vec3(p.y + 0.2 * time)));
    }`,
  "book.frag": `precision mediump float;
    uniform float u_time, gain; uniform vec2 unread, u_resolution;
    const float iTime = 0.5;
    vec2 scale = 1.0 / u_resolution;
    void main() {
      vec2 st = gl_FragCoord.xy * scale;
      gl_FragColor = vec4(st, gain * sin(u_time), iTime + 0.5 * st.x);
      if (st.y > 0.5) return;
      gl_FragColor.b = 0.0;
    }`,
  "three.frag": `varying vec2 vUv; uniform float gain, uTime;
    void main() { gl_FragColor = vec4(saturate(vUv * gain * uTime), 0.5, 1.0); }`,
  "modern.frag": `#version 300 es
    precision highp float; uniform vec2 resolution; out vec4 color;
    void main() { color = vec4(gl_FragCoord.xy / resolution, 0, 1); }`,
};

// What WebGL 1 cannot say directly: a loop of unknown length, variable indices, and round.
const REWRITTEN = `uniform float weights[3] = float[](0.2, 0.5, 0.9);
  void mainImage(out vec4 o, vec2 at) {
    const float steps[5] = float[](0.1, 0.7, 0.3, 0.9, 0.5);
    float moving[2] = float[](0.1 * iTime, 0.4 * iTime), sum = 0.0;
    int column = int(at.x) / 8;
    for (int i = 0; i < column; i++) sum += steps[i % 5] / 8.0;
    o.rgb = vec3(sum, weights[column % 3] * moving[column % 2], round(floor(at.y) / 2.0) / 32.0);
  }`;

const LETTERING = `void mainImage(out vec4 o, vec2 at) {
    vec2 p = (at - vec2(6.3, 14.2)) / 40.0;
    float word = sdText(p, "Hi"), moon = sdPath(p, "M0 0A1 1 0 0 1 2 0A1 .5 0 0 0 0 0z");
    o.rgb = 0.5 + vec3(8.0 * word, 4.0 * moon, 0.3 * sin(iTime));
  }`;

// Each kind of mouse, and uniforms that a struct hides.
const POINTING = `struct Frame { vec2 resolution; float time; };
  uniform Frame frame; uniform vec2 mouse, uMouse;
  void main() {
    vec2 st = gl_FragCoord.xy / frame.resolution;
    gl_FragColor.rg = st * mouse * frame.time + iMouse.zw;
    gl_FragColor.b = length(vec2(iMouse.x - gl_FragCoord.x, uMouse.y - gl_FragCoord.y)) / 99.0;
  }`;

const SAMPLING = {
  "toy.frag": `void mainImage(out vec4 o, vec2 at) {
    o = texture(iChannel2, at / iResolution.xy); }`,
  "p5.frag": `varying vec2 vTexCoord; uniform sampler2D photo;
    void main() { gl_FragColor = texture2D(photo, vec2(vTexCoord.x, 1.0 - vTexCoord.y)); }`,
  "sized.frag": `void mainImage(out vec4 o, vec2 at) {
    o = texture(iChannel1, at / iChannelResolution[1].xy / 8.0); }`,
  "texels.frag": `void mainImage(out vec4 o, vec2 at) {
    o = texelFetch(iChannel0, ivec2(at) / 8, 0); }`,
};

for (const host of HOSTS) {
  test(`${host}: shaders from other hosts keep their text and their picture`, async (t) => {
    const folder = new Folder(t, OWN_TEXTS);
    for (const [name, source] of Object.entries(OWN_TEXTS)) {
      if (host === "plain" && source.startsWith("#version 300")) continue;
      const hasGain = source.includes("gain");
      const words = hasGain && host === "shadertoy" ? [name, "--set=gain=0.6"] : [name];
      const values = hasGain && host !== "shadertoy" ? { gain: 0.6 } : {};
      assert.ok(isOwn(await assertMatches(folder, host, words, { values })), name);
    }
  });

  test(`${host}: a field, text, a path and a rewritten shader draw alike`, async (t) => {
    const folder = new Folder(t, { "loops.frag": REWRITTEN, "lettering.frag": LETTERING });
    await assertMatches(folder, host, ["-e", "sdHeart(p)", "--view=-1,-1,1,1.2"]);
    await assertMatches(folder, host, ["-e", 'sdPath(p, "M-.7 -.6L.8 -.3Q0 0 .1 .9z")']);
    await assertMatches(folder, host, ["loops.frag"]);
    await assertMatches(folder, host, ["lettering.frag"]);
  });

  test(`${host}: the mouse and the members of a struct come from the host`, async (t) => {
    const folder = new Folder(t, { "a.frag": POINTING });
    const settings = [`--set=iMouse=${MOUSE},0,0`, `--set=uMouse=${MOUSE}`, "--set=mouse=.25,.125"];
    await assertMatches(folder, host, ["a.frag"], { settings });
  });

  test(`${host}: a picture stays upright`, async (t) => {
    const folder = new Folder(t, SAMPLING);
    folder.write("ramp.frag", "void main() { gl_FragColor.rg = gl_FragCoord.xy / 12.0; }");
    folder.limn("render", "ramp.frag", "--size=12x10", "-o", "ramp.png");
    const picture = folder.read("ramp.png");
    const draw = (name, sampler) =>
      assertMatches(folder, host, [name, `--set=${sampler}=ramp.png,linear,clamp`], { picture });
    await draw("toy.frag", "iChannel2");
    // For no host in particular, the comment asks for pictures the way the shader had them.
    if (host !== "plain") await draw("p5.frag", "photo");
    if (!host.startsWith("p5")) await draw("sized.frag", "iChannel1");
    if (host !== "plain" && host !== "glslcanvas") await draw("texels.frag", "iChannel0");
  });
}

test("the comment asks for what the shader reads, and for nothing else", async (t) => {
  const folder = new Folder(t, { "a.frag": `uniform float gain, spare, fixedGain;
    uniform vec2 u_mouse;
    void mainImage(out vec4 o, vec2 at) { o.r = gain * fixedGain * iTime; }` });
  const expected = {
    plain: ["float gain"],
    glslcanvas: ["float gain"],
    three: ["vec2 resolution", "float time", "float gain"],
    p5: ["float u_time", "float gain"],
  };
  for (const [host, names] of Object.entries(expected)) {
    const options = [`--host=${host}`, "-o-"];
    const text = String(folder.limn("export", "a.frag", "--set=fixedGain=2", ...options));
    assert.deepEqual(uniformsToSet(text).map((line) => line.split(":")[0]), names, host);
  }
});
