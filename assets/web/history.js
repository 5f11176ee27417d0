// The address, and the browser's Back.
//
// Away from the home screen the page stands on a second entry of the history. Back then lands on the
// first, from where the page steps forward again and lets the game go back one screen.

import { report } from "./events.js";

const [FIRST, SECOND] = ["peercade-first", "peercade-second"];
// The page's own parameters. Others come from chat programs, and may hide a room's code.
const OPTIONS = ["probe", "fps"];

let shown = location.href;
let canGoBack = false;
let hasSecond = history.state === SECOND;
if (!hasSecond) history.replaceState(FIRST, "");

export function showFragment(fragment) {
  const url = new URL(location.href);
  url.search = new URLSearchParams([...url.searchParams].filter(([name]) => OPTIONS.includes(name)));
  url.hash = fragment ?? "";
  history.replaceState(history.state, "", (shown = url.href));
}

export function setCanGoBack(can) {
  canGoBack = can;
  if (can && !hasSecond) history.pushState(SECOND, "");
  hasSecond ||= can;
}

addEventListener("popstate", ({ state }) => {
  // Another room's link on the same page changes only the fragment.
  if (state !== FIRST && state !== SECOND) return location.reload();
  history.replaceState(state, "", shown);
  if (state === SECOND) return;
  // A new entry would not do: without a press between, browsers skip it and leave the page.
  if (canGoBack) {
    history.forward();
    report({ kind: "back" });
  } else {
    hasSecond = false;
    history.back();
  }
});
