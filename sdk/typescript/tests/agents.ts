// Scripted agents and tools for the OpenAI Agents SDK.

import { Agent, type AgentOptions, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { z } from "zod";

import { type Call, PAGES, refund, SECRET } from "./support.ts";

setTracingDisabled(true);

const SHAPES: Record<string, unknown> = {
  ...PAGES,
  blocks: [{ type: "text", text: PAGES.key }, { type: "image", image: "data:image/png;base64,AAAA" }],
  record: { type: "file", key: SECRET },
};

export const refunding = { name: "refund", description: "", parameters: z.object({ amount: z.number() }) };
export const tools = [
  tool({ ...refunding, execute: refund }),
  tool({ name: "lookup", description: "", parameters: z.object({ page: z.string() }), execute: ({ page }) => SHAPES[page] }),
  tool({ name: "coupon", description: "", parameters: z.object({}), execute: () => "redeemed" }),
];

export function scripted(calls: Call[], options: Partial<AgentOptions> = {}): Agent {
  const name = options.name ?? "clerk";
  const steps = calls.map(([called, args], index) => [functionCall(called, args, { callId: `${name}${index}` })]);
  return new Agent({ name, model: new ScriptedModel([...steps, [assistantMessage("Done.")]]), tools: [...tools], ...options });
}

/** The results that the agent's model last got: their text, or their blocks' texts and types. */
export function told(agent: Agent): unknown[] {
  const input = (agent.model as ScriptedModel).calls.at(-1)?.request.input;
  const outputs = (Array.isArray(input) ? input : []).flatMap((item) => (item.type === "function_call_result" ? [item.output] : []));
  const shown = (block: string | { type: string }) => (typeof block === "string" ? block : "text" in block ? block.text : block.type);
  return outputs.map((output) => (Array.isArray(output) ? output.map(shown) : shown(output)));
}

export async function runAndTell(agent: Agent): Promise<unknown[]> {
  await run(agent, "Go.");
  return told(agent);
}
