// Running a .frag in the real glslCanvas, three.js and p5.js, and in a model of Shadertoy. Each is
// given only what the comment at the top of the .frag asks for.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after } from "node:test";

import { page, SOURCE } from "./harness.js";

/**
 * @typedef {object} Scene
 * @property {[number, number]} size
 * @property {number} time
 * @property {[number, number]} mouse In pixels from the lower left corner.
 * @property {Record<string, number | number[]>} [values] Of the user's own uniforms.
 * @property {Buffer} [picture] A PNG, for every sampler.
 *
 * @typedef {object} Job
 * @property {string} text
 * @property {string} vertex
 * @property {[number, number]} size
 * @property {number} time
 * @property {[number, number]} mouse In pixels from the lower left corner.
 * @property {Record<string, number | number[]>} values
 * @property {string[]} samplers
 * @property {string} picture A data address.
 */

const SCRIPTS = {
  "/glslCanvas.js": "glslCanvas/dist/GlslCanvas.js",
  "/p5.js": "p5/lib/p5.min.js",
  "/three.module.js": "three/build/three.module.js",
  "/three.core.js": "three/build/three.core.js",
};
const PAGE = `<!doctype html><meta charset="utf-8"><body>
  <script src="glslCanvas.js"></script><script src="p5.js"></script>`;

const server = http.createServer((request, response) => {
  const file = SCRIPTS[request.url];
  response.setHeader("Content-Type", file ? "text/javascript" : "text/html");
  response.end(file ? fs.readFileSync(path.join(SOURCE, "node_modules", file)) : PAGE);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => {
  server.close();
  server.closeAllConnections();
});
await page.goto(`http://127.0.0.1:${server.address().port}/`);

// ---- These run in the page. Each draws, and returns its WebGL context. ----

/** @type {(job: Job, image: HTMLImageElement) => WebGLRenderingContext} */
function runGlslCanvas({ text, size, time, mouse, values, samplers }, image) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  [canvas.width, canvas.height] = size;
  const sandbox = new globalThis.GlslCanvas(canvas, { antialias: false });
  sandbox.on("error", ({ error }) => {
    throw new Error(error);
  });
  sandbox.load(text);
  for (const [name, value] of Object.entries(values)) sandbox.setUniform(name, ...[value].flat());
  for (const name of samplers) sandbox.loadTexture(name, image);
  const { left, bottom } = canvas.getBoundingClientRect();
  sandbox.setMouse({ x: left + mouse[0], y: bottom - mouse[1] });
  // Its clock is the browser's.
  performance.now = () => sandbox.timeLoad + 1000 * time;
  sandbox.forceRender = true;
  sandbox.render();
  delete performance.now;
  cancelAnimationFrame(sandbox.animationFrameRequest);
  return sandbox.gl;
}

