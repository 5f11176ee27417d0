// The browser's side of web.rs.

// How long after its first candidate a connection stops waiting for slower ones.
const GATHERING_MS = 1000;
// How long a STUN server may take to answer.
const STUN_MS = 4000;

const Plain = globalThis.RTCPeerConnection;
let newConnection;

// Calls `turn(hidden)` until it returns false. A hidden tab gets no frames and few timers, but its
// workers keep theirs. Each tick asks for the next, so that none pile up behind a slow frame.
export function keepTurning(turn, pauseMs) {
  const source = `onmessage = () => setTimeout(() => postMessage(0), ${pauseMs});`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = () => {
    if (turn(document.hidden)) {
      worker.postMessage(0);
    } else {
      worker.terminate();
      URL.revokeObjectURL(url);
    }
  };
  worker.postMessage(0);
}

// matchbox keeps its connections to itself, waits for every ICE server however dead, and panics
// when the browser rejects what a peer sent. So it is given this class in place of the browser's.
class Guarded extends (Plain ?? Object) {
  #timer;
  #hurried = false;
  #late = [];

  constructor(configuration) {
    super(configuration);
    newConnection = this;
    this.addEventListener("icecandidate", (event) => {
      this.#timer ??= setTimeout(() => this.#hurry(), GATHERING_MS);
      if (this.#hurried && !this.onicecandidate) this.#late.push(event);
    });
  }

  #hurry() {
    if (this.iceGatheringState === "complete") return;
    this.#hurried = true;
    this.dispatchEvent(new Event("icegatheringstatechange"));
  }

  get iceGatheringState() {
    return this.#hurried ? "complete" : super.iceGatheringState;
  }

  get onicecandidate() {
    return super.onicecandidate;
  }

  // Candidates that missed the description go out as soon as matchbox listens for them.
  set onicecandidate(listener) {
    super.onicecandidate = listener;
    for (const event of this.#late.splice(0)) queueMicrotask(() => this.onicecandidate?.(event));
  }

  setRemoteDescription(description) {
    return super.setRemoteDescription(description).catch(stall);
  }

  setLocalDescription(description) {
    return super.setLocalDescription(description).catch(stall);
  }

  createAnswer() {
    return super.createAnswer().catch(stall);
  }

  addIceCandidate(candidate) {
    return super.addIceCandidate(candidate).catch(console.warn);
  }

  abandon() {
    clearTimeout(this.#timer);
    this.onicecandidate = null;
    this.onicegatheringstatechange = null;
    this.close();
  }
}

// Never settles, which leaves the handshake to its timeout.
function stall(error) {
  console.warn(error);
  return new Promise(() => {});
}

export function guardConnections() {
  if (Plain) globalThis.RTCPeerConnection = Guarded;
  return Boolean(Plain);
}

export function takeNewConnection() {
  const connection = newConnection;
  newConnection = undefined;
  return connection;
}

// A page cannot send UDP, so a connection to nobody asks.
export async function stunAnswers(url) {
  const connection = new Plain({ iceServers: [{ urls: url }] });
  let failed = false;
  const answered = new Promise((resolve) => {
    connection.onicecandidateerror = () => (failed = true);
    connection.onicecandidate = ({ candidate }) => {
      // An answer that tells nothing new gives no candidate, and gathering just ends.
      if (!candidate) resolve(!failed);
      else if (candidate.candidate.includes(" typ srflx")) resolve(true);
    };
    setTimeout(() => resolve(false), STUN_MS);
  });
  connection.createDataChannel("");
  await connection.setLocalDescription();
  return answered.finally(() => connection.close());
}
