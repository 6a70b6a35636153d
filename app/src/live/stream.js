// One stream of changes for all tabs, since HTTP/1.1 allows a host only six connections. The tab
// that holds the lock reads it and passes it on; when that tab closes, the next takes over.

/** @typedef {"open" | "lost" | "signed-out"} Connection */
/** @typedef {{ kind: string, id?: string, created?: boolean }} Change */
/** @typedef {{ connection: Connection } | { change: Change } | { joined: true }} Message */

const NAME = "countersign-changes";
/** The server sends something every 15 seconds. */
const SILENCE_MS = 40_000;
const LONGEST_RETRY_MS = 5_000;
/** A burst of changes of one kind causes one fetch in this time. */
const BURST_MS = 300;

/**
 * @param {(kind: string, created: string[]) => void} onChange
 * @param {(connection: Connection) => void} onConnection
 */
export function follow(onChange, onConnection) {
  const report = batched(onChange);
  /** @type {Connection | undefined} */
  let known;
  let reading = false;

  /** @param {Message} message */
  const receive = (message) => {
    if ("change" in message) {
      report(message.change);
    } else if ("connection" in message) {
      known = message.connection;
      onConnection(known);
      if (known === "open") report({ kind: "everything" });
    } else if (reading && known) {
      channel?.postMessage({ connection: known });
    }
  };
  const lead = () => {
    reading = true;
    return readForever((message) => {
      channel?.postMessage(message);
      receive(message);
    });
  };

  // Locks exist only on HTTPS and localhost. Elsewhere each tab reads for itself.
  const channel = window.isSecureContext ? new BroadcastChannel(NAME) : undefined;
  if (channel) {
    channel.onmessage = (/** @type {MessageEvent<Message>} */ event) => { receive(event.data); };
    channel.postMessage({ joined: true });
    void navigator.locks.request(NAME, lead);
  } else {
    void lead();
  }
}

/** @param {(message: Message) => void} send */
async function readForever(send) {
  for (let retryMs = 250; ; retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)) {
    const abort = new AbortController();
    const giveUp = () => { abort.abort(); };
    let watchdog = setTimeout(giveUp, SILENCE_MS);
    addEventListener("offline", giveUp, { signal: abort.signal });
    try {
      // Unlike EventSource, fetch shows the status and the keep-alive comments.
      const response = await fetch("/v1/events", { signal: abort.signal, cache: "no-store" });
      if (response.status === 401) {
        send({ connection: "signed-out" });
        return;
      }
      if (response.ok && response.body) {
        retryMs = 250;
        send({ connection: "open" });
        for await (const line of lines(response.body)) {
          clearTimeout(watchdog);
          watchdog = setTimeout(giveUp, SILENCE_MS);
          if (line.startsWith("data:")) send({ change: parseChange(line.slice("data:".length)) });
        }
      }
    } catch {
      // Whatever ended the stream, the remedy is the same.
    }
    clearTimeout(watchdog);
    giveUp();
    send({ connection: "lost" });
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

/** @type {(json: string) => Change} */
const parseChange = JSON.parse;

/**
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<string>}
 */
async function* lines(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (rest + decoder.decode(part.value, { stream: true })).split("\n");
    rest = whole.pop() ?? "";
    yield* whole;
  }
}

/**
 * Reports the first change of a kind at once, and the rest of its burst together.
 * @param {(kind: string, created: string[]) => void} onChange
 * @returns {(change: Change) => void}
 */
function batched(onChange) {
  /** @type {Map<string, Change[]>} */
  const bursts = new Map();
  /** @type {(kind: string, changes: Change[]) => void} */
  const flush = (kind, changes) => {
    if (changes.length === 0) {
      bursts.delete(kind);
      return;
    }
    bursts.set(kind, []);
    setTimeout(() => { flush(kind, bursts.get(kind) ?? []); }, BURST_MS);
    onChange(kind, changes.flatMap(({ id, created }) => (created && id ? [id] : [])));
  };
  return (change) => {
    const burst = bursts.get(change.kind);
    if (burst) burst.push(change);
    else flush(change.kind, [change]);
  };
}
