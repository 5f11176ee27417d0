// A worker that holds one key slot for its tab. A tab that has crashed or is frozen does not
// answer, so its slot is free at once; a worker answers however busy or hidden its page is.
// Web Locks would need HTTPS, which a page on a LAN lacks.

// How long a claim must go without objection.
const OBJECTION_MS = 400;

const tabs = new BroadcastChannel("peercade-slots");
// Of two who claim one slot, the one that came first keeps it.
const since = Date.now() + Math.random();
const tried = new Set();
let slot;
let held = false;
let timer;

const announce = () => tabs.postMessage({ slot, since, held });

function claim(wanted) {
  tried.add((slot = wanted));
  announce();
  clearTimeout(timer);
  timer = setTimeout(() => {
    held = true;
    announce();
    postMessage(slot);
  }, OBJECTION_MS);
}

tabs.onmessage = ({ data: other }) => {
  if (other.slot !== slot) return;
  if (held && other.held) {
    if (since < other.since) postMessage("taken");
  } else if (held || (!other.held && since < other.since)) {
    announce();
  } else {
    let next = 0;
    while (tried.has(next)) next += 1;
    claim(next);
  }
};

onmessage = ({ data }) => claim(data);
