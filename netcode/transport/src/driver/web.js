// The browser's side of web.rs.

// Calls `poll(hidden, closing)` until it returns false. A hidden tab gets no frames and few timers, but its
// workers keep theirs. Each tick asks for the next, so that none pile up behind a slow frame.
export function keepPolling(poll, pauseMs) {
  const source = `onmessage = () => setTimeout(() => postMessage(0), ${pauseMs});`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  const lastPoll = () => poll(true, true);
  addEventListener("pagehide", lastPoll);
  worker.onmessage = () => {
    if (poll(document.hidden, false)) {
      worker.postMessage(0);
    } else {
      removeEventListener("pagehide", lastPoll);
      worker.terminate();
      URL.revokeObjectURL(url);
    }
  };
  worker.postMessage(0);
}
