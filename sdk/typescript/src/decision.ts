// One event's way to its verdict: retries, the wait for a person, and the withdrawal.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { type Server, Unavailable } from "./server.ts";
import { type Approval, type Event, isRecord, pendingOf, readVerdict, Unjudged, type Verdict } from "./verdict.ts";

const MAX_EVENT_BYTES = 8 << 20;
// Milliseconds. A poll is shorter than a proxy's usual idle timeout.
const POLL = 25_000;
const TIME_FOR_CHECKS = 300_000;
const TIME_TO_WITHDRAW = 5000;
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 2000;

export class Decision {
  readonly #server: Server;
  readonly #body: string;
  readonly #patience: number;
  readonly #deadline: number;
  readonly #signal: AbortSignal | undefined;
  #asked: Verdict | undefined;

  constructor(server: Server, event: Event, patienceMs: number, timeoutMs = Infinity, signal?: AbortSignal) {
    this.#server = server;
    this.#body = encode({ ...event, call_id: event.call_id ?? randomUUID() });
    this.#patience = patienceMs;
    this.#deadline = performance.now() + timeoutMs;
    this.#signal = signal;
  }

  /** Goes on until the verdict is final, or the time is up. */
  async run(onAsk: (approval: Approval) => unknown): Promise<Verdict> {
    for (;;) {
      const [known, started] = [pendingOf(this.#asked), performance.now()];
      const verdict = await this.#send();
      const approval = pendingOf(verdict);
      this.#asked = approval && verdict;
      this.#signal?.throwIfAborted();
      if (!approval || performance.now() >= this.#deadline) return verdict;
      if (approval.id !== known?.id) await onAsk(approval);
      // A server that is shutting down holds no request open.
      else await this.#pause(started + FIRST_PAUSE - performance.now());
    }
  }

  /** Withdraws the approval, if there is one. */
  async withdraw(): Promise<void> {
    const approval = pendingOf(this.#asked);
    const giveUp = performance.now() + Math.min(this.#patience, TIME_TO_WITHDRAW);
    while (approval) {
      try {
        await this.#server.post(`/v1/approvals/${encodeURIComponent(approval.id)}/withdraw`, "", TIME_TO_WITHDRAW);
        return;
      } catch (error) {
        const delay = error instanceof Unavailable ? Math.max(error.retryAfterMs, FIRST_PAUSE) : Infinity;
        if (performance.now() + delay > giveUp) {
          console.warn(`Could not withdraw ${approval.url}: ${String(error)}`);
          return;
        }
        await sleep(delay);
      }
    }
  }

  async #send(): Promise<Verdict> {
    let giveUp: number | undefined;
    for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      this.#signal?.throwIfAborted();
      try {
        return readVerdict(await (this.#asked ? this.#poll() : this.#open()));
      } catch (error) {
        this.#signal?.throwIfAborted();
        if (!(error instanceof Unavailable)) throw error;
        const timeToAnswer = Date.parse(pendingOf(this.#asked)?.expires_at ?? "") - Date.now() || 0;
        const [now, delay] = [performance.now(), Math.max(error.retryAfterMs, pause * (0.5 + Math.random() / 2))];
        giveUp ??= now + Math.max(this.#patience, timeToAnswer);
        if (this.#asked && now + delay > this.#deadline) {
          await this.#pause(this.#deadline - now);
          return this.#asked;
        }
        if (now + delay > giveUp) throw new Unjudged(error.message);
        await this.#pause(delay);
      }
    }
  }

  /** The first request does not wait, and outlasts an abort, so that it tells what to withdraw. */
  async #open(): Promise<string> {
    const late = new AbortController();
    const abortLater = () => setTimeout(late.abort.bind(late), TIME_TO_WITHDRAW).unref();
    this.#signal?.addEventListener("abort", abortLater);
    try {
      return await this.#server.post("/v1/decide", this.#body, TIME_FOR_CHECKS, late.signal);
    } finally {
      this.#signal?.removeEventListener("abort", abortLater);
    }
  }

  #poll(): Promise<string> {
    const hold = Math.max(0, Math.min(POLL, this.#deadline - performance.now()));
    return this.#server.post(`/v1/decide?wait=${(hold / 1000).toFixed(3)}`, this.#body, hold + TIME_FOR_CHECKS, this.#signal);
  }

  async #pause(milliseconds: number): Promise<void> {
    await sleep(Math.max(0, milliseconds), undefined, { signal: this.#signal }).catch(() => this.#signal?.throwIfAborted());
  }
}

function encode(event: Event): string {
  let body: string;
  try {
    body = JSON.stringify(event, (key, value: unknown) => {
      // JSON would make these null or {}, and the tool would get what was never judged.
      const isLost = typeof value === "number" ? !Number.isFinite(value) : isRecord(value) && Symbol.iterator in value;
      if (isLost) throw new TypeError(`\`${key}\` has no JSON form`);
      return value;
    });
  } catch (error) {
    throw new Unjudged(`it is not JSON (${String(error)})`);
  }
  if (Buffer.byteLength(body) > MAX_EVENT_BYTES) throw new Unjudged("it is over the limit of 8 MiB for one event");
  return body;
}
