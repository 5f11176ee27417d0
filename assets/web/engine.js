// What the game needs of an engine: frames, devices, triangles and sound. Its other half is
// game/client/src/engine/page/mod.rs.

import { draw, fitCanvas, takeNewTexture, writeTexture } from "./canvas.js";
import { takeEvents } from "./events.js";
import { askForFrame, runFrames } from "./frames.js";
import { pollGamepads } from "./gamepads.js";
import "./keyboard.js";
import "./pointer.js";
import { playSound } from "./sound.js";
import { announce, showWidgets } from "./widgets.js";

window.peercadeEngine = {
  run_frames(frame) {
    document.getElementById("loading").hidden = true;
    document.getElementById("game").focus();
    runFrames(() => {
      pollGamepads();
      return frame(takeEvents(), ...fitCanvas(), devicePixelRatio);
    });
  },

  ask_for_frame: askForFrame,
  take_new_texture: takeNewTexture,
  write_texture: writeTexture,
  draw,
  play_sound: playSound,
  show_widgets: showWidgets,
  announce,

  // Of the whole page, so that its text boxes come along.
  set_full_screen(full) {
    // A browser refuses unless the player has just pressed something.
    const change = full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {});
  },
};
