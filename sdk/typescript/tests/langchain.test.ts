import assert from "node:assert/strict";
import { test } from "node:test";

import { Guard } from "@countersign/sdk";
import { countersignMiddleware, type GraphOptions } from "@countersign/sdk/langchain";
import { GuardedToolNode } from "@countersign/sdk/langgraph";
import type { BaseMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { toolsCondition } from "@langchain/langgraph/prebuilt";
import { createAgent } from "langchain";

import { GO, IMAGE, Scripted, told, tools } from "./graphs.ts";
import * as shop from "./support.ts";

type State = { messages: BaseMessage[]; __interrupt__?: { value: { countersign: { id: string } } }[] };
type Built = { invoke(input: unknown, config?: object): Promise<State> };

const { answerPending, ASKED, CLEAN, ran, server, statuses } = shop;
const THREAD = { configurable: { thread_id: "one" }, recursionLimit: 50 };
const resume = (value: unknown) => new Command({ resume: value });

function agent(turns: shop.Call[][], options?: GraphOptions, checkpointer?: MemorySaver): Built {
  return createAgent({ model: new Scripted(turns), tools, middleware: [countersignMiddleware(options)], checkpointer }) as Built;
}

function graph(turns: shop.Call[][], options?: GraphOptions, checkpointer?: MemorySaver): Built {
  const model = new Scripted(turns);
  return new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new GuardedToolNode(tools, options))
    .addEdge(START, "model")
    .addEdge("tools", "model")
    .addConditionalEdges("model", toolsCondition)
    .compile({ checkpointer });
}

for (const build of [agent, graph]) {
  const interrupting = (turn: shop.Call[], guard?: Guard) => build([turn], { guard, interruptAfterMs: 0 }, new MemorySaver());

  test(`${build.name}: the model is told each verdict, also from a checkpoint`, async () => {
    const built = build(shop.CASES.map((call) => [call]), { guard: shop.correcting() }, new MemorySaver());
    assert.deepEqual(told(await built.invoke(GO, THREAD)), shop.TOLD);
    assert.deepEqual(told(await built.invoke(GO, THREAD)), shop.TOLD);
    assert.deepEqual(ran, shop.REFUNDED);
  });

  test(`${build.name}: results of every shape are redacted`, async () => {
    const turns = ["blocks", "record", "command", "plain", "throw"].map((page): shop.Call[] => [["lookup", { page }]]);
    assert.deepEqual(told(await build(turns).invoke(GO)), [
      [{ type: "text", text: CLEAN }, IMAGE],
      '{"key":"[REDACTED]"}',
      CLEAN,
      CLEAN,
      `Error: ${CLEAN}\n Please fix your mistakes.`,
    ]);
  });

  test(`${build.name}: an interrupt is one approval that no resume value answers`, async () => {
    const built = interrupting([ASKED]);
    let state = await built.invoke(GO, THREAD);
    for (const value of [true, { decision: "allow" }]) {
      assert.equal(state.__interrupt__?.[0]?.value.countersign.id, (await server.pending()).id);
      state = await built.invoke(resume(value), THREAD);
    }
    assert.equal(ran.length, 0);
    await answerPending({ action: "accept", arguments: { amount: 50 } });
    assert.deepEqual(told(await built.invoke(resume("no"), THREAD)), ["refunded 50"]);
    assert.deepEqual([ran, await statuses()], [[50], ["accepted"]]);
  });

  test(`${build.name}: a decline during an interrupt is not asked again`, async () => {
    const built = interrupting([ASKED]);
    await built.invoke(GO, THREAD);
    await answerPending({ action: "decline" });
    assert.match(String(told(await built.invoke(resume(true), THREAD))), /A person declined/);
    assert.deepEqual([ran, await statuses()], [[], ["declined"]]);
  });

  test(`${build.name}: a call beside an ask runs once`, async () => {
    const guard = new Guard({ onAsk: ({ id }) => server.answer(id, { action: "accept" }) });
    const built = interrupting([["refund", { amount: 20 }], ASKED], guard);
    const interrupted = "__interrupt__" in (await built.invoke(GO, THREAD));
    assert.equal(interrupted, build === agent);
    if (interrupted) {
      await answerPending({ action: "accept" });
      await built.invoke(resume(true), THREAD);
    }
    assert.deepEqual(ran.toSorted(), [20, 500]);
  });

  test(`${build.name}: without a checkpointer an ask waits`, async () => {
    assert.deepEqual(told(await build([[ASKED]], { guard: shop.correcting(), interruptAfterMs: 0 }).invoke(GO)), ["refunded 50"]);
  });

  test(`${build.name}: each thread or run is a session`, async () => {
    const built = build([[shop.COUPON], [shop.COUPON]]);
    const states = await Promise.all([THREAD, { configurable: { thread_id: "two" } }, {}, {}].map((config) => built.invoke(GO, config)));
    for (const state of states) assert.deepEqual(told(state), ["redeemed", shop.ONE_COUPON]);
  });

  test(`${build.name}: an abort withdraws`, () => shop.assertAbortingWithdraws(({ signal }) => build([[ASKED]]).invoke(GO, { signal })));
}
