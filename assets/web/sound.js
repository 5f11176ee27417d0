// Keeps the game's sound output running. Browsers suspend it until a gesture, and again when its
// device is unplugged or a call comes in.

const speakers = [];
const resume = () => speakers.forEach((speaker) => speaker.state === "running" || speaker.resume().catch(() => {}));
const RETRY_MS = 1000;

// Without Web Audio the game finds no output, and plays in silence.
window.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    speakers.push(this);
    this.addEventListener("statechange", () => setTimeout(resume, RETRY_MS));
  }
};
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, resume, true);
document.addEventListener("visibilitychange", resume);
navigator.mediaDevices?.addEventListener("devicechange", resume);
