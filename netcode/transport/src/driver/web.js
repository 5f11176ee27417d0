// The browser's side of web.rs.

// One for each engine, which ends its pause.
const wakers = new Set();

export function wakeAll() {
  wakers.forEach((wake) => wake());
}

// Calls `poll(hidden, closing)` for as long as that gives the least and the most milliseconds to pause.
// A hidden tab gets no frames and few timers, but its workers keep theirs. Each tick asks for the
// next, so that none pile up behind a slow frame.
export function keepPolling(poll) {
  const source = `let timer;
    onmessage = ({ data: ms }) => (clearTimeout(timer), (timer = setTimeout(() => postMessage(0), ms)));`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  // When a long pause may be ended.
  let wakeAt;
  let isWoken = false;
  const wake = () => {
    if (wakeAt !== undefined) worker.postMessage(wakeAt - performance.now());
    [wakeAt, isWoken] = [undefined, true];
  };
  const lastPoll = () => poll(true, true);
  wakers.add(wake);
  addEventListener("pagehide", lastPoll);
  worker.onmessage = () => {
    [wakeAt, isWoken] = [undefined, false];
    const [least, most] = poll(document.hidden, false) ?? [];
    if (least === undefined) {
      wakers.delete(wake);
      removeEventListener("pagehide", lastPoll);
      worker.terminate();
      return URL.revokeObjectURL(url);
    }
    if (!isWoken && most > least) wakeAt = performance.now() + least;
    worker.postMessage(isWoken ? least : most);
  };
  worker.postMessage(0);
}
