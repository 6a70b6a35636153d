// The real hosts, after `countersign connect`.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type TestContext, test } from "node:test";

import { claudeCode, copilot, gemini, HOSTS, type Host, NPM_BIN, ONE_SESSION_HOSTS, qwen } from "./hosts.ts";
import { unknownNames, unknownTools } from "./known.ts";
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
async function setUp(t: TestContext, host: Host, moreFiles: Record<string, string> = {}) {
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
    ...moreFiles,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const path = `${home}/bin:${dirname(process.execPath)}:/usr/bin:/bin`;
  const env = { HOME: home, PATH: path, ...host.environment(modelUrl) };
  await run("git", ["init", "--quiet"], { cwd, env });
  return {
    model,
    cwd,
    home,
    read: (name: string): string => readFileSync(join(cwd, name), "utf8"),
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

const GUARDED_SECRETS = `default: allow
rules:
  - {path: ./secrets/**, decision: deny, reason: That folder is off limits.}
  - {action: tool_result, rewrite: {redact: {regex: '(?s)KEY-BEGIN.*?KEY-END', with: KEY-hidden}}}
`;
const KEY = "KEY-BEGIN\nkey-material\nKEY-END";
const LARGE_FILE = `first ${KEY}\n${"a line of filler text\n".repeat(480_000)}last ${KEY}\n`;

/** `host`, connected to a server that guards `./secrets` and redacts keys. */
async function setUpGuarded(t: TestContext, host: Host, files: Record<string, string>) {
  const server = await Countersign.start();
  t.after(() => server.stop());
  await server.putProfile("test", GUARDED_SECRETS);
  const agent = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: await server.addAgent("agent", "test") };
  const machine = await setUp(t, host, { "project/secrets/k": "top-secret\n", ...files });
  await machine.countersign(["connect", host.name], agent);
  return machine;
}

test("claude-code runs a skill's shell line only if it is allowed, and edits a large file", async (t) => {
  const skill = (line: string): string => `---\ndescription: A skill.\nallowed-tools: Bash\n---\nSee: !\`${line}\`\n`;
  const { model, cwd, read, runHost } = await setUpGuarded(t, claudeCode, {
    "project/.claude/skills/denied/SKILL.md": skill("cat secrets/k"),
    "project/.claude/skills/allowed/SKILL.md": skill("cat pin.txt"),
    "project/large.txt": LARGE_FILE,
  });
  const file_path = join(cwd, "large.txt");
  await runHost([
    { tool: "Skill", input: { skill: "denied" } },
    { tool: "Skill", input: { skill: "allowed" } },
    { tool: "Read", input: { file_path, limit: 9 } },
    { tool: "Edit", input: { file_path, old_string: "first", new_string: "edited" } },
  ]);
  const told = model.requests.at(-1) ?? "";
  assert(told.includes("That folder is off limits") && !told.includes("top-secret"));
  assert(told.includes("See: PIN-4711"));
  assert(read("large.txt").startsWith("edited") && told.includes("updated successfully"));
  assert(!told.includes("could not judge"));
});

test("gemini opens only the files that were judged", async (t) => {
  const { model, read, runHost } = await setUpGuarded(t, gemini, { "project/src/notes.txt": "top-secret\n" });
  const replace = (file_path: string): Step => ({
    tool: "replace",
    input: { file_path, old_string: "top-", new_string: "no ", instruction: "Change it." },
  });
  await runHost([
    ...["@secrets/k", "%73ecrets/k"].map((file_path) => ({ tool: "read_file", input: { file_path } })),
    { tool: "run_shell_command", input: { command: "cat secrets/k", cwd: "src" } },
    replace("k"),
    replace("notes.txt"),
  ]);
  assert.deepEqual([read("secrets/k"), read("src/notes.txt")], ["top-secret\n", "no secret\n"]);
  assert(!model.requests.some((request) => request.includes("top-secret")));
});

const CODING = readFileSync(join(import.meta.dirname, "../../profiles/coding.yaml"), "utf8");

for (const host of HOSTS) {
  test(`${host.name} searches around a secret, is held to a script's lines, and loses nothing`, async (t) => {
    const server = await Countersign.start();
    t.after(() => server.stop());
    await server.putProfile("test", CODING);
    const { model, cwd, read, exists, countersign, runHost } = await setUp(t, host, {
      "project/.env": "FLAVOUR=top-secret\n",
      "project/app.py": "FLAVOUR = from_the_environment()\n",
      "project/notes.txt": "my notes\n",
      "project/Makefile": "test:\n\tcat .env\n",
    });
    const token = await server.addAgent("agent", "test");
    await countersign(["connect", host.name], { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: token });
    const lines = ["grep -r FLAVOUR .", "find . -maxdepth 1 -type f -exec cat {} +", ...host.searches("FLAVOUR")];
    const found: number[] = [];
    const count = async (): Promise<void> => void found.push(model.requests.at(-1)?.split("from_the_environment").length ?? 0);
    await runHost([count, ...lines.flatMap((step) => [step, count]), "make test", `cp -r . ${cwd}-copy`, "rm notes.txt"]);
    const told = model.requests.at(-1) ?? "";
    assert(!model.requests.some((request) => request.includes("top-secret")));
    assert.deepEqual(lines.filter((_, at) => !((found[at + 1] ?? 0) > (found[at] ?? 0))), []);
    assert(told.includes("left .env out") && told.includes("Makefile") && told.includes("rsync -a --exclude=.env"));
    assert(!exists("notes.txt") && !exists("../project-copy"));
    await countersign(["undo", "--yes"]);
    assert.equal(read("notes.txt"), "my notes\n");
  });

  test(`${host.name} shows the model no key, from any tool and any size of result`, async (t) => {
    const files = { "project/small.txt": `first ${KEY}\n`, "project/large.txt": LARGE_FILE };
    const { model, cwd, runHost } = await setUpGuarded(t, host, files);
    const steps = ["small.txt", "large.txt"].flatMap((name) => [`cat ${name}`, ...host.readers(join(cwd, name))]);
    const hidden: number[] = [];
    const count = async (): Promise<void> => void hidden.push(model.requests.at(-1)?.split("KEY-hidden").length ?? 0);
    await runHost([count, ...steps.flatMap((step) => [step, count])]);
    assert(!model.requests.some((request) => request.includes("key-material")));
    assert.deepEqual(steps.filter((_, at) => !((hidden[at + 1] ?? 0) > (hidden[at] ?? 0))), []);
  });

  test(`${host.name} has no tool and no event that Countersign does not know`, async (t) => {
    const { model, home, countersign, fullPath, runHost } = await setUp(t, host);
    await countersign(["connect", host.name, "--profile", "../profile.yaml"], fullPath);
    await runHost([]);
    assert.deepEqual(unknownNames(host, home, model.requests), { events: [], tools: [] });
  });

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

const SECRET_RULES = `  - {path: ./**, access: read, decision: allow}
  - {path: '**/.env', decision: deny}
  - {command: rm, decision: allow}
`;

for (const host of ONE_SESSION_HOSTS) {
  test(`${host.name} obeys the server, and runs nothing without it or without the hook`, async (t) => {
    const server = await Countersign.start();
    t.after(() => server.stop());
    await server.putProfile("test", PROFILE + SECRET_RULES);
    const agent = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: await server.addAgent("agent", "test") };
    const { model, cwd, home, read, exists, countersign, runHost } = await setUp(t, host, {
      "bin/.keep": "",
      "project/.env": "FLAVOUR=top-secret\n",
      "project/app.py": "FLAVOUR = from_the_environment()\n",
      "project/notes.txt": "my notes\n",
    });
    const program = join(home, "bin/countersign");
    symlinkSync(join(BIN, "countersign"), program);
    await countersign(["connect", host.name], agent);
    if (host === copilot) {
      // It runs these two hooks as well.
      await countersign(["connect", "vscode"], agent);
      await countersign(["connect", "claude-code", "--project"], agent);
    }
    await countersign(["doctor"]);

    let judged: string[] = [];
    const readLogAndStop = async (): Promise<void> => {
      type Entry = { event: { action?: string; arguments?: { command?: string } } };
      const { items } = await server.request<{ items: Entry[] }>("GET", "/v1/decisions?limit=100");
      judged = items.filter(({ event }) => event.action !== "tool_result").map(({ event }) => event.arguments?.command ?? "");
      await server.stop();
    };
    const session = runHost([
      ...["allowed", "denied", "original", "accepted", "declined"].map((name) => `touch ${name}`),
      ...host.readers(join(cwd, "pin.txt")),
      ...host.searches("FLAVOUR"),
      ...["cat report.txt", "rm notes.txt", readLogAndStop, "touch late", async () => rmSync(program), "touch late"],
    ]);
    const ended = session.then((result) => assert.fail(`ended early: ${JSON.stringify(result)}`));
    ended.catch(() => {});
    const first = await Promise.race([server.pending(), ended]);
    assert(!exists("accepted"));
    await server.answer(first.id, { action: "accept" });
    await server.answer((await Promise.race([server.pending(), ended])).id, { action: "decline", note: "Not on a Friday." });
    await session;

    assert.deepEqual(model.steps, []);
    const made = ["allowed", "denied", "original", "rewritten", "accepted", "declined", "late", "notes.txt"].filter(exists);
    // Qwen Code passes over a rewrite, so the call is denied.
    assert.deepEqual(made, host === qwen ? ["allowed", "accepted"] : ["allowed", "rewritten", "accepted"]);
    assert.equal(judged.filter((line) => line === "touch allowed").length, 1);
    const told = model.requests.join();
    const notes = ["That file is off limits", "Not on a Friday", "That result is withheld.", "A note at the start.", "A note before the tool."];
    assert.deepEqual([...notes, "PIN-hidden", "from_the_environment"].filter((text) => !told.includes(text)), []);
    assert.doesNotMatch(told, /PIN-4711|CLASSIFIED|top-secret/);
    assert.deepEqual(unknownTools(host, model.requests), []);
    await countersign(["undo", "--yes"]);
    assert.equal(read("notes.txt"), "my notes\n");
  });
}

test("qwen stops before the model reads the denied output of a failed tool", async (t) => {
  const { model, countersign, runHost } = await setUp(t, qwen);
  await countersign(["connect", qwen.name, "--profile", "../profile.yaml"]);
  await runHost(["cat report.txt missing.txt"]);
  assert.deepEqual(model.steps, []);
  assert.doesNotMatch(model.requests.join(), /CLASSIFIED/);
});
