import assert from "node:assert/strict";
import { existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { createSdkMcpServer, type Options, query, tool } from "@anthropic-ai/claude-agent-sdk";
import { Guard } from "@countersign/sdk";
import { guardOptions } from "@countersign/sdk/claude-agent-sdk";
import { z } from "zod";

import { Model } from "../../../end2end/hosts/model.ts";
import { scratchFolder } from "../../../end2end/hosts/server.ts";
import * as shop from "./support.ts";

type Request = { messages: { content: string | { type: string; content?: unknown }[] }[] };

const ASKED: shop.Call = ["mcp__shop__refund", { amount: 500 }];
const reply = (text: string) => Promise.resolve({ content: [{ type: "text" as const, text }] });

function project(t: TestContext): string {
  const folder = scratchFolder();
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Runs the calls, and gives the results in the model's last request, as JSON. */
async function run(cwd: string, calls: shop.Call[], guard?: Guard, more: Options = {}): Promise<{ results: string[]; model: Model }> {
  const model = new Model();
  model.steps = calls.map(([name, input]) => ({ tool: name, input }));
  const tools = [
    tool("refund", "Refunds.", { amount: z.number() }, (input) => reply(shop.refund(input))),
    tool("lookup", "Reads a page.", { page: z.enum(["key", "plan"]) }, ({ page }) => reply(shop.PAGES[page])),
  ];
  const options: Options = {
    cwd,
    env: {
      PATH: process.env.PATH,
      HOME: cwd,
      ANTHROPIC_BASE_URL: await model.listen(),
      ANTHROPIC_API_KEY: "dummy",
      ENABLE_TOOL_SEARCH: "false",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
    settingSources: [],
    permissionMode: "default",
    allowedTools: ["Bash", "Read", "mcp__shop"],
    mcpServers: { shop: createSdkMcpServer({ name: "shop", tools }) },
    ...more,
  };
  try {
    await Array.fromAsync(query({ prompt: "Go.", options: guardOptions(options, { guard }) }));
  } finally {
    model.close();
  }
  assert(model.requests.every((request) => !request.includes(shop.SECRET) && !request.includes("CLASSIFIED")));
  const { messages } = JSON.parse(model.requests.at(-1) ?? "") as Request;
  const blocks = messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
  return { results: blocks.filter(({ type }) => type === "tool_result").map(({ content }) => JSON.stringify(content)), model };
}

function assertEachHas(results: string[], parts: string[]): void {
  assert.deepEqual(results.map((result, index) => (result.includes(parts[index] ?? "\0") ? parts[index] : result)), parts);
}

test("Claude: the model is told each verdict", async (t) => {
  const { results, model } = await run(project(t), shop.CASES.map(([name, input]) => [`mcp__shop__${name}`, input]), shop.correcting());
  assertEachHas(results, shop.TOLD.map((told) => told?.split("\n")[0] ?? ""));
  assert(model.requests.at(-1)?.includes("Send a receipt."));
  assert.deepEqual(shop.ran, shop.REFUNDED);
});

test("Claude: Claude Code's own tools are understood", async (t) => {
  const cwd = project(t);
  for (const [name, text] of Object.entries(shop.PAGES)) writeFileSync(join(cwd, name), text);
  symlinkSync("private.txt", join(cwd, "link"));
  const { results, model } = await run(cwd, [
    ["Bash", { command: "echo a && touch denied" }],
    ["Read", { file_path: join(cwd, "link") }],
    ["Bash", { command: "cat key" }],
    ["Read", { file_path: join(cwd, "key") }],
    ["Bash", { command: "cat plan" }],
    ["Read", { file_path: join(cwd, "plan") }],
    ["Write", { file_path: join(cwd, "new"), content: "" }],
    ["Bash", { command: "cat key; exit 1" }],
  ]);
  // Write was not among the program's allowed tools. The last call stops the turn.
  assertEachHas(results, ["Not that file.", "That is private.", shop.CLEAN, shop.CLEAN, shop.WITHHELD, shop.WITHHELD, "grant"]);
  assert.deepEqual([model.steps, existsSync(join(cwd, "denied")), existsSync(join(cwd, "new"))], [[], false, false]);
});

test("Claude: a callback that fails denies", async (t) => {
  const { results } = await run(project(t), [ASKED], new Guard({ onAsk: () => Promise.reject(new RangeError()) }));
  assertEachHas(results, ["could not judge"]);
  assert.deepEqual([shop.ran, await shop.statuses()], [[], ["cancelled"]]);
});

test("Claude: an abort withdraws", (t) =>
  shop.assertAbortingWithdraws((abortController) => run(project(t), [ASKED], undefined, { abortController })));
