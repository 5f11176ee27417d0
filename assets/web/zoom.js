// Lets the player zoom the page. The game fills its window however large that is, so it has to be
// told of the zoom, or would just draw itself at the same size again.

import { attempt } from "./attempt.js";
import { askForFrame } from "./frames.js";

// In localStorage: the last zoom, and the pixel ratio that it gave. A browser keeps a site's zoom.
const KEPT = "peercade-zoom";
const game = document.getElementById("game");
const kept = attempt(() => JSON.parse(localStorage.getItem(KEPT)));
let factor = kept?.ratio === devicePixelRatio && kept.factor > 0 ? kept.factor : 1;
let [ratio, width] = [devicePixelRatio, innerWidth];
let takesGestures = false;

export const zoom = () => factor;

// Zooming changes the ratio and leaves the window its real pixels. Another screen does the reverse.
addEventListener("resize", () => {
  const change = devicePixelRatio / ratio;
  if (change !== 1 && Math.abs((innerWidth * change) / width - 1) < 0.02) factor *= change;
  [ratio, width] = [devicePixelRatio, innerWidth];
  if (change !== 1) attempt(() => localStorage.setItem(KEPT, JSON.stringify({ ratio, factor })));
  askForFrame();
});

// Whoever has pinched the page larger must be able to pinch it back.
function allowPinching() {
  game.style.touchAction = takesGestures && visualViewport.scale < 1.01 ? "none" : "pinch-zoom";
}

export function setTakesGestures(takes) {
  if (takes === takesGestures) return;
  takesGestures = takes;
  allowPinching();
}

visualViewport.addEventListener("resize", allowPinching);
game.addEventListener("wheel", (event) => (takesGestures || !event.ctrlKey) && event.preventDefault(), { passive: false });
