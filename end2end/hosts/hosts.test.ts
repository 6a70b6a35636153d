// The real Claude Code, Codex and Gemini CLI, after `countersign connect`.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type TestContext, test } from "node:test";

import { HOSTS, type Host, NPM_BIN } from "./hosts.ts";
import { Model, type Step } from "./model.ts";
import { BIN, Countersign, type Finished, run, scratchFolder } from "./server.ts";

const PROFILE = `default: ask
rules:
  - {command: [touch allowed, touch rewritten, touch late, cat], decision: allow}
  - {command: touch allowed, feedback: A note before the tool.}
  - {command: touch denied, decision: deny, reason: That file is off limits.}
  - {command: touch original, rewrite: {set: {arguments.command: touch rewritten}}}
  - {action: tool_result, rewrite: {redact: {regex: 'PIN-\\d+', with: PIN-hidden}}}
  - {action: tool_result, match: {key: content, contains: CLASSIFIED}, decision: deny, reason: That result is withheld.}
  - {action: session_start, feedback: A note at the start.}
  - {action: turn_finish, feedback: A note at the end.}
`;

/** A scratch home and project in which `host` talks to the model's stand-in. */
async function setUp(t: TestContext, host: Host) {
  const model = new Model();
  const modelUrl = await model.listen();
  const home = scratchFolder();
  t.after(() => {
    model.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const cwd = join(home, "project");
  const files = {
    ...host.files(modelUrl),
    "profile.yaml": PROFILE,
    "project/pin.txt": "PIN-4711\n",
    "project/report.txt": "CLASSIFIED\n",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const path = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const env = { HOME: home, PATH: path, ...host.environment(modelUrl) };
  await run("git", ["init", "--quiet"], { cwd, env });
  return {
    model,
    exists: (name: string): boolean => existsSync(join(cwd, name)),
    async countersign(args: string[], more: Record<string, string> = {}): Promise<void> {
      const result = await run(join(BIN, "countersign"), args, { cwd, env: { ...env, ...more } });
      assert.deepEqual([result.code, result.stderr], [0, ""], result.stdout + result.stderr);
    },
    /** With the hosts on it, so that Codex can be asked about its trust. */
    fullPath: { PATH: `${NPM_BIN}:${path}` },
    runHost(steps: Step[]): Promise<Finished> {
      model.steps = steps;
      model.requests = [];
      return run(host.command[0], host.command.slice(1), { cwd, env });
    },
  };
}

for (const host of HOSTS) {
  test(`${host.name} obeys the server, and runs nothing without it`, async (t) => {
    const server = await Countersign.start();
    t.after(() => server.stop());
    await server.putProfile("test", PROFILE);
    const token = await server.addAgent("agent", "test");
    const { model, exists, countersign, fullPath, runHost } = await setUp(t, host);
    await countersign(["connect", host.name], { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: token });
    await countersign(["doctor"], fullPath);

    const commands = ["allowed", "denied", "original", "accepted", "declined"].map((name) => `touch ${name}`);
    const session = runHost([...commands, "cat pin.txt", "cat report.txt"]);
    const ended = session.then((result) => assert.fail(`ended early: ${JSON.stringify(result)}`));
    ended.catch(() => {});
    const first = await Promise.race([server.pending(), ended]);
    const ranBeforeAccepted = exists("accepted");
    await server.answer(first.id, { action: "accept" });
    const second = await Promise.race([server.pending(), ended]);
    await server.answer(second.id, { action: "decline", note: "Not on a Friday." });
    await session;
    const told = model.requests.at(-1) ?? "";

    await t.test("an allowed call runs", () => assert(exists("allowed")));
    await t.test("a denied call does not, and its reason reaches the model", () => {
      assert(!exists("denied"));
      assert(told.includes("That file is off limits"));
    });
    await t.test("an asked call runs only once accepted", () => {
      assert.deepEqual([ranBeforeAccepted, exists("accepted"), exists("declined")], [false, true, false]);
      assert(told.includes("Not on a Friday"));
    });
    await t.test("a rewritten call runs as rewritten", () => {
      assert.deepEqual([exists("original"), exists("rewritten")], [false, true]);
    });
    await t.test("results are redacted or withheld before the model reads them", () => {
      assert(told.includes("PIN-hidden") && told.includes("That result is withheld."));
      assert(!model.requests.some((request) => /PIN-4711|CLASSIFIED/.test(request)));
    });
    await t.test("feedback reaches the model, and continues the turn once", () => {
      assert(told.includes("A note at the start.") && told.includes("A note before the tool."));
      assert(told.includes("A note at the end."));
      assert.equal(model.finishes, 2);
    });
    await t.test("with the server down, nothing runs", async () => {
      await runHost([() => server.stop(), "touch late"]);
      assert.deepEqual(model.steps, []);
      assert(!exists("late"));
    });
  });

  test(`${host.name} with a profile file and nobody at its prompt denies an ask`, async (t) => {
    const { model, exists, countersign, fullPath, runHost } = await setUp(t, host);
    await countersign(["connect", host.name, "--profile", "../profile.yaml"], fullPath);
    const result = await runHost(["touch asked", "touch allowed", "cat report.txt missing.txt"]);
    assert.deepEqual([result.code, exists("asked"), exists("allowed")], [0, false, true], result.stderr);
    await t.test("the denied output of a failed tool does not reach the model", () => {
      assert.deepEqual(model.steps, []);
      assert(!model.requests.some((request) => request.includes("CLASSIFIED")));
    });
  });
}
