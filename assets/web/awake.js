// Keeps the screen on while the player only looks. Browsers allow it on secure pages.

let wanted = false;
// The promise of a lock. The browser ends the lock whenever the page is hidden.
let lock;

function renew() {
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

export function keepAwake(keep) {
  if (keep === wanted) return;
  wanted = keep;
  renew();
}

document.addEventListener("visibilitychange", renew);
// Safari grants one only after a press.
addEventListener("pointerup", async () => wanted && (await lock)?.released !== false && renew());
