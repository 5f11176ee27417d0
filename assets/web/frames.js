// When the game runs a frame: when something has happened, or its picture changes by itself.

// Runs one, and gives the milliseconds until the next.
let frame;
let isAsked = false;
let timer;

export function runFrames(callback) {
  frame = callback;
  askForFrame();
}

export function askForFrame() {
  if (isAsked || !frame) return;
  isAsked = true;
  requestAnimationFrame(() => {
    clearTimeout(timer);
    isAsked = false;
    const pauseMs = frame();
    if (pauseMs > 0) timer = setTimeout(askForFrame, pauseMs);
    else askForFrame();
  });
}
