// The mouse, its wheel, fingers and pens.

import { report } from "./events.js";

// The pixels that a trackpad scrolls for one notch of a wheel.
const NOTCH_PIXELS = 60;
const [MAIN_BUTTON, SECOND_BUTTON] = [0, 2];
const game = document.getElementById("game");
const isMouse = (event) => event.pointerType === "mouse";

function reportPointer(phase, event) {
  const [x, y] = [event.clientX, event.clientY].map((css) => css * devicePixelRatio);
  report({ kind: "pointer", finger: isMouse(event) ? null : event.pointerId, phase, x, y });
}

// A mouse's button that changes while another is held comes as a move.
function reportMouse(event) {
  const [isMainDown, isSecondDown] = [event.buttons & 1, event.buttons & 2];
  reportPointer(event.button !== MAIN_BUTTON ? "move" : isMainDown ? "down" : "up", event);
  if (event.button === SECOND_BUTTON && isSecondDown) report({ kind: "second_click" });
}

for (const phase of ["down", "move", "up"]) {
  game.addEventListener(`pointer${phase}`, (event) => {
    if (isMouse(event)) reportMouse(event);
    else if (phase !== "move" || event.buttons) reportPointer(phase, event);
    // A drag goes on over a text box, and outside the window.
    if (phase === "down" && event.isTrusted) game.setPointerCapture(event.pointerId);
  });
}
game.addEventListener("pointercancel", (event) => reportPointer("cancel", event));
game.addEventListener("pointerleave", (event) => isMouse(event) && reportPointer("cancel", event));
game.addEventListener("contextmenu", (event) => event.preventDefault());

function reportWheel({ deltaY, deltaMode }) {
  report({ kind: "wheel", notches: -deltaY / (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? NOTCH_PIXELS : 1) });
}
game.addEventListener("wheel", reportWheel, { passive: true });
