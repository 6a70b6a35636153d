// Guards the Claude Agent SDK. It sends the events that `countersign hook claude-code` does.

import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

import type {
  HookCallback,
  HookEvent,
  HookInput,
  HookJSONOutput,
  Options,
  PostToolBatchHookInput,
  PostToolUseFailureHookInput,
  PostToolUseHookInput,
} from "@anthropic-ai/claude-agent-sdk";

import { Guard } from "./guard.ts";
import { currentSession } from "./session.ts";
import { textOf, withOnly, withText } from "./text.ts";
import { type Call, isRecord, Refused, resultEvent, resultOf, Unjudged, withheld } from "./verdict.ts";

type ToolInput = Extract<HookInput, { tool_use_id: string; tool_input: unknown }>;

// The wait ends before Claude Code gives up on the hook.
const HOOK_TIMEOUT_SECONDS = 86_400;
const timeoutMs = (HOOK_TIMEOUT_SECONDS - 300) * 1000;
const MOST_HOPS = 40;
/** These put a question or a plan to the user through the prompt, which an allow would skip. */
const PROMPTING_TOOLS = ["AskUserQuestion", "ExitPlanMode"];
const EDITING_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
const WHOLE_FILE_KEYS = ["originalFile", "original_file", "updated_file"];

/** A copy of `options`, with hooks that judge each tool call and its result. */
export function guardOptions(options: Options = {}, { guard = new Guard() }: { guard?: Guard } = {}): Options {
  const judge = new Hooks(guard, resolve(options.cwd ?? "."), options.env?.HOME ?? homedir());
  const callback: HookCallback = async (input, _id, { signal }) => {
    switch (input.hook_event_name) {
      case "PreToolUse":
      case "PreSkillShellCommand":
        return judge.before(input, signal);
      case "PostToolUse":
        return judge.after(input, signal);
      case "PostToolUseFailure":
        return judge.afterFailure(input, signal);
      default:
        return input.hook_event_name === "PostToolBatch" ? judge.afterBatch(input) : {};
    }
  };
  const hooks = { ...options.hooks };
  const events: HookEvent[] = ["PreToolUse", "PreSkillShellCommand", "PostToolUse", "PostToolUseFailure", "PostToolBatch"];
  for (const event of events) {
    hooks[event] = [...(hooks[event] ?? []), { hooks: [callback], timeout: HOOK_TIMEOUT_SECONDS, onFailure: "block" }];
  }
  return { ...options, hooks };
}

class Hooks {
  readonly #guard: Guard;
  readonly #project: string;
  readonly #home: string;
  readonly #stops = new Map<string, string>();

  constructor(guard: Guard, project: string, home: string) {
    this.#guard = guard;
    this.#project = project;
    this.#home = home;
  }

  async before(input: ToolInput, signal: AbortSignal): Promise<HookJSONOutput> {
    try {
      const permit = await this.#guard.check(this.#call(input), { signal, timeoutMs });
      return answer(input, input.hook_event_name === "PreToolUse" ? permit.feedback : [], {
        // Only a person's yes lifts the program's own permissions.
        permissionDecision: permit.accepted && !PROMPTING_TOOLS.includes(input.tool_name) ? "allow" : undefined,
        updatedInput: permit.arguments === input.tool_input ? undefined : permit.arguments,
      });
    } catch (error) {
      return answer(input, [], { permissionDecision: "deny", permissionDecisionReason: asRefusal(error).message });
    }
  }

  async after(input: PostToolUseHookInput, signal: AbortSignal): Promise<HookJSONOutput> {
    const response = responseOf(input);
    try {
      const text = textOf(response);
      const { shown, notes } = await this.#judgeResult(input, text, signal);
      return answer(input, notes, { updatedToolOutput: shown === text ? undefined : tidy(withText(response, shown)) });
    } catch (error) {
      const reason = withheld(asRefusal(error));
      if (response === undefined || response === null) return { continue: false, stopReason: reason };
      return answer(input, [], { updatedToolOutput: replacement(input, reason) });
    }
  }

