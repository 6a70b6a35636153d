import { randomUUID } from "node:crypto";

import { request } from "./programs";

export type AgentEvent = Record<string, unknown>;

export interface Verdict {
  id: string;
  decision: "allow" | "ask" | "deny";
  cause: string;
  reason: string;
  enforced: boolean;
  arguments?: unknown;
  answer?: unknown;
  approval?: { id: string; url: string } | null;
}

/** A call that waits for a person. */
export interface Waiting {
  id: string;
  /** The path of its page. */
  page: string;
  /** What the agent would be told now. */
  verdict: () => Promise<Verdict>;
}

const PLACE = { cwd: "/home/dev/project", home: "/home/dev" };

export function bash(command: string, more: AgentEvent = {}): AgentEvent {
  return { tool: "Bash", arguments: { command }, ...more };
}

/** An agent that speaks the HTTP API, in one session unless an event names another. */
export class Agent {
  constructor(
    readonly name: string,
    readonly url: string,
    readonly token: string,
  ) {}

  decide(event: AgentEvent): Promise<Verdict> {
    return request("POST", `${this.url}/v1/decide`, this.token, { session: "s1", ...PLACE, ...event });
  }

  /** Sends a call that must ask. */
  hold(event: AgentEvent): Promise<Waiting> {
    const call = { call_id: randomUUID(), ...event };
    return waiting(() => this.decide(call));
  }

  ask(message: string, schema?: object): Promise<Waiting> {
    const question = { message, requested_schema: schema, session: "s1", call_id: randomUUID() };
    return waiting(() => request("POST", `${this.url}/v1/questions`, this.token, question));
  }
}

async function waiting(verdict: () => Promise<Verdict>): Promise<Waiting> {
  const { approval, decision, reason } = await verdict();
  if (decision !== "ask" || !approval) throw new Error(`Expected it to ask, but got ${decision}: ${reason}`);
  return { id: approval.id, page: `/approvals/${approval.id}`, verdict };
}
