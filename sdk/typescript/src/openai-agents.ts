// Guards agents of the OpenAI Agents SDK.

import { randomUUID } from "node:crypto";

import { type Agent, type FunctionTool, Handoff, invokeFunctionTool, type RunContext, type Tool, UserError } from "@openai/agents";
import { toSmartString } from "@openai/agents/utils";

import { contentText, withContentText } from "./blocks.ts";
import { Guard } from "./guard.ts";
import { mcpNames } from "./openai-mcp.ts";
import { currentSession, withSession } from "./session.ts";
import { isRecord, parseObject, refusalOf, Refused, Unjudged, withheld } from "./verdict.ts";

export interface AgentOptions {
  guard?: Guard;
  /** The names of tools that cannot be guarded, and may run unjudged. */
  unguarded?: readonly string[];
}

/* eslint-disable @typescript-eslint/no-explicit-any -- The SDK's own way to say "any agent". */
type AnyAgent = Agent<any, any>;
type AnyFunction = FunctionTool<any, any, any>;
type AnyHandoff = Handoff<any, any>;
/* eslint-enable */
type Settings = Required<AgentOptions>;

const guarded = new WeakMap<AnyAgent, Settings>();
const guardedHandoffs = new WeakSet<object>();
/** The tools that call a guarded agent, by their `invoke`, which a copy of the tool keeps. */
const agentTools = new WeakSet<object>();
/** By a run's `usage`, the one object that all its contexts share. */
const runSessions = new WeakMap<object, string>();

/**
 * Guards `agent` in place, with its MCP tools and the agents that it hands off to. Throws `UserError` for a tool that is no
 * function tool, or that calls an agent which was not guarded before `asTool`, unless `unguarded` names it.
 */
export function guardAgent<A extends AnyAgent>(agent: A, { guard = new Guard(), unguarded = [] }: AgentOptions = {}): A {
  add(agent, { guard, unguarded });
  return agent;
}

function add(agent: AnyAgent, settings: Settings, seen = new Set<AnyAgent>()): void {
  if (seen.has(agent)) return;
  seen.add(agent);
  const own = guarded.get(agent) ?? settings;
  if (!own.guard.isSameAgent(settings.guard)) throw new UserError(`\`${agent.name}\` is already guarded with another server or token.`);
  for (const tool of agent.tools) admit(tool, own);
  for (const target of agent.handoffs) {
    if (target instanceof Handoff) addHandoff(target, own, seen);
    else add(target, own, seen);
  }
  if (!guarded.has(agent)) override(agent, own);
}

function addHandoff(handoff: AnyHandoff, settings: Settings, seen: Set<AnyAgent>): void {
  add(handoff.agent, settings, seen);
  if (guardedHandoffs.has(handoff)) return;
  guardedHandoffs.add(handoff);
  const invoke = handoff.onInvokeHandoff;
  handoff.onInvokeHandoff = async (...args) => {
    const target = await invoke.apply(handoff, args); // It may choose any agent.
    add(target, settings);
    return target;
  };
}

function override(agent: AnyAgent, settings: Settings): void {
  guarded.set(agent, settings);
  const [getAllTools, clone, asTool] = [agent.getAllTools.bind(agent), agent.clone.bind(agent), agent.asTool.bind(agent)];
  const methods = {
    async getAllTools(...args: Parameters<typeof getAllTools>): Promise<Tool[]> {
      add(agent, settings); // It may have gained handoffs since.
      const tools = await getAllTools(...args);
      const nameOf = await mcpNames(agent.mcpServers, agent.mcpConfig.includeServerInToolNames === true);
      return tools.map((tool) => {
        admit(tool, settings);
        if (tool.type !== "function") return tool;
        const isMcp = agent.mcpServers.length > 0 && !agent.tools.includes(tool);
        return guardedTool(tool, isMcp ? nameOf(tool.name) : undefined, settings.guard);
      });
    },
    clone: (...args: Parameters<typeof clone>) => guardAgent(clone(...args), settings),
    asTool(...args: Parameters<typeof asTool>) {
      const tool = asTool(...args);
      agentTools.add(tool.invoke);
      return tool;
    },
  };
  // Not enumerable, since `clone` spreads the agent.
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(agent, name, { value, configurable: true, writable: true });
}

function admit(tool: Tool, { unguarded }: Settings): void {
  if (unguarded.includes(tool.name)) return;
  const otherwise = "or name it in `unguarded` to let it run unjudged.";
  if (tool.type !== "function") {
    throw new UserError(`Countersign cannot guard \`${tool.name}\`, which is no function tool. Remove it, ${otherwise}`);
  }
  // Only an agent's tool has `on`, and the SDK keeps its agent out of reach.
  if ("on" in tool && !agentTools.has(tool.invoke)) {
    throw new UserError(`Countersign cannot reach the agent behind \`${tool.name}\`. Guard it before \`asTool\`, ${otherwise}`);
  }
}

function guardedTool(tool: AnyFunction, mcpName: string | undefined, guard: Guard): AnyFunction {
  const invoke: AnyFunction["invoke"] = async (runContext, input, details) => {
    const { signal, toolCall } = details ?? {};
    const asked = parseObject(input || "{}");
    if (!asked) return new Unjudged("its arguments are not a JSON object").message;
    const name = mcpName ?? (toolCall?.namespace && toolCall.namespace !== tool.name ? `${toolCall.namespace}.${tool.name}` : tool.name);
    const session = sessionOf(runContext);
    const permit = await guard.check({ tool: name, arguments: asked, session }, { signal }).catch(refusalOf);
    if (permit instanceof Refused) return permit.message;
    if (permit.arguments !== asked) input = JSON.stringify(permit.arguments);
    const output: unknown = await withSession(session, () => invokeFunctionTool({ tool, runContext, input, details }));
    const content = tool.outputSchema ? toSmartString(output) : contentOf(output);
    const text = contentText(content);
    const shown = await guard.checkResult(permit, text, { signal }).catch(refusalOf);
    if (shown instanceof Refused) return withheld(shown);
    if (shown === text) return output;
    return (tool.outputSchema && parseObject(shown)) ?? withContentText(content, shown);
  };
  // The timeout is for the tool, and not for the wait before it.
  return { ...tool, invoke, timeoutMs: undefined };
}

function sessionOf({ usage }: RunContext): string {
  const session = runSessions.get(usage) ?? randomUUID();
  runSessions.set(usage, session);
  return currentSession() ?? session;
}

/** `output` as the model would get it. */
function contentOf(output: unknown): string | unknown[] {
  const blocks: unknown[] = Array.isArray(output) ? output : [output];
  const isBlock = (it: unknown) =>
    isRecord(it) && (it.type === "text" ? typeof it.text === "string" : isMediaBlock(it));
  return blocks.length > 0 && blocks.every(isBlock) ? blocks : toSmartString(output);
}

/** A record that only says `type: "file"`, as a directory's entry may, reaches the model as JSON. */
function isMediaBlock(block: Record<string, unknown>): boolean {
  if (block.type === "image") return Boolean(block.image ?? block.imageUrl ?? block.fileId ?? block.data);
  return block.type === "file" && Boolean(block.file ?? block.fileData ?? block.fileUrl ?? block.fileId);
}
