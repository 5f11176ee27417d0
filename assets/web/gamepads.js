// Gamepads. A browser has no event for their buttons, so they are asked.

import { attempt } from "./attempt.js";
import { report } from "./events.js";

// In the order of the standard mapping, by the names that the settings have for them.
const BUTTONS = `South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2 Select Start
  LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight Mode`.split(/\s+/);
// How often they are asked between frames.
const POLL_MS = 25;
// A stick at rest trembles by less.
const DEAD_ZONE = 0.2;

// What the game knows of each that is plugged in, by its index.
let known = new Map();
let timer;

function describe({ index, buttons, axes: [x = 0, y = 0] }) {
  const held = BUTTONS.map((_, at) => Boolean(buttons[at]?.pressed));
  return [index, { held, stick: Math.hypot(x, y) < DEAD_ZONE ? { x: 0, y: 0 } : { x, y } }];
}

const connected = () => [...(attempt(() => navigator.getGamepads()) ?? [])].filter((pad) => pad?.connected);

export function pollGamepads() {
  // Asking would keep the browser polling them too.
  if (document.hidden) return;
  const now = new Map(connected().map(describe));
  const ids = [...now.keys()];
  if (ids.join() !== [...known.keys()].join()) report({ kind: "pads", ids });
  for (const [id, { held, stick }] of now) {
    const before = known.get(id);
    held.forEach((down, at) => {
      if (down !== Boolean(before?.held[at])) report({ kind: "pad_button", id, name: BUTTONS[at], down });
    });
    if (stick.x !== before?.stick.x || stick.y !== before?.stick.y) report({ kind: "pad_stick", id, ...stick });
  }
  known = now;
  clearTimeout(timer);
  if (now.size > 0) timer = setTimeout(pollGamepads, POLL_MS);
}

for (const kind of ["gamepadconnected", "gamepaddisconnected"]) addEventListener(kind, pollGamepads);
document.addEventListener("visibilitychange", pollGamepads);
