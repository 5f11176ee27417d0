// Real text boxes over those that the game draws. They bring the phone's keyboard, input methods
// and pasting, also over plain HTTP.

import { report } from "./events.js";
import { reportKey } from "./keyboard.js";

// What Safari calls the Enter that ends a composition, after it has ended.
const INPUT_METHOD_KEY = 229;
const game = document.getElementById("game");
const inputs = new Map();
// As the game last described them.
let fields = [];
// The box that an input method is at work in. Changing its text would end that.
let composing;

const described = (id) => fields.find((field) => field.id === id);

function createInput(id) {
  const input = document.createElement("input");
  Object.assign(input, { id, className: "field", dir: "auto", autocomplete: "off", spellcheck: false });
  const edited = (submitted) =>
    report({ kind: "edited", id, text: input.value.toWellFormed?.() ?? input.value, submitted });
  input.onfocus = () => {
    if (described(id)?.selects) input.select();
    report({ kind: "focused", id });
  };
  input.onblur = () => report({ kind: "blurred" });
  input.oninput = () => edited(false);
  input.addEventListener("compositionstart", () => (composing = input));
  input.addEventListener("compositionend", () => {
    composing = undefined;
    edited(false);
  });
  input.onkeydown = (event) => {
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) return;
    if (event.key === "Enter") {
      edited(true);
      // The next line may be begun before the game has taken this one.
      if (described(id)?.send) input.value = "";
    }
    if (event.key === "Escape") game.focus();
    if (event.key === "Tab" || event.key === "Shift") reportKey(event);
  };
  input.onkeyup = reportKey;
  inputs.set(id, input);
  return input;
}

export const inputFor = (id) => inputs.get(id) ?? createInput(id);

export function showFields(shown) {
  fields = shown;
  for (const [id, input] of inputs) {
    if (!described(id)?.typing && document.activeElement === input) game.focus();
    if (!described(id)) inputs.delete(id);
  }
  for (const { id, box, text, size, hint, typing, send } of fields) {
    const input = inputFor(id);
    const [left, top, width, height] = box.map((pixels) => `${pixels}px`);
    // An iPhone zooms in on a box whose text is smaller.
    Object.assign(input.style, { left, top, width, height, fontSize: `${Math.max(size, 16)}px` });
    Object.assign(input, { placeholder: hint, enterKeyHint: send ? "send" : "done" });
    if (input.value !== text && (input !== composing || text === "")) input.value = text;
    if (typing && document.activeElement !== input) input.focus();
  }
}

// A press on Send leaves the box its focus. A phone would otherwise put its keyboard away.
game.addEventListener("mousedown", (event) => {
  const [left, top, width, height] = described(document.activeElement?.id)?.send ?? [];
  const [x, y] = [event.clientX - left, event.clientY - top];
  if (x >= 0 && x < width && y >= 0 && y < height) event.preventDefault();
});
