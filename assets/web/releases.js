// Keeps a copy of the game for offline play, and replaces it with a new release only while no tab
// is in a room: everyone in a room needs the same release, also after a reload. Its other half is
// service-worker.js. A plain-HTTP page has no service worker, and always loads afresh.

import { attempt } from "./attempt.js";

// Each tab in a room shares this lock. Over a reload it is noted in sessionStorage.
const IN_ROOM = `peercade-room ${new URL(".", location)}`;
// How long the start waits to hear whether there is a new release.
const CHECK_MS = 1500;
// How long it waits for that release to take over, which reloads the page.
const TAKE_OVER_MS = 10_000;

const workers = attempt(() => navigator.locks && navigator.serviceWorker);
let unlock;

export function keepRelease(keep) {
  if (!workers || keep === Boolean(unlock)) return;
  if (keep) {
    const left = new Promise((resolve) => (unlock = resolve));
    navigator.locks.request(IN_ROOM, { mode: "shared" }, () => left).catch(() => {});
    attempt(() => sessionStorage.setItem(IN_ROOM, "yes"));
  } else {
    unlock();
    unlock = undefined;
    attempt(() => sessionStorage.removeItem(IN_ROOM));
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isNeeded = async () => (await navigator.locks.query()).held.some(({ name }) => name === IN_ROOM);

// Loads the newest release, if that is allowed.
async function update(onDownload, loading) {
  const registration = await workers.getRegistration();
  if (!registration || (await isNeeded())) return;
  await Promise.race([registration.update().catch(() => {}), pause(CHECK_MS)]);
  const { installing } = registration;
  if (installing) {
    onDownload();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  }
  if (!registration.waiting) return;
  // A request that the old worker has in hand as the new one takes over may never be answered.
  await Promise.allSettled(loading);
  if (await isNeeded()) return;
  registration.waiting.postMessage("take over");
  await pause(TAKE_OVER_MS);
}

// Settles once the game may start. `loading` are the promises of what the page is fetching.
export async function chooseRelease(onDownload, loading) {
  if (!workers) return;
  let { controller } = workers;
  workers.addEventListener("controllerchange", () => {
    // The first worker holds the release that is already running.
    if (controller && !unlock) location.reload();
    controller = workers.controller;
  });
  keepRelease(Boolean(attempt(() => sessionStorage.getItem(IN_ROOM))));
  if (controller && !unlock) await update(onDownload, loading).catch(console.warn);
}

export function keepForOffline() {
  workers?.register("service-worker.js", { updateViaCache: "none" }).catch(console.warn);
}
