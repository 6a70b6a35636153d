// Compares the events and tools of each installed host with those that Countersign knows. After an
// upgrade of a host, a new name belongs in its module in crates/hosts or its file in crates/effects/data/hosts,
// or here once its source shows that it runs nothing and names no path or host.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zstdDecompressSync } from "node:zlib";

import { type Host, MODULES } from "./hosts.ts";

type Names = { events: string[]; tools: string[] };
type Knowledge = {
  /** The file in the home that `connect` writes. */
  settings: string;
  /** What the installed package has. `requests` are what it has sent to the model. */
  installed(host: Host, requests: string[]): Names;
  /** Events that need no hook. */
  passedOver: string;
  /** Tools that rules can tell only by their names. */
  byName: string;
};

function matches(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? "");
}

/** Claude Code's program holds its own type declarations, compressed. */
function claudeCodeNames(host: Host): Names {
  const program = readFileSync(host.command[0]);
  const magic = Buffer.from("28b52ffd", "hex");
  let text = "";
  for (let at = program.indexOf(magic); at >= 0; at = program.indexOf(magic, at + 1)) {
    try {
      text += zstdDecompressSync(program.subarray(at, at + 8_000_000)).toString();
    } catch {
      // These four bytes also occur by chance.
    }
  }
  const inputs = matches(text, /^ {2}interface BuiltinToolInputs \{\n(.*?)^ {2}\}/gms).join("");
  return { events: matches(text, /hook_event_name: '(\w+)'/g), tools: matches(inputs, /^ {4}"?([\w-]+)"?: /gm) };
}

function codexNames(_host: Host, requests: string[]): Names {
  const [program = ""] = globSync(join(MODULES, "@openai/codex-*/vendor/*/bin/codex"));
  const schemas = readFileSync(program, "latin1");
  type Tool = { name?: string; type: string; tools?: Tool[] };
  const offered = requests.flatMap((request) => (JSON.parse(request) as { tools?: Tool[] }).tools ?? []);
  // A hook gets the names of a namespace and its tool run together.
  const names = (tool: Tool): string[] => tool.tools?.map(({ name }) => `${tool.name}${name}`) ?? [tool.name ?? tool.type];
  return { events: matches(schemas, /"hook_event_name": \{\s+"const": "(\w+)"/g), tools: offered.flatMap(names) };
}

function geminiNames(): Names {
  const chunks = globSync(join(MODULES, "@google/gemini-cli/bundle/chunk-*.js"));
  const text = chunks.map((chunk) => readFileSync(chunk, "latin1")).join("");
  const value = (name: string): string => (new RegExp(`^var ${name} = (".*");`, "m").exec(text)?.[1] ?? name);
  const tools = [...new Set(matches(text, /^ {2}static Name = (.*);$/gm))];
  return {
    events: matches(text, /HookEventName\d*\["(\w+)"\] = /g),
    tools: tools.map((name) => (name.startsWith('"') ? name : value(name)).replaceAll('"', "")),
  };
}

const KNOWLEDGE: Record<string, Knowledge> = {
  "claude-code": {
    settings: ".claude/settings.json",
    installed: claudeCodeNames,
    passedOver: `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded
      Interrupt MessageDisplay Notification PermissionDenied PostCompact PostModelSwitch PreCompact PreModelSwitch
      SessionEnd Setup StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
      UserPromptExpansion WorktreeCreate WorktreeRemove`,
    byName: `ArtifactCheck ArtifactComments CodeHost CronCreate CronDelete CronList EndConversation ExitWorktree
      FetchInboxMessage GetGoal GetTask GitStatusCheck ListAgents ListConnectors ListMcpResourcesTool ListPlugins
      ListSkills MarkChapter McpEvents McpTaskCheck McpTaskResumePolling McpTaskShowQuestion NoReplyNeeded
      OfferChromeSetup OtherAgentsCheck PauseGoal Poll PushNotification ReadNotifications ReadWidgetContext
      RefreshMcpTools RemoteTrigger ReportFindings ScheduleWakeup SearchMcpRegistry SearchPlugins SearchSkills
      SendMessage SendToProject SendToProjectContext SendUserMessage SetGoal ShareOnboardingGuide
      ShowOnboardingRolePicker Skill SuggestConnectors SuggestPluginInstall SuggestSkills SwitchModel
      ThreadsReadMessages ThreadsSendMessage WaitForMcpServers WebSearch WrapUp Yield enable__mcp__claude-in-chrome
      enable__mcp__remote-devices__Claude_Browser enable__mcp__remote-devices__computer memory_list memory_read
      memory_write propose_skills read_app_message request_computer self_hosted_runner_get_pool
      self_hosted_runner_list_runners self_hosted_runner_list_secrets self_hosted_runner_list_sessions
      self_hosted_runner_read_health self_hosted_runner_read_metrics self_hosted_runner_requeue_session wait`,
  },
  codex: {
    settings: ".codex/hooks.json",
    installed: codexNames,
    passedOver: "Interrupt PostCompact PreCompact SessionEnd SubagentStart SubagentStop",
    // The hook gets `exec_command` as `Bash`, and does not get `write_stdin`.
    byName: "exec_command write_stdin",
  },
  gemini: {
    settings: ".gemini/settings.json",
    installed: geminiNames,
    passedOver: "BeforeToolSelection Notification PreCompress SessionEnd",
    byName: "activate_skill google_web_search list_mcp_resources",
  },
};

/** The tools that the engine's table has for `client`. One may end in `*`. */
function toolsInTable(client: string): string[] {
  const files = ["tools", `hosts/${client}`].map((name) => join(import.meta.dirname, `../../crates/effects/data/${name}.txt`));
  const table = files.map((file) => readFileSync(file, "utf8")).join("");
  const housekeeping = matches(table, /^\[housekeeping\]([^[]*)/gm);
  return [...matches(table, /^\[([^\]]*)\]/gm).flatMap((names) => names.split(/,\s*/)), ...housekeeping.flatMap(words)];
}

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

function without(names: string[], known: string[]): string[] {
  const covers = (name: string, it: string): boolean => (it.endsWith("*") ? name.startsWith(it.slice(0, -1)) : it === name);
  return [...new Set(names)].filter((name) => !known.some((it) => covers(name, it))).sort();
}

/** The tools that `host` has offered the model in `requests` for chat completions, and Countersign does not know. */
export function unknownTools(host: Host, requests: string[]): string[] {
  const offered = requests.flatMap((request) => (JSON.parse(request) as { tools?: { function: { name: string } }[] }).tools ?? []);
  assert(offered.length > 3);
  // Qwen Code's hook gets the tool that `tool_call` names.
  return without(offered.map((tool) => tool.function.name), [...toolsInTable(host.name), "tool_call"]);
}

/** What `host` has and Countersign does not know, once it is connected in `home`. */
export function unknownNames(host: Host, home: string, requests: string[]): Names {
  const knowledge = KNOWLEDGE[host.name];
  assert(knowledge);
  const { events, tools } = knowledge.installed(host, requests);
  assert(events.length > 5 && tools.length > 3, `the names were not found in ${host.name}'s package`);
  const hooked = matches(readFileSync(join(home, knowledge.settings), "utf8"), /"(\w+)": \[/g);
  return {
    events: without(events, [...hooked, ...words(knowledge.passedOver)]),
    tools: without(tools, [...toolsInTable(host.name), ...words(knowledge.byName)]),
  };
}
