// Real elements over the widgets that the game draws, for screen readers. They are not seen, and
// leave the mouse and the keys to the game. Its other half is game/client/src/engine/page/widgets.rs.

import { report, silently } from "./events.js";
import { inputFor, showFields } from "./fields.js";
import { reportKey } from "./keyboard.js";

const [game, layer, log] = ["game", "widgets", "announcements"].map((id) => document.getElementById(id));
const TAGS = { heading: "h2", text: "p", button: "button", switch: "button", slider: "input" };
const KEPT_ANNOUNCEMENTS = 8;
// By the id of their node. Text boxes are in fields.js.
let elements = new Map();
let selected;

function create({ id, role }) {
  const element = Object.assign(document.createElement(TAGS[role]), { className: "widget", dir: "auto" });
  element.dataset.role = role;
  if (role === "heading" || role === "text") return element;
  if (role === "switch") element.setAttribute("role", role);
  if (role === "slider") {
    Object.assign(element, { type: "range", step: 1 });
    element.oninput = () => report({ kind: "slid", id, value: element.value / 100 });
  } else {
    element.onclick = () => report({ kind: "pressed", id });
  }
  element.onfocus = () => report({ kind: "selected", id });
  // The game selects no button of a running match, so there the browser presses it.
  element.onkeydown = element.onkeyup = (event) =>
    (id === selected || !["Enter", " "].includes(event.key)) && reportKey(event);
  return element;
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function update(element, { role, name, state, box, enabled }) {
  if (element.tagName === "INPUT") setAttribute(element, "aria-label", name);
  else if (element.textContent !== name) element.textContent = name;
  if (role === "textbox") return;
  if (role === "slider") element.value = Math.round(state * 100);
  else setAttribute(element, role === "switch" ? "aria-checked" : "aria-pressed", state);
  setAttribute(element, "aria-disabled", enabled ? null : true);
  const [left, top, width, height] = box.map((pixels) => `${Math.round(pixels)}px`);
  Object.assign(element.style, { left, top, width, height });
}

function showNodes(nodes) {
  const find = (node) => {
    const known = node.role === "textbox" ? inputFor(node.id) : elements.get(node.id);
    return node.role === "textbox" || known?.dataset.role === node.role ? known : create(node);
  };
  elements = new Map(nodes.map((node) => [node.id, find(node)]));
  const wanted = new Set(elements.values());
  for (const child of [...layer.children]) {
    if (wanted.has(child)) continue;
    if (child === document.activeElement) game.focus();
    child.remove();
  }
  // An element that is moved loses the focus, so the others move round that one.
  let next = layer.firstElementChild;
  for (const node of nodes) {
    const element = elements.get(node.id);
    update(element, node);
    if (element === next || (element === document.activeElement && element.isConnected)) {
      next = element.nextElementSibling;
    } else {
      layer.insertBefore(element, next);
    }
  }
}

export function showWidgets(json) {
  const frame = JSON.parse(json);
  silently(() => {
    const focused = document.activeElement;
    if (frame.nodes) showNodes(frame.nodes);
    setAttribute(layer, "role", frame.dialog === null ? null : "dialog");
    setAttribute(layer, "aria-label", frame.dialog);
    showFields(frame.fields);
    // Until the selection moves, a screen reader may have put the focus anywhere.
    const moved = frame.selected !== selected || focused !== document.activeElement;
    selected = frame.selected;
    if (!moved || frame.fields.some((field) => field.typing)) return;
    // The focus would give a text box the keyboard.
    const element = elements.get(selected);
    (element?.dataset.role ? element : game).focus({ preventScroll: true });
  });
}

export function announce(text) {
  log.append(Object.assign(document.createElement("p"), { textContent: text, dir: "auto" }));
  while (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild.remove();
}
