// Shapes and draws the lines that need more than the game's own font. Its other half is
// game/client/src/platform/page_text.rs.

import { askForFrame } from "./frames.js";

// The size that lines are measured at.
const EM = 100;
const sheet = document.createElement("canvas");
const pen = sheet.getContext("2d", { willReadFrequently: true });
const font = (isBold, size) => `${isBold ? "bold " : ""}${size}px Peercade, sans-serif`;

window.peercadeText = {
  add_font(file, isBold) {
    const face = new FontFace("Peercade", file.slice(), { weight: isBold ? "bold" : "normal" });
    document.fonts.add(face);
    face.loaded.then(askForFrame);
  },

  width(text, isBold) {
    pen.font = font(isBold, EM);
    return pen.measureText(text).width / EM;
  },

  // Gives premultiplied RGBA.
  draw(text, isBold, isRtl, [width, height, x, y, size, slant, stroke], color) {
    Object.assign(sheet, { width, height });
    const ink = `rgb(${color.join()})`;
    Object.assign(pen, { font: font(isBold, size), fillStyle: ink, strokeStyle: ink, lineWidth: stroke });
    Object.assign(pen, { direction: isRtl ? "rtl" : "ltr", textAlign: "left", lineJoin: "round" });
    pen.transform(1, 0, -slant, 1, x, y);
    // Some fonts are wider when small, and nothing may be cut off.
    const most = width - 1.5 * x;
    if (stroke > 0) pen.strokeText(text, 0, 0, most);
    pen.fillText(text, 0, 0, most);
    const { data } = pen.getImageData(0, 0, width, height);
    for (let at = 0; at < data.length; at++) if (at % 4 < 3) data[at] *= data[at | 3] / 255;
    return new Uint8Array(data.buffer);
  },
};
