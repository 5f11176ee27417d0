// Agrees with the other tabs on which of the profile's keys this one plays under. slot-worker.js
// speaks for it.

import { attempt } from "./attempt.js";

// In sessionStorage, which outlives a reload: the key slot that this tab had.
const OWN_SLOT = "peercade/slot";
// In localStorage, before a slot: the mark of the tab that has taken it, until that closes.
const IN_USE = "peercade-slot/";
const mark = String(Math.random());
let slot;

const markOn = (slot) => attempt(() => localStorage.getItem(IN_USE + slot));

function release() {
  if (markOn(slot) === mark) localStorage.removeItem(IN_USE + slot);
}

function keep(taken) {
  release();
  slot = taken;
  attempt(() => sessionStorage.setItem(OWN_SLOT, slot));
  attempt(() => localStorage.setItem(IN_USE + slot, mark));
  return slot;
}

export function takeSlot() {
  const wanted = Number(attempt(() => sessionStorage.getItem(OWN_SLOT)) ?? 0);
  const worker = new Worker("slot-worker.js");
  addEventListener("pagehide", () => (worker.terminate(), release()));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  worker.postMessage(wanted);
  return new Promise((resolve, reject) => {
    // Nobody is going to object to a slot without a mark, so that is not waited for.
    if (markOn(wanted) === null) resolve(keep(wanted));
    worker.onerror = () => reject(new Error("one of its scripts did not arrive"));
    worker.onmessage = ({ data }) => {
      // While this tab was frozen, another became its player.
      if (data === "taken") return location.reload();
      // Two tabs have opened at once.
      if (slot !== undefined && slot !== data) location.reload();
      resolve(keep(data));
    };
  });
}
