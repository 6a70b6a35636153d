// Calls, the server's verdicts on them, and what those come to.

/** An event of `POST /v1/decide`. */
export interface Event {
  action?: string;
  tool?: string;
  arguments?: unknown;
  content?: unknown;
  context?: Record<string, unknown>;
  session?: string;
  call_id?: string;
  client?: string;
  cwd?: string;
  project?: string;
  home?: string;
  links?: Record<string, string>;
  interactive?: boolean;
}

/** A call of a tool. */
export interface Call extends Omit<Event, "action" | "content"> {
  tool: string;
  arguments: Record<string, unknown>;
}

/** Where a person can answer, and until when. */
export interface Approval {
  id: string;
  url: string;
  expires_at: string;
}

/** The server's answer. It has `arguments` or `content` only if they were rewritten. */
export interface Verdict {
  decision: "allow" | "ask" | "deny";
  cause: string;
  reason: string;
  enforced: boolean;
  feedback: string[];
  arguments?: unknown;
  content?: unknown;
  answer?: unknown;
  approval?: Approval | null;
}

/** Leave to run a call. */
export interface Permit {
  /** The arguments to run with, after rewrites and corrections. */
  arguments: Record<string, unknown>;
  call: Call;
  feedback: string[];
  /** What the reviewer filled in. */
  answer?: unknown;
  /** Whether a person accepted this very call. */
  accepted: boolean;
}

/** The call must not run, or its result must not be shown. The message is for the model. */
export class Refused extends Error {
  override name = "Refused";
}

const OPENINGS: Record<string, string> = {
  declined: "A person declined this in Countersign",
  cancelled: "The approval for this was cancelled in Countersign",
  expired: "This needed approval in Countersign",
};

/** The server refused it, or nobody answered in time. */
export class Denied extends Refused {
  override name = "Denied";
  readonly verdict: Verdict;

  constructor(verdict: Verdict) {
    const opening =
      verdict.decision === "ask"
        ? "This needed approval in Countersign, and nobody answered in time"
        : (OPENINGS[verdict.cause] ?? "Denied by Countersign");
    super([`${opening}: ${verdict.reason}`, ...verdict.feedback].join("\n"));
    this.verdict = verdict;
  }
}

/** No verdict could be had. */
export class Unjudged extends Refused {
  override name = "Unjudged";

  constructor(cause: string) {
    super(`Countersign could not judge this, so it is refused: ${cause}`);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that `text` holds as JSON, if it holds one. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function readVerdict(body: string): Verdict {
  const sent = parseObject(body) ?? {};
  const { decision, reason, approval, feedback = [] } = sent;
  const isDecision = decision === "allow" || decision === "ask" || decision === "deny";
  const isLink = !approval || (isRecord(approval) && typeof approval.id === "string");
  if (!isDecision || !isLink || typeof reason !== "string" || !Array.isArray(feedback)) {
    throw new Unjudged("the server's answer is not a verdict");
  }
  return { ...sent, decision, reason, cause: String(sent.cause), feedback: feedback.map(String), enforced: sent.enforced !== false };
}

/** The approval that the call still waits for. */
export function pendingOf(verdict: Verdict | undefined): Approval | undefined {
  return verdict?.enforced && verdict.decision === "ask" ? (verdict.approval ?? undefined) : undefined;
}

export function permitOf(call: Call, verdict: Verdict): Permit {
  if (!verdict.enforced) return { arguments: call.arguments, call, feedback: [], accepted: false };
  if (verdict.decision !== "allow") throw new Denied(verdict);
  const allowed = verdict.arguments ?? call.arguments;
  if (!isRecord(allowed)) throw new Unjudged("its arguments are not an object");
  const { feedback, answer, cause } = verdict;
  return { arguments: allowed, call: { ...call, arguments: allowed }, feedback, answer, accepted: cause === "accepted" };
}

export function resultEvent(call: Call, text: string, isError: boolean): Event {
  // The server takes no lone surrogate, which text that was cut short may end in.
  return { ...call, action: "tool_result", content: text.toWellFormed(), context: { ...call.context, is_error: isError } };
}

/** The text that the model may read, and the notes for it. */
export function resultOf(text: string, verdict: Verdict): { shown: string; notes: string[] } {
  if (!verdict.enforced) return { shown: text, notes: [] };
  if (verdict.decision !== "allow") throw new Denied(verdict);
  const content = verdict.content ?? text;
  return { shown: typeof content === "string" ? content : JSON.stringify(content), notes: verdict.feedback };
}

/** For `catch`: gives a refusal as a value, and throws anything else again. */
export function refusalOf(error: unknown): Refused {
  if (error instanceof Refused) return error;
  throw error;
}

/** A model that took a refused result for a refused call would run the tool again. */
export function withheld(refusal: Refused): string {
  return `The tool ran, but its result is withheld. ${refusal.message}`;
}