/** @type {(job: Job, image: HTMLImageElement) => Promise<WebGLRenderingContext>} */
async function runThree({ text, vertex, size, values, samplers }, image) {
  const THREE = await import(`${location.origin}/three.module.js`);
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.toneMapping = THREE.ACESFilmicToneMapping; // which declares more names
  renderer.setSize(...size);
  renderer.debug.onShaderError = (gl, program, _, shader) => {
    throw new Error(gl.getShaderInfoLog(shader) + gl.getProgramInfoLog(program));
  };
  const uniforms = {};
  for (const [name, value] of Object.entries(values)) uniforms[name] = { value };
  for (const name of samplers) {
    const options = { needsUpdate: true, minFilter: THREE.LinearFilter };
    uniforms[name] = { value: Object.assign(new THREE.Texture(image), options) };
  }
  const shaders = { vertexShader: vertex, fragmentShader: text };
  const material = new THREE.ShaderMaterial({ ...shaders, uniforms, transparent: true });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  renderer.render(mesh, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
  return renderer.getContext();
}

/** With no vertex shader, it is a filter. @type {typeof runThree} */
async function runP5({ text, vertex, size, values, samplers }, image) {
  const p = await new Promise((resolve) => {
    new globalThis.p5((sketch) => (sketch.setup = () => resolve(sketch)));
  });
  p.noLoop();
  p.createCanvas(...size, p.WEBGL);
  p.noStroke();
  const picture = image.src && (await p.loadImage(image.src));
  const shader = vertex ? p.createShader(vertex, text) : p.createFilterShader(text);
  if (vertex) p.shader(shader);
  for (const [name, value] of Object.entries(values)) shader.setUniform(name, value);
  for (const name of samplers) shader.setUniform(name, picture);
  p.clear();
  if (vertex) p.rect(0, 0, ...size);
  else p.filter(shader);
  return p.drawingContext;
}

/**
 * The site's script puts these declarations and this `main` before the text of the Image tab.
 * @type {typeof runGlslCanvas}
 */
function runShadertoy({ text, size, time, mouse }, image) {
  const channel = (i) => `uniform sampler2D iChannel${i};
    uniform struct { sampler2D sampler; vec3 size; float time; int loaded; } iCh${i};`;
  const head = `#version 300 es
    precision highp float; precision highp int;
    #define HW_PERFORMANCE 1
    uniform vec3 iResolution, iChannelResolution[4];
    uniform float iTime, iChannelTime[4], iSampleRate, iTimeDelta, iFrameRate;
    uniform vec4 iMouse, iDate;
    uniform int iFrame;
    ${[0, 1, 2, 3].map(channel).join("\n")}
    void mainImage(out vec4 c, in vec2 f);
    void st_assert(bool holds) {}
    void st_assert(bool holds, int number) {}
    out vec4 shadertoy_out_color;
    void main() {
      vec4 color = vec4(1e20);
      mainImage(color, gl_FragCoord.xy);
      shadertoy_out_color = vec4(color.xyz, 1.0);
    }\n`;
  const vertex = `#version 300 es
    void main() { gl_Position = vec4(4 * ivec2(gl_VertexID & 1, gl_VertexID / 2) - 1, 0, 1); }`;
  const gl = new OffscreenCanvas(...size).getContext("webgl2", { antialias: false });
  const program = gl.createProgram();
  for (const source of [vertex, head + text]) {
    const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const find = (name) => gl.getUniformLocation(program, name);
  gl.uniform3f(find("iResolution"), ...size, 1);
  gl.uniform1f(find("iTime"), time);
  gl.uniform4f(find("iMouse"), ...mouse, 0, 0);
  if (image.src) {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    for (let i = 0; i < 4; i++)
      gl.uniform3f(find(`iChannelResolution[${i}]`), image.width, image.height, 1);
  }
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return gl;
}

/** Returns the pixels in base 64. @type {(run: typeof runThree, job: Job) => Promise<string>} */
async function runAndRead(run, job) {
  const image = new Image();
  if (job.picture) await Object.assign(image, { src: job.picture }).decode();
  document.body.replaceChildren();
  const gl = await run(job, image);
  const [width, height] = job.size;
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.getExtension("WEBGL_lose_context").loseContext(); // a page may have only a few
  const row = (y) => String.fromCharCode(...pixels.subarray(4 * width * y, 4 * width * (y + 1)));
  return btoa(Array.from({ length: height }, (_, y) => row(height - 1 - y)).join(""));
}

// ---- Following the comment ----

const RUNNERS = {
  plain: runGlslCanvas,
  glslcanvas: runGlslCanvas,
  shadertoy: runShadertoy,
  three: runThree,
  p5: runP5,
  p5filter: runP5,
};
export const HOSTS = Object.keys(RUNNERS);

/** The indented lines after a heading. @type {(text: string, heading: RegExp) => string[]} */
function linesUnder(text, heading) {
  const block = text.match(new RegExp(`^// ${heading.source}.*\\n((?://     .*\\n)*)`, "m"));
  return (block?.[1] ?? "").split("\n").slice(0, -1).map((line) => line.slice(7));
}

/** The vertex shader that the guide gives, in the version of the comment. @param {string} text */
function p5Vertex(text) {
  const head = text.includes("shader in GLSL ES 3.00") ? "#version 300 es\nin" : "attribute";
  return `${head} vec3 aPosition;
    void main() { gl_Position = vec4(2.0 * aPosition.xy - 1.0, 0.0, 1.0); }`;
}

/** The comment's lines for the uniforms that the user must set. @param {string} text */
export function uniformsToSet(text) {
  return linesUnder(text, /Uniforms to set/).filter((line) => !line.includes("(automatic"));
}

/**
 * RGBA rows, top first, with the colours multiplied by alpha as on any canvas.
 * @type {(host: string, text: string, scene: Scene) => Promise<Buffer>}
 */
export async function drawInHost(host, text, { size, time, mouse, values = {}, picture }) {
  const job = { text, size, time, mouse, values: {}, samplers: [] };
  job.vertex = host === "p5" ? p5Vertex(text) : linesUnder(text, /For /).join("\n");
  job.picture = picture ? `data:image/png;base64,${picture.toString("base64")}` : "";
  for (const line of uniformsToSet(text)) {
    const [, type, name] = line.match(/^(\S+) ([^:,]+)/);
    const formerName = line.match(/which was (\S+)/)?.[1] ?? name;
    if (type === "sampler2D") job.samplers.push(name);
    else if (line.includes("the picture's width")) job.values[name] = size;
    else if (line.includes("the time in seconds")) job.values[name] = time;
    else if (line.includes("the mouse")) job.values[name] = mouse;
    else job.values[name] = values[formerName] ?? assert.fail(`no value for '${line}'`);
  }
  if (!picture) job.samplers = [];
  const call = `(${runAndRead})(${RUNNERS[host]}, ${JSON.stringify(job)})`;
  return Buffer.from(await page.evaluate(call), "base64");
}
