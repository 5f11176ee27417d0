// Loads the game with a progress bar, or says plainly why it cannot run.

import { openCanvas } from "./canvas.js";
import "./engine.js";
import { readSite } from "./page.js";
import { chooseRelease, keepForOffline } from "./releases.js";
import { openStore } from "./store.js";

const NO_WEBGL2 =
  "Peercade needs WebGL2, which this browser lacks or has turned off. " +
  "Try a current Chrome, Firefox or Safari, or turn on hardware acceleration.";
const PROGRESS_STEPS = 20;
const [progress, status] = ["progress", "status"].map((id) => document.getElementById(id));
const fail = window.peercadeFail;

// Counts a copy of the response, so that the browser may still cache the code that it compiles.
async function showProgress(response) {
  const reader = response.clone().body.getReader();
  for (let part, bytes = 0; !(part = await reader.read()).done; ) {
    if (progress.hidden) return;
    // Each change is a frame for the browser to draw.
    if ((bytes += part.value.length) < progress.value + progress.max / PROGRESS_STEPS) continue;
    progress.value = bytes;
    status.textContent = `Loading… ${Math.floor(progress.position * 100)}%`;
  }
  if (!progress.hidden) status.textContent = "Starting…";
}

async function compile() {
  const WASM = "application/wasm";
  let response = await fetch("peercade_bg.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // A browser compiles only what has this type, which not every host knows.
  if (response.headers.get("content-type") !== WASM) {
    response = new Response(response.body, { headers: { "content-type": WASM } });
  }
  return (await Promise.all([showProgress(response), WebAssembly.compileStreaming(response)]))[1];
}

async function load() {
  const showUpdate = () => {
    progress.hidden = true;
    status.textContent = "Fetching a new release…";
  };
  const loading = [compile(), import("./peercade.js"), readSite()];
  const ready = Promise.all([...loading, openStore(), chooseRelease(showUpdate, loading)]);
  // Only now, since the GPU takes a while, in which the rest can load.
  if (!openCanvas()) return fail(NO_WEBGL2);
  const [module, bindings] = await ready;
  keepForOffline();
  await bindings.default({ module_or_path: module });
}

const stopped = () => fail("Peercade has stopped. Reload the page to get back into your room.");
addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stopped());

load().catch((error) => fail(`Peercade could not be loaded: ${error.message}. Try reloading.`));
