// What the page has to tell the game in its next frame.

const events = [];
let wake = () => {};

export const onEvent = (callback) => (wake = callback);
export const askForFrame = () => wake();
export const takeEvents = () => JSON.stringify(events.splice(0));

export function report(event) {
  const last = events.at(-1);
  if (event.kind === "edited" && last?.kind === "edited" && !last.submitted) events.pop();
  events.push(event);
  wake();
}
