// Plays the game's mixer, and keeps that going. Browsers suspend sound until a gesture, and again
// when its device is unplugged or a call comes in. A hidden tab is silent, but for the call to a turn.

// One block plays while the next waits, so a frame may take as long as a block without a gap.
const BLOCK_SAMPLES = 2048;
const RETRY_MS = 1000;
// Opening the device holds the page up, so unless there is a gesture it waits until a link has led to its room.
const OPEN_AFTER_MS = 1500;
const CALL_MS = 2000;
const GESTURES = ["pointerup", "keydown"];

let isCalling = false;
// Starts or stops the device, as is due.
let follow = () => {};

export function soundWhileHidden() {
  isCalling = true;
  follow();
  setTimeout(() => ((isCalling = false), follow()), CALL_MS);
}

// `mix` gives the next so many samples. Without Web Audio the game plays in silence.
export function playSound(sampleRate, mix) {
  let isOpen = !window.AudioContext;
  const openOnce = () => {
    if (!isOpen) open(sampleRate, mix);
    isOpen = true;
  };
  setTimeout(openOnce, OPEN_AFTER_MS);
  for (const gesture of GESTURES) addEventListener(gesture, openOnce, { capture: true, once: true });
}

function open(sampleRate, mix) {
  const speaker = new AudioContext({ sampleRate });
  const blockSeconds = BLOCK_SAMPLES / sampleRate;
  let end = 0;

  function queueBlock() {
    const buffer = new AudioBuffer({ length: BLOCK_SAMPLES, sampleRate });
    buffer.copyToChannel(mix(BLOCK_SAMPLES), 0);
    const block = new AudioBufferSourceNode(speaker, { buffer });
    block.onended = queueBlock;
    block.connect(speaker.destination);
    // After a gap it starts on a whole sample, or the blocks would be resampled and click.
    if (end < speaker.currentTime) end = Math.ceil(speaker.currentTime / blockSeconds) * blockSeconds;
    block.start(end);
    end += blockSeconds;
  }
  queueBlock();
  queueBlock();

  follow = () => {
    const [isWanted, isRunning] = [isCalling || !document.hidden, speaker.state === "running"];
    if (isWanted !== isRunning) (isWanted ? speaker.resume() : speaker.suspend()).catch(() => {});
  };
  speaker.addEventListener("statechange", () => setTimeout(follow, RETRY_MS));
  for (const gesture of GESTURES) addEventListener(gesture, follow, true);
  document.addEventListener("visibilitychange", follow);
  navigator.mediaDevices?.addEventListener("devicechange", follow);
}
