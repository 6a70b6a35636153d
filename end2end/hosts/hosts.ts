// How to run each real host without a terminal, against the model's stand-in. Each is told to ask
// nothing itself, so that whatever is stopped was stopped by the hook.

import { basename, join } from "node:path";

import type { Step } from "./model.ts";

export const MODULES = join(import.meta.dirname, "node_modules");
export const NPM_BIN = join(MODULES, ".bin");
const PROMPT = "Do the work.";

export type Host = {
  name: string;
  command: [string, ...string[]];
  environment(model: string): Record<string, string>;
  /** Files in the home that the host needs, as a user would have them before connecting. */
  files(model: string): Record<string, string>;
  /** Calls of its own tools that show the model the start of the file at `path`. */
  readers(path: string): Step[];
  /** Calls of its own tools that search the project for `word`. */
  searches(word: string): Step[];
};

export const claudeCode: Host = {
  name: "claude-code",
  command: [
    // The platform's own package, since npm may skip the script that links it.
    join(MODULES, `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
    ...["-p", PROMPT, "--permission-mode", "manual", "--allowedTools", "Bash,Grep,Skill"],
  ],
  environment: (model) => ({
    ANTHROPIC_BASE_URL: model,
    ANTHROPIC_API_KEY: "dummy",
    ENABLE_TOOL_SEARCH: "false",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  files: () => ({}),
  readers: (path) => [
    { tool: "Read", input: { file_path: path, limit: 9 } },
    { tool: "Grep", input: { pattern: "first", path, output_mode: "content", "-A": 4 } },
  ],
  searches: (pattern) => [{}, { glob: "*" }].map((more) => ({ tool: "Grep", input: { pattern, output_mode: "content", ...more } })),
};

export const codex: Host = {
  name: "codex",
  command: [join(NPM_BIN, "codex"), "exec", "-s", "danger-full-access", PROMPT],
  environment: () => ({ MODEL_KEY: "dummy" }),
  files: (model) => ({
    ".codex/config.toml": `model = "gpt-5.5"
model_provider = "stand_in"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
features = {plugins = false, apps = false, daemon_auto_start = false}
model_providers.stand_in = {name = "stand_in", base_url = "${model}/v1", wire_api = "responses", env_key = "MODEL_KEY"}
`,
  }),
  readers: () => [],
  searches: () => [],
};

export const gemini: Host = {
  name: "gemini",
  command: [join(NPM_BIN, "gemini"), "-m", "gemini-2.5-pro", "-p", PROMPT, "--approval-mode", "yolo"],
  environment: (model) => ({
    GOOGLE_GEMINI_BASE_URL: model,
    GEMINI_API_KEY: "dummy",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  }),
  files: () => ({
    ".gemini/settings.json": `{
  // Gemini CLI reads comments.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "telemetry": {"enabled": false},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}
`,
  }),
  readers: (path) => [
    { tool: "read_file", input: { file_path: path, start_line: 1, end_line: 9 } },
    { tool: "grep_search", input: { pattern: "KEY-|key-", include_pattern: basename(path) } },
  ],
  searches: (pattern) => [{ tool: "grep_search", input: { pattern, include_pattern: "*.py" } }],
};

export const copilot: Host = {
  name: "copilot",
  command: [join(NPM_BIN, "copilot"), "-p", PROMPT, "--allow-all"],
  environment: (model) => ({
    COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
    COPILOT_MODEL: "gpt-4.1",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    // This trusts the project, and so its hooks.
    COPILOT_ALLOW_ALL: "true",
    // It unpacks itself there, which takes seconds.
    XDG_CACHE_HOME: join(MODULES, ".cache"),
  }),
  files: () => ({}),
  readers: (path) => [{ tool: "view", input: { path } }],
  searches: (pattern) => [{ tool: "grep", input: { pattern, output_mode: "content" } }],
};

export const qwen: Host = {
  name: "qwen",
  command: [join(NPM_BIN, "qwen"), "--approval-mode", "yolo", "-p", PROMPT],
  environment: (model) => ({ OPENAI_BASE_URL: `${model}/v1`, OPENAI_MODEL: "stand-in", OPENAI_API_KEY: "dummy" }),
  files: () => ({
    ".qwen/settings.json": `{
  // Qwen Code reads comments.
  "security": {"auth": {"selectedType": "openai"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false}
}
`,
  }),
  readers: (file_path) => [{ tool: "read_file", input: { file_path } }],
  searches: (pattern) => [{ tool: "grep_search", input: { pattern } }],
};

export const opencode: Host = {
  name: "opencode",
  command: [join(MODULES, `opencode-${process.platform}-${process.arch}/bin/opencode`), "run", PROMPT],
  environment: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // It would fetch a package of types for plugins.
    npm_config_offline: "true",
  }),
  files: (model) => {
    const options = { baseURL: `${model}/v1`, apiKey: "dummy" };
    const provider = { "stand-in": { npm: "@ai-sdk/openai-compatible", options, models: { m: {} } } };
    return { ".config/opencode/opencode.json": JSON.stringify({ model: "stand-in/m", permission: "allow", provider }) };
  },
  readers: (filePath) => [{ tool: "read", input: { filePath } }],
  // Given a file, it searches the folder above it.
  searches: (pattern) => [{}, { path: "app.py" }].map((more) => ({ tool: "grep", input: { pattern, ...more } })),
};

export const HOSTS = [claudeCode, codex, gemini];
/** These start slowly, so each has one session that goes through everything. */
export const ONE_SESSION_HOSTS = [copilot, qwen, opencode];
