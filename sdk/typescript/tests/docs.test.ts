// The TypeScript in docs/sdk.md, as it stands there.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import type { Options } from "@anthropic-ai/claude-agent-sdk";
import type { Agent } from "@openai/agents";

import * as agents from "./agents.ts";
import * as graphs from "./graphs.ts";
import { DENIED, refund, TOO_MUCH } from "./support.ts";

const PAGE = readFileSync(new URL("../../../docs/sdk.md", import.meta.url), "utf8");
const snippets = [...PAGE.matchAll(/```ts\n(.*?)```/gs)].map((match) => match[1]);

/** Runs a snippet, which sees `given`, and gives what it calls `name`. */
async function run<T>(index: number, name: string, given: object = {}): Promise<T> {
  const file = new URL(`snippets/${index}.ts`, import.meta.url);
  mkdirSync(new URL(".", file), { recursive: true });
  Object.assign(globalThis, { given });
  writeFileSync(file, `const { ${Object.keys(given).join()} } = globalThis.given;\n${snippets[index]}\nexport default ${name};`);
  return ((await import(file.href)) as { default: T }).default;
}

test("the docs' snippets run", async () => {
  assert.equal(snippets.length, 4);
  type Graph = { invoke(input: object): Promise<Parameters<typeof graphs.told>[0]> };
  const graph = await run<Graph>(0, "agent", { model: new graphs.Scripted([[DENIED]]), tools: graphs.tools });
  assert.deepEqual(graphs.told(await graph.invoke(graphs.GO)), [TOO_MUCH]);
  const agent = await run<Agent>(1, "agent", { model: agents.scripted([DENIED]).model, tools: agents.tools });
  assert.deepEqual(await agents.runAndTell(agent), [TOO_MUCH]);
  assert.equal((await run<Options>(2, "options")).hooks?.PreToolUse?.[0]?.onFailure, "block");
  const guarded = await run<(amount: number, session: string) => Promise<string>>(3, "guardedRefund", { refund });
  assert.deepEqual([await guarded(13, "s"), await guarded(5000, "s")], ["refunded 12", TOO_MUCH]);
});
