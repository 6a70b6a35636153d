// Guards a tool with Countersign. Needs COUNTERSIGN_URL and COUNTERSIGN_TOKEN (an agent's).

type Verdict<T> = {
  decision: "allow" | "ask" | "deny";
  reason: string;
  enforced?: boolean;
  arguments?: T;
  approval?: { url: string };
};

const url = `${process.env.COUNTERSIGN_URL?.replace(/\/$/, "")}/v1/decide?wait=25`;
const token = process.env.COUNTERSIGN_TOKEN;
const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
const session = crypto.randomUUID();

/** Gives the arguments to run with. Throws on a deny, and on any failure. */
async function guard<T>(tool: string, args: T): Promise<T> {
  const body = JSON.stringify({ session, call_id: crypto.randomUUID(), tool, arguments: args });
  // Sending the same call_id again goes on waiting for the same approval.
  for (;;) {
    const response = await fetch(url, { method: "POST", headers, body });
    if (!response.ok) throw new Error(await response.text());
    const verdict = (await response.json()) as Verdict<T>;
    // A rule or a reviewer may have rewritten the arguments.
    if (verdict.decision === "allow" || verdict.enforced === false) return verdict.arguments ?? args;
    if (verdict.decision !== "ask") throw new Error(verdict.reason);
    console.error("waiting for approval at", verdict.approval?.url);
  }
}

async function refund(amount: number): Promise<string> {
  const allowed = await guard("refund", { amount });
  return `refunded ${allowed.amount}`;
}

console.log(await refund(Number(process.argv[2])));
