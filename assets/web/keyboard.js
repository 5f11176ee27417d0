// The keys, whichever of the page's elements has the focus, and what is printed on them.

import { report } from "./events.js";

const game = document.getElementById("game");
// The game takes every key but the browser's own shortcuts.
const isBrowsers = (event) => event.ctrlKey || event.metaKey || /^F\d/.test(event.key);
// The settings name keys as the desktop does.
const desktopName = (name) => (name === " " ? "Space" : name.replace(/^Meta/, "Super"));

// The codes of the keys that the game takes to be down.
const held = new Set();

// Hands the game a `keydown` or a `keyup`.
export function reportKey(event) {
  const { code, key, repeat } = event;
  const down = event.type === "keydown";
  // A browser's autofill sends events without a key.
  if (!key || !(down ? held.add(code) : held.delete(code))) return;
  if (!isBrowsers(event)) event.preventDefault();
  const isNamed = /^[A-Z][A-Za-z0-9]+$/.test(key);
  const meaning = isNamed || key === " " ? { named: desktopName(key) } : { character: [...key][0] };
  report({ kind: "key", code: desktopName(code), meaning, text: isNamed ? null : key, down, repeat });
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
game.onkeydown = game.onkeyup = reportKey;

// Keys that are held stay so while the focus moves within the game, and no longer.
addEventListener("blur", (event) => {
  if (event.target !== window && (event.target !== game || event.relatedTarget?.closest("#widgets"))) return;
  held.clear();
  report({ kind: "keyboard_lost" });
}, true);
