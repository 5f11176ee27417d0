// What the page has to tell the game in its next frame.

const events = [];
let wake = () => {};
let isSilent = false;

export const onEvent = (callback) => (wake = callback);
export const askForFrame = () => wake();
export const takeEvents = () => JSON.stringify(events.splice(0));

// For what the page does at the game's word, of which that need not be told.
export function silently(action) {
  isSilent = true;
  try {
    action();
  } finally {
    isSilent = false;
  }
}

export function report(event) {
  if (isSilent) return;
  const last = events.at(-1);
  if (event.kind === "edited" && last?.kind === "edited" && !last.submitted) events.pop();
  events.push(event);
  wake();
}
