// The profile's files, in IndexedDB. Its other half is game/profile/src/store/browser.rs.
//
// The game reads and writes without waiting, so every tab holds all files in memory, and tells the
// others what it changes.

import { attempt } from "./attempt.js";
import { askForFrame } from "./frames.js";
import { takeSlot } from "./slot.js";

// In localStorage, before a file's name: where format 1 kept it, and a write that is on its way.
const FORMER = "peercade/";
const JOURNAL = "peercade-journal/";
// An import writes too much for the journal, and its file is still there if the page is closed.
const JOURNALLED_WRITES = 16;
// Some browsers never answer where they block storage.
const OPEN_MS = 10_000;

const files = new Map();
const tabs = attempt(() => new BroadcastChannel("peercade-files"));
// The latest write of each file that IndexedDB has yet to finish.
const pending = new Map();
const failures = [];
let database;
let slot;
// The answer to asking that the files be kept, once that is known.
let isKept = false;
let hasAsked = false;
// Safari's engine, which every browser on an iPhone has, clears a site that has gone unvisited for
// seven days, unless it is on the home screen.
const clearsUnused = navigator.vendor === "Apple Computer, Inc." && !navigator.standalone;

export const mayBeCleared = () => clearsUnused && !isKept;

// A page over plain HTTP cannot ask.
function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().then((granted) => (isKept = granted), () => {});
  hasAsked = true;
}

const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
const toBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });

function remember(name, bytes) {
  if (bytes) files.set(name, bytes);
  else files.delete(name);
}

// Says whether it was stored. Without `bytes` the file is removed.
async function write(name, bytes) {
  const mine = {};
  remember(name, bytes);
  tabs?.postMessage([name, bytes]);
  pending.set(name, mine);
  // A page that is closed now may take the transaction with it, but not what localStorage has.
  attempt(() => localStorage.removeItem(JOURNAL + name));
  if (bytes && pending.size <= JOURNALLED_WRITES) {
    attempt(() => localStorage.setItem(JOURNAL + name, toText(bytes)));
  }
  try {
    const transaction = database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    bytes ? store.put(bytes, name) : store.delete(name);
    transaction.commit?.();
    await settled(transaction);
    if (pending.get(name) === mine) attempt(() => localStorage.removeItem(JOURNAL + name));
    return true;
  } catch (error) {
    const full = error?.name === "QuotaExceededError";
    failures.push([name, full ? "the storage is full" : `the browser refuses (${error?.name})`]);
    askForFrame();
    return false;
  } finally {
    if (pending.get(name) === mine) pending.delete(name);
  }
}

async function openDatabase() {
  const request = indexedDB.open("peercade", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  const late = new Promise((_, reject) => setTimeout(reject, OPEN_MS));
  const opened = await Promise.race([settled(request), late]);
  const store = opened.transaction("files").objectStore("files");
  const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(settled));
  names.forEach((name, at) => files.set(name, contents[at]));
  return opened;
}

// The names after `prefix` in localStorage, each with its text.
const itemsUnder = (prefix) =>
  Object.entries(attempt(() => ({ ...localStorage })) ?? {})
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, text]) => [key.slice(prefix.length), text]);

// Takes in what format 1 left in localStorage. An item goes only once IndexedDB has it, and one
// whose name is taken stays where it is.
function migrate() {
  for (const [name, text] of itemsUnder(FORMER)) {
    const remove = () => localStorage.removeItem(FORMER + name);
    const isReplay = name.startsWith("replays/");
    const bytes = attempt(() => (isReplay ? toBytes(atob(text)) : new TextEncoder().encode(text)));
    if (name.startsWith("locks/")) remove();
    else if (!bytes) failures.push([name, "it is damaged, and stays in localStorage"]);
    else if (!files.has(name)) save(name, bytes).then((stored) => stored && remove());
    else if (toText(files.get(name)) === toText(bytes)) remove();
  }
}

// Where storage is blocked, what could be read is still there for this page.
const save = async (name, bytes) => (database ? write(name, bytes) : void remember(name, bytes));

export async function openStore() {
  let heard = [];
  tabs?.addEventListener("message", ({ data }) => (heard ? heard.push(data) : remember(...data)));
  [database, slot] = await Promise.all([openDatabase().catch(() => undefined), tabs ? takeSlot() : 0]);
  heard.forEach((change) => remember(...change));
  heard = undefined;
  itemsUnder(JOURNAL).forEach(([name, text]) => save(name, toBytes(text)));
  migrate();
  if (clearsUnused) askToKeep();
}

window.peercadeStore = {
  slot: () => slot,
  get: (name) => files.get(name),
  takeFailures: () => JSON.stringify(failures.splice(0)),

  names(folder) {
    const within = [...files.keys()].filter((name) => name.startsWith(`${folder}/`));
    return within.map((name) => name.slice(folder.length + 1));
  },

  put(name, bytes) {
    if (!database) throw "the browser blocks storage here";
    // Firefox puts the question to the player, so it waits until there is something to lose.
    if (name.startsWith("matches/")) askToKeep();
    write(name, bytes);
  },
};
