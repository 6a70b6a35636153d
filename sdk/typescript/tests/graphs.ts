// A scripted model and tools for LangChain.

import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { tool, type ToolRuntime } from "langchain";
import { z } from "zod";

import { type Call, PAGES, refund, SECRET } from "./support.ts";

export const GO = { messages: [{ role: "user", content: "Go." }] };
export const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };

/** Makes each turn's calls. */
export class Scripted extends BaseChatModel {
  readonly #turns: Call[][];

  constructor(turns: Call[][]) {
    super({});
    this.#turns = turns;
  }

  _llmType() {
    return "scripted";
  }

  override bindTools = () => this;

  _generate(messages: BaseMessage[]) {
    const done = messages.filter((message) => AIMessage.isInstance(message)).length;
    const tool_calls = (this.#turns[done] ?? []).map(([name, args], index) => ({ name, args, id: `c${done}-${index}` }));
    return Promise.resolve({ generations: [{ text: "", message: new AIMessage({ content: "", tool_calls }) }] });
  }
}

function lookup({ page }: { page: string }, { toolCallId: tool_call_id }: ToolRuntime): unknown {
  if (page === "throw") throw new Error(PAGES.key);
  const shapes: Record<string, unknown> = {
    ...PAGES,
    blocks: [{ type: "text", text: PAGES.key }, IMAGE],
    record: { key: SECRET },
    command: new Command({ update: { messages: [new ToolMessage({ content: PAGES.key, tool_call_id })] } }),
    plain: new Command({ update: { messages: [{ role: "tool", content: PAGES.key, tool_call_id }] } }),
  };
  return shapes[page];
}

export const tools = [
  tool(refund, { name: "refund", schema: z.object({ amount: z.number() }) }),
  tool(lookup, { name: "lookup", schema: z.object({ page: z.string() }) }),
  tool(() => "redeemed", { name: "coupon", schema: z.object({}) }),
];

export function told({ messages }: { messages: BaseMessage[] }): unknown[] {
  return messages.filter((message) => ToolMessage.isInstance(message)).map((message) => message.content);
}
