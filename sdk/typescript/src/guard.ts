// The client.

import { Decision } from "./decision.ts";
import { Server } from "./server.ts";
import { currentSession } from "./session.ts";
import { type Approval, type Call, type Event, type Permit, permitOf, resultEvent, resultOf, type Verdict } from "./verdict.ts";

export interface GuardOptions {
  /** COUNTERSIGN_URL by default. */
  url?: string;
  /** An agent's token; COUNTERSIGN_TOKEN by default. */
  token?: string;
  /** Is told of each approval that a call waits for. By default its link goes to stderr. */
  onAsk?: (approval: Approval) => unknown;
  /** For how long a server that is away or busy is tried. A call that waits for a person tries until its approval expires. */
  patienceMs?: number;
}

export interface WaitOptions {
  /** Ends the wait, and withdraws the approval. */
  signal?: AbortSignal;
  /** For how long an ask waits. */
  timeoutMs?: number;
}

export interface DecideOptions extends WaitOptions {
  /** With `false`, the approval outlasts `timeoutMs`, and the same event with the same `call_id` goes on waiting. */
  withdraw?: boolean;
}

function printLink(approval: Approval): void {
  console.warn(`Waiting for approval at ${approval.url}`);
}

/** Judges calls and results as one agent. Sessions may share it. */
export class Guard {
  readonly #server: Server;
  readonly #onAsk: (approval: Approval) => unknown;
  readonly #patienceMs: number;

  constructor({ url, token, onAsk = printLink, patienceMs = 15_000 }: GuardOptions = {}) {
    this.#server = new Server(url ?? process.env.COUNTERSIGN_URL ?? "", token ?? process.env.COUNTERSIGN_TOKEN ?? "");
    this.#onAsk = onAsk;
    this.#patienceMs = patienceMs;
  }

  /** Waits for leave to run `call`, or throws `Refused`. */
  async check(call: Call, options?: WaitOptions): Promise<Permit> {
    const placed = { ...call, session: call.session ?? currentSession() };
    return permitOf(placed, await this.decide(placed, options));
  }

  /** What the model may read of a result, with the rules' notes. Throws `Refused`. */
  async checkResult(permit: Permit, text: string, options: WaitOptions & { isError?: boolean } = {}): Promise<string> {
    const verdict = await this.decide(resultEvent(permit.call, text, options.isError ?? false), options);
    const { shown, notes } = resultOf(text, verdict);
    return [shown, ...permit.feedback, ...notes].join("\n\n");
  }

  /** The verdict on any event, or throws `Unjudged`. It is an ask only after `timeoutMs`. */
  async decide(event: Event, { signal, timeoutMs, withdraw = true }: DecideOptions = {}): Promise<Verdict> {
    const decision = new Decision(this.#server, event, this.#patienceMs, timeoutMs, signal);
    try {
      const verdict = await decision.run(this.#onAsk);
      if (withdraw) await decision.withdraw();
      return verdict;
    } catch (error) {
      await decision.withdraw();
      throw error;
    }
  }

  /** Whether `other` has the same server and token. */
  isSameAgent(other: Guard): boolean {
    return this.#server.isSameAgent(other.#server);
  }
}
