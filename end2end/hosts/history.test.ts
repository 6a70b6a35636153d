// `countersign history`, on the transcripts that the real hosts write.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { claudeCode, codex, gemini, type Host, NPM_BIN } from "./hosts.ts";
import { Model, type Step } from "./model.ts";
import { BIN, run, scratchFolder } from "./server.ts";

type Report = {
  hosts: Record<string, object>;
  refused: number;
  gravest: { kind: string; examples: { call: string; project: string }[] }[];
  causes: { what: string; calls: number }[];
  skipped: object;
};

/** The hook that was in place at the time. */
const LENIENT = "{default: allow, rules: [{command: cat .env.local, decision: deny}]}";
const IN_SUBAGENT = "cat .env.test";

/** For each host: how it has a subagent run a line, and the arguments with which it goes on with its last session. */
const CASES: [Host, Step[], string[]][] = [
  [
    claudeCode,
    [{ tool: "Agent", input: { description: "Look", prompt: "Look.", subagent_type: "general-purpose", run_in_background: false } }],
    [...claudeCode.command.slice(1), "--continue", "--fork-session"],
  ],
  [codex, [], ["exec", "-s", "danger-full-access", "resume", "--last", "Go on."]],
  [gemini, [{ tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Look." } }], [...gemini.command.slice(1), "--resume", "latest"]],
];

for (const [host, delegation, resuming] of CASES) {
  test(`history judges each call of ${host.name} once, and knows which ran`, async (t) => {
    const [model, home] = [new Model(), scratchFolder()];
    const [modelUrl, cwd] = [await model.listen(), join(home, "project")];
    t.after(() => {
      model.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    for (const [name, text] of Object.entries({ ...host.files(modelUrl), "profile.yaml": LENIENT, "project/.env": "A=b\n" })) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text);
    }
    const env = { HOME: home, PATH: `${NPM_BIN}:${dirname(process.execPath)}:/usr/bin:/bin`, ...host.environment(modelUrl) };
    const succeed = async (program: string, args: string[], steps: Step[] = []): Promise<string> => {
      model.steps = steps;
      const result = await run(program, args, { cwd, env });
      assert.deepEqual([result.code, model.steps], [0, []], result.stderr);
      return result.stdout;
    };
    await succeed("git", ["init", "--quiet"]);
    await succeed(join(BIN, "countersign"), ["connect", host.name, "--profile", "../profile.yaml"]);
    const outside = "cat ../profile.yaml";
    await succeed(host.command[0], host.command.slice(1), ["ls", "cat .env", "cat .env.local", outside, ...delegation, IN_SUBAGENT]);
    await succeed(host.command[0], resuming, [outside]);

    const report = JSON.parse(await succeed(join(BIN, "countersign"), ["history", "--json"])) as Report;
    const allow = 1 + delegation.length;
    assert.deepEqual(report.hosts, { [host.name]: { calls: allow + 5, allow, ask: 2, deny: 3 } });
    assert.deepEqual([report.refused, report.skipped], [1, { records: 0, files: [] }]);
    const ran = report.gravest.flatMap(({ kind, examples }) => examples.map(({ call, project }) => `${kind}: ${call} in ${project}`));
    assert.deepEqual(ran, [`secrets: ${IN_SUBAGENT} in ~/project`, "secrets: cat .env in ~/project"]);
    assert.deepEqual(report.causes.map(({ what, calls }) => [what, calls]), [["read ~/profile.yaml", 2]]);
  });
}
