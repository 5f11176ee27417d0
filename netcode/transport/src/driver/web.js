// The browser's side of web.rs.

// Calls `turn(hidden, closing)` until it returns false. A hidden tab gets no frames and few timers, but its
// workers keep theirs. Each tick asks for the next, so that none pile up behind a slow frame.
export function keepTurning(turn, pauseMs) {
  const source = `onmessage = () => setTimeout(() => postMessage(0), ${pauseMs});`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  const lastTurn = () => turn(true, true);
  addEventListener("pagehide", lastTurn);
  worker.onmessage = () => {
    if (turn(document.hidden, false)) {
      worker.postMessage(0);
    } else {
      removeEventListener("pagehide", lastTurn);
      worker.terminate();
      URL.revokeObjectURL(url);
    }
  };
  worker.postMessage(0);
}
