// The browser's side of web.rs.

// How long after its first candidate a connection stops waiting for slower ones.
const GATHERING_MS = 1000;
// How long a STUN server may take to answer.
const STUN_MS = 4000;
// Chromium makes no more connections once it has 500, and counts closed ones until they are
// collected. They are too small to bring that about, so past this many, large garbage does.
const UNCOLLECTED = 100;
const GARBAGE_BYTES = 64 << 20;

const Plain = globalThis.RTCPeerConnection;
let newConnection;

let uncollected = 0;
const collected = new FinalizationRegistry(() => (uncollected -= 1));

// A new connection, or none if the browser refuses.
function connect(configuration) {
  try {
    if (uncollected > UNCOLLECTED) new ArrayBuffer(GARBAGE_BYTES);
    const connection = new Plain(configuration);
    uncollected += 1;
    collected.register(connection);
    return connection;
  } catch (error) {
    console.warn(error);
  }
}

// The kind of candidate after which no other is worth waiting for. The rest follow the description.
function lastKind({ iceServers = [] }) {
  const has = (scheme) => iceServers.flatMap((server) => server.urls).some((url) => url.startsWith(scheme));
  return has("turn") ? "relay" : has("stun") ? "srflx" : "host";
}

// matchbox never closes a connection or lets go of it, waits for every ICE server however dead,
// and panics when the browser refuses anything. So it is given this class in place of the browser's.
class Guarded {
  onicegatheringstatechange = null;
  #connection;
  #onicecandidate = null;
  #timer;
  #hurried = false;
  #late = [];

  constructor(configuration) {
    newConnection = this;
    this.#connection = connect(configuration);
    this.#connection?.addEventListener("icegatheringstatechange", (event) => {
      if (!this.#hurried) this.onicegatheringstatechange?.(event);
    });
    this.#connection?.addEventListener("icecandidate", (event) => {
      this.#timer ??= setTimeout(() => this.#hurry(), GATHERING_MS);
      if (event.candidate?.candidate.includes(` typ ${lastKind(configuration)}`)) setTimeout(() => this.#hurry());
      if (this.#onicecandidate) this.#onicecandidate(event);
      else if (this.#hurried) this.#late.push(event);
    });
  }

  #hurry() {
    if (this.iceGatheringState === "complete") return;
    this.#hurried = true;
    this.onicegatheringstatechange?.(new Event("icegatheringstatechange"));
  }

  #ask(method, ...values) {
    return this.#connection?.[method](...values).catch(stall) ?? stall("no connection");
  }

  get iceGatheringState() {
    return this.#hurried ? "complete" : (this.#connection?.iceGatheringState ?? "new");
  }

  get iceConnectionState() {
    return this.#connection?.iceConnectionState ?? "closed";
  }

  get localDescription() {
    return this.#connection?.localDescription;
  }

  set oniceconnectionstatechange(listener) {
    if (this.#connection) this.#connection.oniceconnectionstatechange = listener;
  }

  // Candidates that missed the description go out as soon as matchbox listens for them.
  set onicecandidate(listener) {
    this.#onicecandidate = listener;
    for (const event of this.#late.splice(0)) queueMicrotask(() => this.#onicecandidate?.(event));
  }

  createDataChannel(label, options) {
    return this.#connection?.createDataChannel(label, options) ?? {};
  }

  createOffer() {
    return this.#ask("createOffer");
  }

  createAnswer() {
    return this.#ask("createAnswer");
  }

  setRemoteDescription(description) {
    return this.#ask("setRemoteDescription", description);
  }

  setLocalDescription(description) {
    return this.#ask("setLocalDescription", description);
  }

  getStats() {
    return this.#ask("getStats");
  }

  async addIceCandidate(candidate) {
    await this.#connection?.addIceCandidate(candidate).catch(console.warn);
  }

  abandon() {
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#connection = this.#onicecandidate = this.onicegatheringstatechange = undefined;
    this.#late = [];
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
  const connection = connect({ iceServers: [{ urls: url }] });
  if (!connection) return false;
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
