// Loads the game with a progress bar, or says plainly why it cannot run.

import "./files.js";
import "./page.js";

const [loading, progress, status] = ["loading", "progress", "status"].map((id) =>
  document.getElementById(id),
);

function fail(message) {
  loading.hidden = false;
  progress.hidden = true;
  status.textContent = message;
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

// Counts a copy of the response, so that the browser may still cache the code that it compiles.
async function showProgress(response) {
  const reader = response.clone().body.getReader();
  for (let part; !(part = await reader.read()).done; ) {
    progress.value += part.value.length;
    status.textContent = `Loading… ${Math.floor(progress.position * 100)}%`;
  }
  status.textContent = "Starting…";
}

async function load() {
  const [response, bindings] = await Promise.all([
    fetch("peercade_bg.wasm"),
    import("./peercade.js"),
  ]);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  await Promise.all([showProgress(response), bindings.default({ module_or_path: response })]);
}

const stopped = () => fail("Peercade has stopped. Reload the page to get back into your room.");
addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stopped());
addEventListener("peercadestopped", stopped);
document.getElementById("game").addEventListener("webglcontextlost", stopped);

if (hasWebGl2()) {
  load().catch((error) => fail(`Peercade could not be loaded: ${error.message}. Try reloading.`));
} else {
  fail(
    "Peercade needs WebGL2, which this browser lacks or has turned off. " +
      "Try a current Chrome, Firefox or Safari, or turn on hardware acceleration.",
  );
}
