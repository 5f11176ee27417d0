// What the game asks of the page. Its other half is game/client/src/platform/browser.rs.

import { keepRelease } from "./releases.js";

const canvas = document.getElementById("game");
const fields = new Map();
let events = matchMedia("(pointer: coarse)").matches ? [{ kind: "touch_screen" }] : [];
let wake = () => {};
let started = false;
// A page always opens in its window.
let leftFullScreen = true;
// True while the game moves the focus, of which it need not be told.
let obeying = false;

// Says whether the page came from a Peercade server, which can introduce players.
let site;

export async function readSite() {
  const response = await fetch("site.json");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  site = await response.json();
}

function report(event) {
  if (obeying) return;
  const last = events.at(-1);
  if (event.kind === "edited" && last?.kind === "edited" && !last.submitted) events.pop();
  events.push(event);
  wake();
}

// A real text box brings the phone's keyboard, input methods and pasting, also over plain HTTP.
function createField(id) {
  const input = document.createElement("input");
  Object.assign(input, { id, className: "field", autocomplete: "off", spellcheck: false });
  const edited = (submitted) =>
    report({ kind: "edited", id, text: input.value.toWellFormed?.() ?? input.value, submitted });
  input.onfocus = () => {
    input.select();
    report({ kind: "focused", id });
  };
  input.onblur = () => report({ kind: "blurred" });
  input.oninput = () => edited(false);
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) edited(true);
    if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      canvas.focus();
    }
  };
  fields.set(id, document.body.appendChild(input));
  return input;
}

window.peercadePage = {
  address: () => location.origin + location.pathname + location.hash,
  option: (name) => new URLSearchParams(location.search).get(name) ?? undefined,
  on_event: (callback) => (wake = callback),
  show_title: (title) => (document.title = title),
  is_hidden: () => document.hidden,
  stopped: () => dispatchEvent(new Event("peercadestopped")),
  publish: (json) => (window.peercadeProbe = json),

  has_server: () => site.server === true,
  keep_release: keepRelease,

  show_fragment(fragment) {
    const hash = fragment ? `#${fragment}` : "";
    history.replaceState(null, "", location.pathname + location.search + hash);
  },

  // Called before every frame.
  take_events() {
    if (!started) {
      started = true;
      document.getElementById("loading").hidden = true;
      canvas.focus();
    }
    return JSON.stringify(events.splice(0));
  },

  show_fields(json) {
    const wanted = JSON.parse(json);
    obeying = true;
    for (const [id, input] of fields) {
      const field = wanted.find((field) => field.id === id);
      if (!field?.typing && document.activeElement === input) canvas.focus();
      if (!field && fields.delete(id)) input.remove();
    }
    for (const { id, box, text, hint, maxLength, typing } of wanted) {
      const input = fields.get(id) ?? createField(id);
      const [left, top, width, height] = box.map((pixels) => `${pixels}px`);
      Object.assign(input.style, { left, top, width, height });
      Object.assign(input, { maxLength, placeholder: hint, ariaLabel: hint });
      if (input.value !== text) input.value = text;
      if (typing && document.activeElement !== input) input.focus();
    }
    obeying = false;
  },

  // A plain-HTTP page has no `navigator.clipboard`, and this way works on every page.
  copy(text) {
    const holder = document.body.appendChild(document.createElement("textarea"));
    Object.assign(holder, { value: text, readOnly: true, className: "field" });
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    canvas.focus();
    return copied;
  },

  // Gives a square of premultiplied RGBA.
  draw_glyph(character, pixels) {
    const sheet = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const pen = Object.assign(sheet.getContext("2d", { willReadFrequently: true }), {
      font: `${pixels * 0.8}px sans-serif`,
      fillStyle: "white",
      textAlign: "center",
      textBaseline: "middle",
    });
    pen.fillText(character, pixels / 2, pixels * 0.53, pixels - 2);
    const { data } = pen.getImageData(0, 0, pixels, pixels);
    return Uint8Array.from(data, (byte, at) => (at % 4 === 3 ? byte : (byte * data[at | 3]) / 255));
  },

  take_left_full_screen() {
    const left = leftFullScreen;
    leftFullScreen = false;
    return left;
  },

  set_full_screen(full) {
    // A browser refuses unless the player has just pressed something.
    const change = full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {});
  },
};

// Browsers keep sound suspended until a gesture, and the game opens its output before any.
const speakers = [];
// Without Web Audio the game finds no output, and plays in silence.
window.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    speakers.push(this);
  }
};
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => speakers.forEach((speaker) => speaker.resume()), true);
}

// The game takes every key but the browser's own shortcuts.
canvas.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !/^F\d/.test(event.key)) event.preventDefault();
});
for (const kind of ["contextmenu", "wheel"]) {
  canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
}
addEventListener("fullscreenchange", () => {
  leftFullScreen = !document.fullscreenElement;
  wake();
});
addEventListener("gamepadconnected", () => wake());
// Another room's link on the same page changes only the fragment.
addEventListener("hashchange", () => location.reload());
