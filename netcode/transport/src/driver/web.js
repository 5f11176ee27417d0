// The browser's side of web.rs.

// One for each engine, which ends its pause.
const wakers = new Set();

const TIMER = `let timer;
  onmessage = ({ data: ms }) => (clearTimeout(timer), (timer = setTimeout(() => postMessage(0), ms)));`;
const timerUrl = URL.createObjectURL(new Blob([TIMER], { type: "text/javascript" }));
const newTimer = () => new Worker(timerUrl);
// A worker takes a while to start, and a link leads into a room as soon as the page has loaded.
let spare = newTimer();

export function wakeAll() {
  wakers.forEach((wake) => wake());
}

// Calls `poll(hidden, closing)` for as long as that gives the least and the most milliseconds to pause.
// A hidden tab gets no frames and few timers, but its workers keep theirs. Each tick asks for the
// next, so that none pile up behind a slow frame.
export function keepPolling(poll) {
  const worker = spare ?? newTimer();
  spare = undefined;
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
      return worker.terminate();
    }
    if (!isWoken && most > least) wakeAt = performance.now() + least;
    worker.postMessage(isWoken ? least : most);
  };
  queueMicrotask(worker.onmessage);
}
