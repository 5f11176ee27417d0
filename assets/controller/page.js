// A phone as a controller. It knows no game: the desktop says what to show, and is told what is held.
// The messages are in game/client/src/phones/messages.rs.

const HEARTBEAT_MS = 500;
const SILENCE_MS = 2500;
const RETRY_MS = 500;
// The share of the stick's radius in which a thumb holds nothing.
const DEAD_ZONE = 0.16;

const $ = (id) => document.getElementById(id);
const random = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (it) => it.toString(36)).join("");
// Whoever has this token is this player. Where storage is blocked it lasts until a reload.
const saved = { token: random(), name: "", ...attempt(() => JSON.parse(localStorage.peercadeController)) };
// This outlasts a reload, but a new scan asks again.
let joined = attempt(() => sessionStorage.peercadeController) === "true";

let socket;
let heardAt = 0;
let roomLink;
let hits;
// What each finger holds.
const fingers = new Map();

function attempt(work) {
  try {
    return work();
  } catch {}
}

function setJoined(value) {
  joined = value;
  attempt(() => (sessionStorage.peercadeController = joined));
  $("welcome").hidden = joined;
  $("pad").hidden = !joined;
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message ? JSON.stringify(message) : "");
}

function greet() {
  if (joined) send({ kind: "hello", token: saved.token, name: saved.name });
}

function connect() {
  if (socket || document.hidden) return;
  socket = new WebSocket(`ws://${location.host}/pad${location.search}`);
  heardAt = performance.now();
  socket.onopen = () => {
    $("notice").textContent = "";
    greet();
  };
  socket.onclose = ({ reason }) => disconnect(reason);
  socket.onmessage = ({ data }) => {
    heardAt = performance.now();
    if (data) show(JSON.parse(data));
  };
}

// A closed socket tells the desktop at once that a bot should steer.
function disconnect(reason) {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  fingers.clear();
  hold();
  $("pad").classList.add("lost");
  $("text").textContent = $("notice").textContent = reason || "Looking for the big screen…";
  setTimeout(connect, RETRY_MS);
}

function show(message) {
  if (message.kind === "welcome") {
    roomLink = message.link;
    $("play-here").hidden = !roomLink;
  } else if (message.kind === "dismissed") {
    setJoined(false);
    $("notice").textContent = message.text;
  } else {
    showPad(message);
  }
}

function showPad(pad) {
  $("pad").classList.remove("lost");
  document.documentElement.style.setProperty("--seat", pad.color);
  const emblem = $("emblems").content.children[pad.seat];
  $("emblem").replaceChildren(...(emblem ? [emblem.cloneNode(true)] : []));
  $("player").textContent = pad.name;
  if ($("text").textContent !== pad.text) $("text").textContent = pad.text;
  $("emotes").hidden = !pad.emotes;
  $("stick").hidden = !pad.stick;
  $("stick").className = pad.stick ?? "";
  fill($("buttons"), pad.buttons, (button, { control, color }) => {
    button.dataset.control = control;
    button.style.background = color;
  });
  fill($("choices"), pad.choices, (button, { enabled, selected }) => {
    button.disabled = !enabled;
    button.ariaPressed = selected || null;
  });
  if (pad.hits > hits) showHit();
  hits = pad.hits;
}

// A button that stays is kept, so that a finger on it goes on holding it.
function fill(parent, items, update) {
  const ids = items.map((item) => `${parent.id}-${item.id ?? item.control}`);
  for (const old of [...parent.children]) if (!ids.includes(old.id)) old.remove();
  items.forEach((item, at) => {
    const button = $(ids[at]) ?? Object.assign(document.createElement("button"), { id: ids[at], value: item.id });
    if (parent.children[at] !== button) parent.insertBefore(button, parent.children[at]);
    if (button.textContent !== item.label) button.textContent = item.label;
    update(button, item);
  });
}

function showHit() {
  navigator.vibrate?.(120);
  $("pad").classList.add("hit");
}

let held = "";

function hold() {
  const controls = [...new Set(fingers.values())].filter((control) => control);
  if (controls.join() === held) return;
  held = controls.join();
  send({ kind: "hold", controls });
  for (const button of document.querySelectorAll("[data-control]")) {
    button.classList.toggle("held", controls.includes(button.dataset.control));
  }
}

function direction({ clientX, clientY }) {
  const { left, top, width } = $("stick").getBoundingClientRect();
  const x = (clientX - left) / (width / 2) - 1;
  const y = $("stick").className === "sideways" ? 0 : (clientY - top) / (width / 2) - 1;
  if (Math.hypot(x, y) < DEAD_ZONE) return null;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}

// A thumb may roll from one button to the other without lifting.
function buttonAt({ clientX, clientY, pointerId }) {
  const button = document.elementFromPoint(clientX, clientY)?.closest("#buttons button");
  return button?.dataset.control ?? fingers.get(pointerId) ?? null;
}

function press(finger, control) {
  fingers.set(finger, control);
  hold();
}

function release(finger) {
  fingers.delete(finger);
  hold();
}

for (const [area, controlAt] of [[$("stick"), direction], [$("buttons"), buttonAt]]) {
  area.onpointerdown = (event) => {
    area.setPointerCapture(event.pointerId);
    press(event.pointerId, controlAt(event));
  };
  area.onpointermove = (event) => fingers.has(event.pointerId) && press(event.pointerId, controlAt(event));
  // A click without a pointer comes from a screen reader or a keyboard.
  area.onclick = ({ detail, pointerType, target }) => {
    if (detail !== 0 || pointerType) return;
    press("click", target.dataset.control);
    release("click");
  };
}
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, ({ pointerId }) => release(pointerId));

$("choices").onclick = ({ target }) => target.value && send({ kind: "choose", id: target.value });
[...$("emotes").children].forEach((button, emote) => (button.onclick = () => send({ kind: "react", emote })));
$("pad").oncontextmenu = (event) => event.preventDefault();
$("pad").onanimationend = () => $("pad").classList.remove("hit");

$("welcome").onsubmit = (event) => {
  event.preventDefault();
  $("notice").textContent = "";
  saved.name = $("name").value;
  attempt(() => (localStorage.peercadeController = JSON.stringify(saved)));
  setJoined(true);
  greet();
  if (matchMedia("(pointer: coarse)").matches) document.documentElement.requestFullscreen?.().catch(() => {});
};

$("play-here").onclick = () => {
  if (!$("name").reportValidity()) return;
  const url = new URL(roomLink);
  url.searchParams.set("name", $("name").value);
  location.assign(url);
};

$("leave").onclick = () => {
  if (!confirm("Leave the game?")) return;
  send({ kind: "leave" });
  setJoined(false);
};

// Only a secure page has a wake lock, and one from a desktop is not. Browsers also keep the screen on
// while a video plays.
let isAwake = false;

function keepAwake() {
  if (isAwake || !joined) return;
  isAwake = true;
  navigator.wakeLock?.request("screen").catch(() => {});
  $("awake").play().catch(() => (isAwake = false));
}

const picture = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
$("awake").srcObject = picture.captureStream();
addEventListener("pointerup", keepAwake);
addEventListener("submit", keepAwake);

document.addEventListener("visibilitychange", () => {
  isAwake = false;
  if (document.hidden) return disconnect();
  connect();
  keepAwake();
});

setInterval(() => {
  Object.assign(picture.getContext("2d"), { fillStyle: "#0d0b21" }).fillRect(0, 0, 2, 2);
  if (performance.now() > heardAt + SILENCE_MS) disconnect();
  send();
}, HEARTBEAT_MS);

$("name").value = saved.name;
setJoined(joined);
connect();
keepAwake();
