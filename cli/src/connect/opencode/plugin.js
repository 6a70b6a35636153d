// Countersign's plugin for OpenCode. `countersign connect opencode` writes this file, and replaces any changes.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const SETTINGS = {};

/** The hook's answer. It throws unless the hook ran and lets things go on, and OpenCode then does not. */
async function ask(point, payload, project) {
  const [{ command, timeout }] = SETTINGS.hooks[point];
  const hook = spawn("/bin/sh", ["-c", command], {
    env: { ...process.env, OPENCODE_PROJECT_DIR: project },
    timeout: timeout * 1000,
  });
  const ended = new Promise((resolve, reject) => hook.on("error", reject).on("close", resolve));
  // A hook that ends without reading has failed, which its exit code says.
  hook.stdin.on("error", () => {});
  hook.stdin.end(JSON.stringify({ hook_event_name: point, ...payload }));
  const [code, printed, complaint] = await Promise.all([ended, text(hook.stdout), text(hook.stderr)]);
  if (code !== 0) throw new Error(`Countersign could not judge this: ${complaint.trim()}`);
  const answer = JSON.parse(printed.trim() || "{}");
  if (answer.decision === "block") throw new Error(answer.reason);
  if ((answer.permissionDecision ?? "allow") !== "allow") throw new Error(answer.permissionDecisionReason);
  return answer;
}

export const Countersign = async ({ client, directory, worktree }) => {
  // Outside a repository, the worktree is the root of the file system.
  const project = worktree && worktree !== "/" ? worktree : directory;
  const started = new Set();
  let config = {};
  const judge = (point, { sessionID, tool, callID }, fields) => {
    const call = { tool_name: tool, tool_use_id: callID, mcp_servers: Object.keys(config.mcp ?? {}) };
    return ask(point, { session_id: sessionID, cwd: directory, ...call, ...fields }, project);
  };
  // OpenCode shows only "Unexpected server error" for a prompt that is refused.
  const sayWhy = (error) => {
    if (process.argv.includes("run")) console.error(error.message);
    client.tui.showToast({ body: { message: error.message, variant: "error" } }).catch(() => {});
    throw error;
  };
  return {
    async config(loaded) {
      config = loaded;
    },

    async "chat.message"(input, { parts }) {
      const start = started.has(input.sessionID) ? {} : await judge("session.start", input, {}).catch(sayWhy);
      started.add(input.sessionID);
      const texts = parts.filter((part) => part.type === "text");
      const files = parts.filter((part) => part.type === "file" && part.url?.startsWith("file:"));
      const request = await judge("chat.message", input, {
        prompt: texts.map((part) => part.text).join("\n"),
        attachments: files.map((part) => ({ type: "file", file_path: fileURLToPath(part.url) })),
      }).catch(sayWhy);
      for (const { additionalContext } of [start, request]) {
        if (additionalContext && texts.length > 0) texts.at(-1).text += `\n\n${additionalContext}`;
      }
    },

    async "tool.execute.before"(input, { args }) {
      const { modifiedArgs } = await judge("tool.execute.before", input, { tool_input: args });
      if (!modifiedArgs) return;
      // OpenCode goes on with this very object.
      for (const key of Object.keys(args)) delete args[key];
      Object.assign(args, modifiedArgs);
    },

    async "tool.execute.after"(input, result) {
      // An MCP tool's result has `content`. There is none at all after a subagent that failed.
      const sent = { tool_input: input.args, tool_response: result?.content ?? result?.output };
      const { modifiedResult, additionalContext } = await judge("tool.execute.after", input, sent);
      if (!result) return;
      if (modifiedResult) {
        const text = modifiedResult.textResultForLlm;
        const replaced = result.content ? { content: [{ type: "text", text }] } : { output: text };
        Object.assign(result, replaced, { attachments: undefined, structuredContent: undefined });
      }
      if (additionalContext && result.content) result.content.push({ type: "text", text: additionalContext });
      else if (additionalContext) result.output += `\n\n${additionalContext}`;
    },
  };
};