  /** A failed tool's output cannot be replaced, so the turn stops before the model gets it. */
  async afterFailure(input: PostToolUseFailureHookInput, signal: AbortSignal): Promise<HookJSONOutput> {
    const key = `${input.session_id} ${input.tool_use_id}`;
    this.#stops.set(key, "Countersign could not judge the output of a failed tool.");
    try {
      const { shown, notes } = await this.#judgeResult(input, input.error, signal);
      if (shown !== input.error) throw new Refused("A failed tool's output must be rewritten, and that cannot be done.");
      this.#stops.delete(key);
      return answer(input, notes, {});
    } catch (error) {
      this.#stops.set(key, asRefusal(error).message);
      return {};
    }
  }

  afterBatch(input: PostToolBatchHookInput): HookJSONOutput {
    const keys = input.tool_calls.map((done) => `${input.session_id} ${done.tool_use_id}`);
    const stopReason = keys.map((key) => this.#stops.get(key)).find(Boolean);
    for (const key of keys) this.#stops.delete(key);
    return stopReason ? { continue: false, stopReason } : {};
  }

  async #judgeResult(input: ToolInput, text: string, signal: AbortSignal): Promise<{ shown: string; notes: string[] }> {
    const event = resultEvent(this.#call(input), text, input.hook_event_name === "PostToolUseFailure");
    return resultOf(text, await this.#guard.decide(event, { signal, timeoutMs }));
  }

  #call(input: ToolInput): Call {
    const { cwd, tool_input: given } = input;
    if (!isRecord(given)) throw new Unjudged("its arguments are not an object");
    const named = [given.file_path, given.notebook_path, given.path].filter((it) => typeof it === "string");
    const paths = [cwd, this.#project, this.#home, ...named].map((path) => resolve(cwd, path));
    return {
      tool: input.tool_name,
      arguments: given,
      session: currentSession() ?? input.session_id,
      client: "claude-code",
      cwd,
      project: this.#project,
      home: this.#home,
      links: Object.fromEntries(paths.map((path) => [path, realPath(path)] as const).filter(([path, real]) => path !== real)),
      context: { hook: input.hook_event_name, permission_mode: input.permission_mode, subagent: input.agent_type ?? input.agent_id },
    };
  }
}

/** Where `path` leads, also if its file is yet to be made. */
function realPath(path: string, hops = 0): string {
  try {
    return realpathSync(path);
  } catch {
    if (dirname(path) === path) return path;
    const real = join(realPath(dirname(path), hops), basename(path));
    try {
      return hops < MOST_HOPS ? realPath(resolve(dirname(real), readlinkSync(real)), hops + 1) : real;
    } catch {
      return real;
    }
  }
}

function asRefusal(error: unknown): Refused {
  return error instanceof Refused ? error : new Unjudged(`${error instanceof Error ? error.name : "a failure"} in its hook`);
}

function answer(input: ToolInput, notes: string[], fields: object): HookJSONOutput {
  const hookSpecificOutput = { hookEventName: input.hook_event_name, additionalContext: notes.join("\n") || undefined, ...fields };
  return { hookSpecificOutput };
}

/** The result of an edit holds the whole file, which the model does not get. */
function responseOf({ tool_name: tool, tool_response: response }: PostToolUseHookInput): unknown {
  if (!EDITING_TOOLS.includes(tool) || !isRecord(response)) return response;
  const whole = WHOLE_FILE_KEYS.filter((key) => typeof response[key] === "string");
  return { ...response, ...Object.fromEntries(whole.map((key) => [key, ""])) };
}

/** Drops the names that a replacement has emptied. */
function tidy(output: unknown): unknown {
  return isRecord(output) && Array.isArray(output.filenames) ? { ...output, filenames: output.filenames.filter(Boolean) } : output;
}

/** A result in the tool's own shape that holds `reason` and nothing else, not even an image. */
function replacement(input: PostToolUseHookInput, reason: string): unknown {
  if (input.tool_name.startsWith("mcp__")) return [{ type: "text", text: reason }];
  if (input.tool_name === "Read" && isRecord(input.tool_input)) {
    const count = reason.split("\n").length;
    const file = { filePath: input.tool_input.file_path, content: reason, numLines: count, startLine: 1, totalLines: count };
    return { type: "text", file };
  }
  const output = tidy(withOnly(responseOf(input), reason));
  return isRecord(output) && "isImage" in output ? { ...output, isImage: false } : output;
}
