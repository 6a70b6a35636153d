// Rewritten results of tools that have an output schema, which the SDK's client enforces.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { PATIENT, PREVIOUS, RAW, Rig, text } from "./gateway.ts";

const PROFILE = `
default: allow
rules:
  - {action: tool_result, tool: mcp__raw__replaced, rewrite: {set: {content: Withheld.}}}
  - {action: tool_result, tool: mcp__raw__text_only, rewrite: {redact: {detector: emails, key: content.content}}}
  - {action: tool_result, tool: mcp__raw__structure_only, rewrite: {redact: {detector: emails, key: content.structuredContent}}}
  - {action: tool_result, tool: mcp__raw__formatted, rewrite: {redact: emails}}
  - {action: tool_result, tool: mcp__raw__secret, rewrite: {redact: secrets}}
`;
const ADDRESS = "someone@example.com";

let rig: Rig;
let client: Client;
before(async () => {
  rig = await Rig.start(PROFILE);
  client = await rig.connect({ revision: PREVIOUS, args: ["--name", "raw", "--", process.execPath, RAW, "stdio"] });
  await client.listTools();
});
after(() => rig.stop());

async function call(name: string, text: string, structuredContent: object): Promise<CallToolResult> {
  const result = JSON.stringify({ content: [{ type: "text", text }], structuredContent });
  const answer = await client.callTool({ name, arguments: { reply: `{"jsonrpc":"2.0","id":$ID,"result":${result}}` } }, PATIENT);
  assert.doesNotMatch(JSON.stringify(answer), /someone@|hunter22/);
  return answer;
}

function assertStructure(result: CallToolResult, expected: object): void {
  assert.deepEqual(result.structuredContent, expected);
  assert.ok(!result.isError);
}

test("a structure that is a copy of the text follows the text", async () => {
  const note = `write to ${ADDRESS}`;
  assertStructure(await call("replaced", note, { note }), { note: "Withheld." });
  assertStructure(await call("text_only", note, { note }), { note: "write to [REDACTED]" });
  assertStructure(await call("text_only", JSON.stringify({ note, n: 1 }, null, 2), { note, n: 1 }), { note: "write to [REDACTED]", n: 1 });
});

test("a text that is a copy of the structure follows the structure", async () => {
  assert.equal(text(await call("structure_only", JSON.stringify({ note: ADDRESS }), { note: ADDRESS })), '{"note":"[REDACTED]"}');
  assert.equal(text(await call("structure_only", ADDRESS, { note: ADDRESS })), "[REDACTED]");
});

test("a value that the text has lost is masked in the structure, and the rest is kept", async () => {
  const expected = { note: "[REDACTED]", user: "alice" };
  assertStructure(await call("text_only", `alice is ${ADDRESS}`, { note: ADDRESS, user: "alice" }), expected);
  assertStructure(await call("secret", "alice has password=hunter22", { note: "hunter22", user: "alice" }), expected);
});

test("it is masked in `_meta` too", async () => {
  const result = { content: [{ type: "text", text: "alice has password=hunter22" }], _meta: { password: "hunter22", user: "alice" } };
  const reply = `{"jsonrpc":"2.0","id":$ID,"result":${JSON.stringify({ ...result, structuredContent: { note: "a" } })}}`;
  const answer = await client.callTool({ name: "secret", arguments: { reply } }, PATIENT);
  assert.deepEqual(answer._meta, { password: "[REDACTED]", user: "alice" });
});

test("a result that no longer fits the schema still reaches the model, as text", async () => {
  for (const [name, expected] of [["replaced", /^Withheld\./], ["formatted", /"note":"\[REDACTED\]"/]] as const) {
    const result = await call(name, "Found one.", { note: ADDRESS });
    assert.match(text(result), expected);
    assert.match(text(result), /The tool ran/);
    assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
  }
});
