// Guards LangChain's agents.

import { isGraphBubbleUp } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware } from "langchain";

import { errorMessage, type GraphOptions, runGuarded } from "./graph-call.ts";
import { Guard } from "./guard.ts";

export type { GraphOptions };

/** Judges each tool call and its result. Put it last, so that nothing changes a judged call. */
export function countersignMiddleware({ guard = new Guard(), interruptAfterMs }: GraphOptions = {}): AgentMiddleware {
  return createMiddleware({
    name: "Countersign",
    wrapToolCall(request, handler) {
      const { configurable, signal } = request.runtime;
      const task = { toolCall: request.toolCall, state: request.state, configurable, signal };
      return runGuarded(guard, interruptAfterMs, task, async (toolCall) => {
        try {
          return await handler({ ...request, toolCall });
        } catch (error) {
          if (isGraphBubbleUp(error) || signal?.aborted) throw error;
          // As an agent without middleware does. Thrown through middleware, it would end the run.
          return errorMessage(toolCall, `${String(error)}\n Please fix your mistakes.`);
        }
      });
    },
  });
}
