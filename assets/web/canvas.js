// Shows each frame's triangles with WebGL2, in one draw call over one texture. The desktop does the
// same in game/client/src/engine/desktop/canvas.rs.

import { askForFrame } from "./frames.js";

const PLACE = `#version 300 es
  uniform vec2 pixels;
  layout(location = 0) in vec2 position;
  layout(location = 1) in vec2 cornerUv;
  layout(location = 2) in vec4 cornerColor;
  out vec2 uv;
  out vec4 color;
  void main() {
    gl_Position = vec4(position / pixels * vec2(2, -2) + vec2(-1, 1), 0, 1);
    uv = cornerUv;
    color = cornerColor;
  }`;
// Colours are sRGB and premultiplied throughout.
const PAINT = `#version 300 es
  precision highp float;
  uniform sampler2D atlas;
  in vec2 uv;
  in vec4 color;
  out vec4 pixel;
  void main() {
    pixel = uv.x < 0.0 ? color : color * textureLod(atlas, uv, 0.0);
  }`;
// The numbers in a corner's position, its place in the texture, and its colour: a buffer each.
const CORNER = [2, 2, 4];
const RETRY_MS = 250;
// After this many tries for a new context, the player is told.
const SILENT_TRIES = 12;

const [game, notice] = ["game", "no-picture"].map((id) => document.getElementById(id));
// In CSS pixels.
let box = game.getBoundingClientRect();
let gl, buffers, pixels;
let hasTexture = false;

// Puts a new canvas on the page, and says whether the browser would draw in it.
export function openCanvas() {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!context) return false;
  [gl, hasTexture] = [context, false];
  game.replaceChildren(canvas);
  canvas.addEventListener("webglcontextlost", () => replaceCanvas(0), { once: true });

  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, PLACE], [gl.FRAGMENT_SHADER, PAINT]]) {
    const shader = gl.createShader(kind);
    // There is none if the context is lost again already.
    if (!shader) return true;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  pixels = gl.getUniformLocation(program, "pixels");
  buffers = CORNER.map((numbers, location) => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, numbers, gl.FLOAT, false, 0, 0);
    return buffer;
  });
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return true;
}

// A browser may never restore a lost context, so none is waited for. One that it took from a hidden
// tab is not asked for again until that shows.
function replaceCanvas(tries) {
  const attempt = () => {
    const isOpen = openCanvas();
    notice.hidden = isOpen || tries < SILENT_TRIES;
    isOpen ? askForFrame() : replaceCanvas(tries + 1);
  };
  setTimeout(() => requestAnimationFrame(attempt), RETRY_MS);
}

// Gives the canvas the screen's own pixels, and says how many those are.
export function fitCanvas() {
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
  return [width, height];
}

export function takeNewTexture(width, height) {
  if (hasTexture) return false;
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return (hasTexture = true);
}

export function writeTexture(x, y, width, height, rgba) {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
}

export function draw(ground, positions, uvs, colors, indices) {
  if (gl.isContextLost()) return;
  [positions, uvs, colors].forEach((numbers, at) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[at]);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STREAM_DRAW);
  });
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  gl.uniform2f(pixels, gl.canvas.width, gl.canvas.height);
  gl.clearColor(...ground, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
}

new ResizeObserver(([entry]) => {
  box = entry.contentRect;
  askForFrame();
}).observe(game);

// A window that is moved to another screen keeps its size.
(function watchPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchPixelRatio, { once: true });
  askForFrame();
})();
