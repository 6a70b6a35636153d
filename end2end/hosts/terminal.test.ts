// The real Claude Code, Gemini CLI and Qwen Code on a terminal, where a person answers their own prompts.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";

import { claudeCode, gemini, type Host, qwen } from "./hosts.ts";
import { Model } from "./model.ts";
import { BIN, Countersign, run, scratchFolder } from "./server.ts";

const [ENTER, ESCAPE] = ["\r", "\x1b"];
/** The options of `script` are those of util-linux. */
const ON_LINUX = { skip: process.platform !== "linux" };

type Entry = { decision: string; cause: string; reported?: boolean };

async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = Date.now() + 120_000; !(await holds()); await pause(100)) assert(Date.now() < end, what);
}

/** `host` at work on `steps`, with a profile whose every ask is open to the terminal. */
async function sitAt(t: TestContext, host: Host, options: string, steps: string[]) {
  const [server, model, home] = [await Countersign.start(), new Model(), scratchFolder()];
  const [modelUrl, cwd] = [await model.listen(), join(home, "project")];
  const welcomed = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  const files = { ...host.files(modelUrl), ".claude.json": JSON.stringify(welcomed), "project/README": "" };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, TERM: "xterm-256color", ...host.environment(modelUrl) };
  await server.putProfile("test", "default: ask\nask_at: both");
  const agent = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: await server.addAgent("agent", "test") };
  await run(join(BIN, "countersign"), ["connect", host.name], { cwd, env: { ...env, ...agent } });
  model.steps = steps;
  const line = `stty cols 120 rows 40; exec '${host.command[0]}' ${options}`;
  const terminal = spawn("script", ["--quiet", "--flush", "--command", line, "/dev/null"], { cwd, env });
  const closed = once(terminal, "exit");
  let screen = "";
  terminal.stdout.on("data", (chunk: Buffer) => (screen += chunk.toString()));
  t.after(async () => {
    terminal.kill("SIGKILL");
    await closed;
    model.close();
    await server.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 10, retryDelay: 300 });
  });
  const press = (keys: string): void => void terminal.stdin.write(keys);
  return {
    server,
    model,
    press,
    exists: (name: string): boolean => existsSync(join(cwd, name)),
    /** Waits for the next prompt, and gives its approval's id. */
    async prompt(): Promise<string> {
      const { id } = await server.pending();
      await until("the host prompts", () => /proceed\?|[Aa]llow\s*once/.test(stripVTControlCharacters(screen)));
      // A host takes no key in the moment after a prompt appears.
      await pause(1500);
      screen = "";
      return id;
    },
    async say(text: string): Promise<void> {
      for (const keys of [text, ENTER]) await pause(1000).then(() => press(keys));
    },
    /** Waits for the entry that ends an approval's call. */
    async ending(id: string): Promise<string> {
      let entries: Entry[] = [];
      await until("the call ends", async () => {
        entries = (await server.request<{ items: Entry[] }>("GET", `/v1/decisions?approval=${id}`)).items;
        return entries.length > 1;
      });
      return entries.slice(0, -1).map((it) => `${it.decision} ${it.cause}${it.reported ? " reported" : ""}`).join();
    },
  };
}

test("claude-code takes the first answer, from its own prompt or from the queue", ON_LINUX, async (t) => {
  const names = ["yes", "accepted", "original", "declined", "no"];
  const steps = [...names.map((name) => `touch ${name}`), "touch begun; sleep 100"];
  const { server, model, press, exists, prompt, say, ending } = await sitAt(t, claudeCode, "--permission-mode manual Work.", steps);
  const answered = async (answer: string | object): Promise<string> => {
    const id = await prompt();
    if (typeof answer === "string") press(answer);
    else await server.answer(id, answer);
    return ending(id);
  };

  assert.equal(await answered(ENTER), "allow accepted reported");
  assert.equal(await answered({ action: "accept", note: "Just this once." }), "allow accepted");
  assert.equal(await answered({ action: "accept", arguments: { command: "touch corrected" } }), "allow accepted");
  assert.equal(await answered({ action: "decline", note: "Not on a Friday." }), "deny declined");
  assert.equal(await answered("2"), "deny declined reported");
  assert.deepEqual([...names, "corrected"].filter(exists), ["yes", "accepted", "corrected"]);
  assert(model.requests.some((told) => told.includes("Just this once.") && told.includes("Not on a Friday.")));

  await say("Go on.");
  const interrupted = await prompt();
  press(ENTER);
  await until("the call runs", () => exists("begun"));
  await pause(1500);
  press(ESCAPE);
  assert.equal(await ending(interrupted), "deny cancelled reported");
});

test("gemini asks in its own prompt alone", ON_LINUX, async (t) => {
  const { server, press, exists, prompt, say, ending } = await sitAt(t, gemini, "-m gemini-2.5-pro -i Work.", ["touch yes", "touch no"]);
  const first = await prompt();
  await assert.rejects(server.answer(first, { action: "accept" }), /at_terminal/);
  press(ENTER);
  assert.equal(await ending(first), "allow accepted reported");
  const second = await prompt();
  press(ESCAPE);
  await say("Go on.");
  assert.equal(await ending(second), "deny cancelled reported");
  assert.deepEqual(["yes", "no"].filter(exists), ["yes"]);
});

test("qwen asks in its own prompt alone", ON_LINUX, async (t) => {
  const { press, exists, prompt, ending } = await sitAt(t, qwen, "--approval-mode default --allowed-tools run_shell_command -i Work.", ["touch yes"]);
  const asked = await prompt();
  assert(!exists("yes"));
  press(ENTER);
  assert.equal(await ending(asked), "allow accepted reported");
  assert(exists("yes"));
});
