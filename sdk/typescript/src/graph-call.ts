// One tool call in a graph of LangGraph, whether an agent or a `ToolNode` runs it.

import { createHash } from "node:crypto";

import { AIMessage, coerceMessageLikeToMessage, HumanMessage, ToolMessage, type BaseMessageLike } from "@langchain/core/messages";
import type { ToolCall } from "@langchain/core/messages/tool";
import { type Command, getCurrentTaskInput, interrupt, isCommand } from "@langchain/langgraph";

import { contentText, withContentText } from "./blocks.ts";
import type { Guard } from "./guard.ts";
import { currentSession, withSession } from "./session.ts";
import { type Call, isRecord, pendingOf, type Permit, permitOf, refusalOf, Refused, withheld } from "./verdict.ts";

export interface GraphOptions {
  guard?: Guard;
  /**
   * With a checkpointer, an ask that has waited so long becomes an interrupt. Resuming looks at the same approval again;
   * the resume value is ignored.
   */
  interruptAfterMs?: number;
}

/** Where a call is made. */
export interface Task {
  toolCall: ToolCall;
  state: unknown;
  configurable?: Record<string, unknown>;
  signal?: AbortSignal;
}

type Output = ToolMessage | Command;

/** Judges the call, lets `run` make it, and judges its result. */
export async function runGuarded(
  guard: Guard,
  interruptAfterMs: number | undefined,
  task: Task,
  run: (toolCall: ToolCall) => Output | Promise<Output>,
): Promise<Output> {
  const { toolCall, signal } = task;
  const permit = await obtainPermit(guard, interruptAfterMs, task).catch(refusalOf);
  if (permit instanceof Refused) return errorMessage(toolCall, permit.message);
  const output = await withSession(permit.call.session, () => run({ ...toolCall, args: permit.arguments }));
  for (const message of isCommand(output) ? resultsIn(output.update, toolCall.id) : [output]) {
    const text = contentText(message.content);
    const shown = await guard.checkResult(permit, text, { signal, isError: message.status === "error" }).catch(refusalOf);
    if (shown instanceof Refused) change(message, { content: withheld(shown), artifact: undefined, status: "error" });
    // An artifact is not judged, and may hold what the text has lost.
    else if (shown !== text) change(message, { content: withContentText(message.content, shown), artifact: undefined });
  }
  return output;
}

export function errorMessage(toolCall: ToolCall, content: string): ToolMessage {
  return new ToolMessage({ content, name: toolCall.name, tool_call_id: toolCall.id ?? "", status: "error" });
}

async function obtainPermit(guard: Guard, interruptAfterMs: number | undefined, task: Task): Promise<Permit> {
  const { toolCall, configurable = {}, signal } = task;
  const state = isRecord(task.state) ? task.state.messages : task.state;
  const messages: unknown[] = Array.isArray(state) ? state : [];
  const thread = configurable.thread_id as string | number | undefined;
  const session = currentSession() ?? thread?.toString() ?? messages.find((it) => HumanMessage.isInstance(it))?.id;
  const call: Call = { tool: toolCall.name, arguments: toolCall.args, session };
  if (interruptAfterMs === undefined || !configurable.__pregel_checkpointer || !runsAlone(messages)) {
    return guard.check(call, { signal });
  }
  // Models repeat their ids. The namespace names this task, also when it is resumed.
  const identity = JSON.stringify([configurable.checkpoint_ns, toolCall.id, call]);
  const event = { ...call, call_id: createHash("sha256").update(identity).digest("hex") };
  const verdict = await guard.decide(event, { signal, timeoutMs: interruptAfterMs, withdraw: false });
  const approval = pendingOf(verdict);
  // `interrupt` returns once for each earlier resume, and then throws.
  while (approval) {
    const { id, url, expires_at } = approval;
    interrupt({ countersign: { tool: call.tool, reason: verdict.reason, id, url, expires_at } });
  }
  return permitOf(call, verdict);
}

/** Resuming runs the whole task again, and would repeat the calls beside this one. */
function runsAlone(messages: unknown[]): boolean {
  const input = getCurrentTaskInput();
  return (isRecord(input) && "lg_tool_call" in input) || messages.findLast((it) => AIMessage.isInstance(it))?.tool_calls?.length === 1;
}

/** The messages that answer the call, wherever a `Command` has put them. */
function resultsIn(update: unknown, callId: string | undefined): ToolMessage[] {
  if (ToolMessage.isInstance(update)) return update.tool_call_id === callId ? [update] : [];
  if (typeof update !== "object" || update === null) return [];
  return Object.entries(update).flatMap(([place, item]: [string, unknown]) => {
    if (isRecord(item) && "content" in item && item.tool_call_id === callId && !ToolMessage.isInstance(item)) {
      item = coerceMessageLikeToMessage(item as BaseMessageLike);
      Reflect.set(update, place, item);
    }
    const isPlain = Array.isArray(item) || (isRecord(item) && Object.getPrototypeOf(item) === Object.prototype);
    return isPlain || ToolMessage.isInstance(item) ? resultsIn(item, callId) : [];
  });
}

/** A checkpoint is written from `lc_kwargs`, which would keep the original. */
function change(message: ToolMessage, fields: Record<string, unknown>): void {
  Object.assign(message, fields);
  message.lc_kwargs = { ...message.lc_kwargs, ...fields };
}
