// Guards LangGraph's `ToolNode`.

import type { ToolMessage } from "@langchain/core/messages";
import type { ToolCall } from "@langchain/core/messages/tool";
import type { Command, LangGraphRunnableConfig } from "@langchain/langgraph";
import { ToolNode, type ToolNodeOptions } from "@langchain/langgraph/prebuilt";

import { type GraphOptions, runGuarded } from "./graph-call.ts";
import { Guard } from "./guard.ts";

export type { GraphOptions };

/** A `ToolNode` that judges each call and its result. */
export class GuardedToolNode extends ToolNode {
  readonly #guard: Guard;
  readonly #interruptAfterMs: number | undefined;

  constructor(tools: ConstructorParameters<typeof ToolNode>[0], options: ToolNodeOptions & GraphOptions = {}) {
    super(tools, options);
    this.#guard = options.guard ?? new Guard();
    this.#interruptAfterMs = options.interruptAfterMs;
  }

  protected override runTool(toolCall: ToolCall, config: LangGraphRunnableConfig, state: unknown): Promise<ToolMessage | Command> {
    const task = { toolCall, state, configurable: config.configurable, signal: config.signal };
    return runGuarded(this.#guard, this.#interruptAfterMs, task, (allowed) => super.runTool(allowed, config, state));
  }
}
