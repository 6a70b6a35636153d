// The real server with a new agent for each test, and what the tests of all frameworks expect.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, beforeEach } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Guard } from "@countersign/sdk";

import { Countersign } from "../../../end2end/hosts/server.ts";

export type Call = [tool: string, args: Record<string, unknown>, told?: string];

export const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
export const PAGES = { key: `the key is ${SECRET}`, plan: "CLASSIFIED plan" };
export const CLEAN = "the key is [REDACTED]";
export const TOO_MUCH = "Denied by Countersign: Too much.";
export const ONE_COUPON = "Denied by Countersign: One coupon a session.";
export const WITHHELD = "The tool ran, but its result is withheld. Denied by Countersign: Not for models.";
export const ASKED: Call = ["refund", { amount: 500 }];
export const DENIED: Call = ["refund", { amount: 5000 }, TOO_MUCH];
export const COUPON: Call = ["coupon", {}];
/** Calls, and what the model is told of each when the reviewer corrects amounts to 50. */
export const CASES: Call[] = [
  ["refund", { amount: 20 }, "refunded 20"],
  DENIED,
  ["refund", { amount: 13 }, "refunded 12"],
  ["refund", { amount: 500 }, "refunded 50"],
  ["refund", { amount: 7 }, "refunded 7\n\nSend a receipt."],
  ["lookup", { page: "key" }, CLEAN],
  ["lookup", { page: "plan" }, WITHHELD],
];
export const TOLD = CASES.map(([, , told]) => told);
export const REFUNDED = [20, 12, 50, 7];

/** The amounts that were really refunded in this test. */
export const ran: unknown[] = [];
export let agentName = "";

export const server = await Countersign.start();
await server.putProfile("shop", readFileSync(new URL("../../test-profile.yaml", import.meta.url), "utf8"));
after(() => server.stop());
beforeEach(async () => {
  ran.length = 0;
  agentName = randomUUID();
  await server.request("POST", "/v1/approvals/cancel", {});
  Object.assign(process.env, { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: await server.addAgent(agentName, "shop") });
});

export function refund({ amount }: { amount?: unknown }): string {
  ran.push(amount);
  return `refunded ${String(amount)}`;
}

/** A guard whose reviewer corrects each amount to 50. */
export function correcting(): Guard {
  return new Guard({ onAsk: ({ id }) => server.answer(id, { action: "accept", arguments: { amount: 50 } }) });
}

export async function statuses(): Promise<string[]> {
  const { items } = await server.request<{ items: { status: string }[] }>("GET", `/v1/approvals?agent=${agentName}`);
  return items.map((approval) => approval.status);
}

export async function answerPending(answer: object): Promise<void> {
  await server.answer((await server.pending()).id, answer);
}

export async function assertAbortingWithdraws(start: (controller: AbortController) => Promise<unknown>): Promise<void> {
  const controller = new AbortController();
  const rejected = assert.rejects(start(controller));
  await server.pending();
  controller.abort();
  await rejected;
  for (const end = Date.now() + 120_000; (await statuses()).includes("pending") && Date.now() < end; ) await pause(20);
  assert.deepEqual([await statuses(), ran], [["cancelled"], []]);
}
