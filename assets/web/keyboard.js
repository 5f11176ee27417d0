// The game hears keys on its canvas alone, and knows them by their place. This brings it those that
// are pressed on other elements, and what is printed on them.

import { report } from "./events.js";

const canvas = document.getElementById("game");
// The game takes every key but the browser's own shortcuts.
const isBrowsers = (event) => event.ctrlKey || event.metaKey || /^F\d/.test(event.key);

// The codes of the keys that the game takes to be down.
const held = new Set();

export function forwardKey(event) {
  if (event.type === "keyup" && !held.has(event.code)) return;
  if (!isBrowsers(event)) event.preventDefault();
  canvas.dispatchEvent(new KeyboardEvent(event.type, event));
}

function notePrinted(key, character) {
  if ([...character].length === 1) report({ kind: "printed", key, character });
}

// Only Chromium names the keys, and only on a secure page. Elsewhere the game learns them as they
// are pressed, and until then takes a browser from France or Belgium to have their keyboard.
async function readLayout() {
  const layout = await navigator.keyboard?.getLayoutMap?.().catch(() => {});
  layout?.forEach((character, key) => notePrinted(key, character));
  return layout?.size > 0;
}

readLayout().then((isKnown) => isKnown || (/^fr(-FR|-BE)?$/i.test(navigator.language) && notePrinted("KeyW", "z")));
canvas.addEventListener("keydown", (event) => {
  held.add(event.code);
  if (!isBrowsers(event)) event.preventDefault();
});
canvas.addEventListener("keyup", (event) => held.delete(event.code));
// Keys that are held stay so while the focus moves within the page, and no longer.
addEventListener("blur", (event) => {
  if (event.target === window) canvas.dispatchEvent(new FocusEvent("blur"));
  else if (event.target === canvas && event.relatedTarget?.closest("#widgets")) event.stopPropagation();
}, true);
