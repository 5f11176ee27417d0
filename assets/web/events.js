// What the page has to tell the game in its next frame. Its other half is
// game/client/src/engine/page/events.rs.

import { askForFrame } from "./frames.js";

const events = [];
let isSilent = false;

export const takeEvents = () => events.splice(0).map((event) => JSON.stringify(event)).join("\n");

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
  askForFrame();
}
