import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Guard, withSession } from "@countersign/sdk";
import { guardAgent } from "@countersign/sdk/openai-agents";
import { Handoff, handoff, MCPServerStdio, run, RunState, tool, webSearchTool } from "@openai/agents";
import { z } from "zod";

import { refunding, runAndTell, scripted, told, tools } from "./agents.ts";
import * as shop from "./support.ts";

const { ASKED, CLEAN, COUPON, DENIED, ONE_COUPON, ran, TOO_MUCH } = shop;

test("OpenAI: the model is told each verdict", async () => {
  assert.deepEqual(await runAndTell(guardAgent(scripted(shop.CASES), { guard: shop.correcting() })), shop.TOLD);
  assert.deepEqual(ran, shop.REFUNDED);
});

test("OpenAI: results of every shape are redacted", async () => {
  const agent = guardAgent(scripted([["lookup", { page: "blocks" }], ["lookup", { page: "record" }]]));
  assert.deepEqual(await runAndTell(agent), [[CLEAN, "input_image"], '{"type":"file","key":"[REDACTED]"}']);
});

test("OpenAI: a refusal and a redaction pass an output schema", async () => {
  const typed = tool({ ...refunding, outputSchema: z.object({ key: z.string() }), execute: () => ({ key: shop.SECRET }) });
  const agent = guardAgent(scripted([DENIED, ["refund", { amount: 1 }]], { tools: [typed] }));
  assert.deepEqual(await runAndTell(agent), [JSON.stringify(TOO_MUCH), '{"key":"[REDACTED]"}']);
});

test("OpenAI: a tool's timeout leaves out the wait", async () => {
  const slow = tool({ ...refunding, timeoutMs: 50, execute: (input) => new Promise(() => shop.refund(input)) });
  const guard = new Guard({ onAsk: ({ id }) => pause(100).then(() => shop.server.answer(id, { action: "accept" })) });
  assert.match(String(await runAndTell(guardAgent(scripted([ASKED], { tools: [slow] }), { guard }))), /timed out/);
  assert.deepEqual(ran, [500]);
});

test("OpenAI: the SDK's own approval does not stand in for a verdict", async () => {
  const agent = guardAgent(scripted([DENIED], { tools: [tool({ ...refunding, needsApproval: true, execute: shop.refund })] }));
  const state = await RunState.fromString(agent, (await run(agent, "Go.")).state.toString());
  for (const item of state.getInterruptions()) state.approve(item);
  await (await run(agent, state, { stream: true })).completed;
  assert.deepEqual([told(agent), ran], [[TOO_MUCH], []]);
});

test("OpenAI: handoffs are guarded", async () => {
  for (const way of ["agent", "handoff", "chosen", "later"] as const) {
    const target = scripted([DENIED], { name: "billing" });
    const chosen = new Handoff(scripted([], { name: "billing" }), () => target);
    const handoffs = { agent: [target], handoff: [handoff(target)], chosen: [chosen], later: [] }[way];
    const first = scripted([["transfer_to_billing", {}]], { handoffs });
    target.handoffs.push(first);
    guardAgent(first);
    if (way === "later") first.handoffs.push(target);
    await run(first, "Go.");
    assert.deepEqual([told(target).at(-1), ran], [TOO_MUCH, []], way);
  }
});

test("OpenAI: an agent as a tool is guarded in the same session, or fails loudly", async () => {
  const inner = scripted([COUPON], { name: "inner" });
  const outer = () => scripted([COUPON, ["helper", { input: "Go." }]], { tools: [...tools, inner.asTool({ toolName: "helper" })] });
  assert.throws(() => guardAgent(outer()), /cannot reach the agent behind `helper`/);
  guardAgent(inner);
  assert.deepEqual([await runAndTell(guardAgent(outer())), told(inner)], [["redeemed", "Done."], [ONE_COUPON]]);
});

test("OpenAI: a clone is guarded, and nothing is judged twice", async () => {
  const agent = guardAgent(guardAgent(scripted([COUPON, DENIED]))).clone({ name: "copy" });
  assert.deepEqual(await runAndTell(agent), ["redeemed", TOO_MUCH]);
  assert.throws(() => guardAgent(agent, { guard: new Guard({ token: "other" }) }), /another server or token/);
});

test("OpenAI: MCP tools are guarded under their server's name", async (t) => {
  const args = [join(import.meta.dirname, "shop-server.ts"), shop.PAGES.key];
  const server = new MCPServerStdio({ name: "shop", command: process.execPath, args, clientSessionTimeoutSeconds: 120 });
  await server.connect();
  t.after(() => server.close());
  for (const prefix of ["", "mcp_shop__"]) {
    const options = { mcpServers: [server], mcpConfig: { includeServerInToolNames: prefix !== "" } };
    const agent = guardAgent(scripted([[`${prefix}close_shop`, {}], [`${prefix}read_key`, {}]], options));
    assert.deepEqual(await runAndTell(agent), ["Denied by Countersign: The shop stays open.", CLEAN]);
  }
});

test("OpenAI: what cannot be guarded fails loudly", async () => {
  const searching = scripted([], { name: "searching", tools: [webSearchTool()] });
  assert.throws(() => guardAgent(scripted([], { handoffs: [searching] })), /cannot guard `web_search`/);
  assert.deepEqual(await runAndTell(guardAgent(searching, { unguarded: ["web_search"] })), []);
  const late = guardAgent(scripted([]));
  late.tools.push(webSearchTool());
  await assert.rejects(run(late, "Go."), /cannot guard `web_search`/);
});

test("OpenAI: each run is a session, unless one is named", async () => {
  const redeemTwice = () => runAndTell(guardAgent(scripted([COUPON, COUPON])));
  for (const results of await Promise.all([redeemTwice(), redeemTwice(), withSession("customer", redeemTwice)])) {
    assert.deepEqual(results, ["redeemed", ONE_COUPON]);
  }
  assert.deepEqual(await withSession("customer", redeemTwice), [ONE_COUPON, ONE_COUPON]);
});

test("OpenAI: an abort withdraws", () => shop.assertAbortingWithdraws(({ signal }) => run(guardAgent(scripted([ASKED])), "Go.", { signal })));
