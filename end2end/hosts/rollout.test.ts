// Runs the commands of the guide for companies, as they stand in it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { BIN, run, scratchFolder } from "./server.ts";

// The install goes under a folder, and `try` makes one call through the hook that it wrote.
const PRELUDE = `set -euo pipefail
trap 'kill $(jobs -p); wait' EXIT
sudo() { "$@" --root root; }
try() {
  hook=$(jq -r '.hooks.PreToolUse[0].hooks[0].command' root/etc/claude-code/managed-settings.d/*.json)
  jq -n --arg line "$2" --arg cwd "$PWD" '{hook_event_name: "PreToolUse", session_id: "s", $cwd,
    tool_name: "Bash", tool_input: {command: $line}}' | sh -c "$hook" >> "$1"
}`;

async function freeAddress(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return `127.0.0.1:${port}`;
}

test("the guide takes a company from nothing, through observing, to enforced", async (t) => {
  const [folder, address] = [scratchFolder(), await freeAddress()];
  t.after(() => rmSync(folder, { recursive: true }));
  const guide = readFileSync(join(import.meta.dirname, "../../docs/rollout.md"), "utf8");
  const blocks = (language: string): string[] =>
    [...guide.matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map(([, text = ""]) =>
      text.replaceAll("https://countersign.example.com", `http://${address}`),
    );
  writeFileSync(join(folder, "countersign.toml"), blocks("toml").join(""));
  const calls = (file: string): string => `try ${file} 'git push origin main'; try ${file} 'git status'\n`;
  const steps = blocks("sh").map((block) => block + (block.includes(" install ") ? calls("observed") : ""));
  const env = { PATH: `${BIN}:/usr/bin:/bin`, HOME: folder, COUNTERSIGN_LISTEN: address };

  const ran = await run("bash", ["-c", [PRELUDE, ...steps, calls("enforced")].join("\n")], { cwd: folder, env });

  assert.equal(ran.code, 0, ran.stdout + ran.stderr);
  assert.match(ran.stdout, /"would_deny": 1\b/);
  assert.equal(readFileSync(join(folder, "observed"), "utf8"), "");
  const decisions = readFileSync(join(folder, "enforced"), "utf8").match(/(?<="permissionDecision":")\w+/g);
  assert.deepEqual(decisions, ["deny", "allow"]);
});
