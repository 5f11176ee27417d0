// Real text boxes over those that the game draws. They bring the phone's keyboard, input methods
// and pasting, also over plain HTTP.

import { report } from "./events.js";

const canvas = document.getElementById("game");
const inputs = new Map();
// As the game last described them.
let fields = [];
// True while the game moves the focus, of which it need not be told.
let obeying = false;

const described = (id) => fields.find((field) => field.id === id);
const tell = (event) => obeying || report(event);

function createInput(id) {
  const input = document.createElement("input");
  Object.assign(input, { id, className: "field", autocomplete: "off", spellcheck: false });
  const edited = (submitted) =>
    tell({ kind: "edited", id, text: input.value.toWellFormed?.() ?? input.value, submitted });
  input.onfocus = () => {
    if (described(id)?.selects) input.select();
    tell({ kind: "focused", id });
  };
  input.onblur = () => tell({ kind: "blurred" });
  input.oninput = () => edited(false);
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      edited(true);
      // The next line may be begun before the game has taken this one.
      if (described(id)?.send) input.value = "";
    }
    if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      canvas.focus();
    }
  };
  inputs.set(id, document.body.appendChild(input));
  return input;
}

export function showFields(json) {
  fields = JSON.parse(json);
  obeying = true;
  for (const [id, input] of inputs) {
    if (!described(id)?.typing && document.activeElement === input) canvas.focus();
    if (!described(id) && inputs.delete(id)) input.remove();
  }
  for (const { id, box, text, hint, maxLength, typing, send } of fields) {
    const input = inputs.get(id) ?? createInput(id);
    const [left, top, width, height] = box.map((pixels) => `${pixels}px`);
    Object.assign(input.style, { left, top, width, height });
    Object.assign(input, { maxLength, placeholder: hint, ariaLabel: hint, enterKeyHint: send ? "send" : "done" });
    if (input.value !== text) input.value = text;
    if (typing && document.activeElement !== input) input.focus();
  }
  obeying = false;
}

// A press on Send leaves the box its focus. A phone would otherwise put its keyboard away.
canvas.addEventListener("mousedown", (event) => {
  const [left, top, width, height] = described(document.activeElement?.id)?.send ?? [];
  const [x, y] = [event.clientX - left, event.clientY - top];
  if (x >= 0 && x < width && y >= 0 && y < height) event.preventDefault();
});
