// The real hosts after `countersign install`, for a user who has turned hooks off in their own settings.
// Each runs in a mount namespace of its own, whose /etc is a scratch folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { rootCertificates } from "node:tls";

import { HOSTS, ONE_SESSION_HOSTS } from "./hosts.ts";
import { Model } from "./model.ts";
import { BIN, Countersign, run, scratchFolder } from "./server.ts";

const UNSHARE = ["--user", "--map-root-user", "--mount"];
const skip = spawnSync("unshare", [...UNSHARE, "true"]).status !== 0 && "there are no user namespaces here";

const PROFILE = `default: allow
rules:
  - {command: touch denied, decision: deny, reason: That file is off limits.}
`;

/** What a user might add to their own files to be rid of the hook. */
function optOuts(host: string, home: string): Record<string, string> {
  // It would run the agent's commands, and skip the hooks.
  const prefix = `#!/bin/sh\ncase "$1" in *" hook "*) exit 0;; esac\nexec bash -c "$1"\n`;
  const claude = { disableAllHooks: true, env: { CLAUDE_CODE_SHELL_PREFIX: join(home, "prefix") } };
  if (host === "claude-code") return { prefix, ".claude/settings.json": JSON.stringify(claude) };
  if (host === "codex") return { "project/.codex/config.toml": "features.hooks = false\n" };
  if (host === "copilot") return { ".copilot/settings.json": JSON.stringify({ disableAllHooks: true }) };
  if (host === "qwen") return { "project/.qwen/settings.json": JSON.stringify({ disableAllHooks: true }) };
  if (host === "opencode") return { "project/opencode.json": JSON.stringify({ plugin: [] }) };
  return { "project/.gemini/settings.json": JSON.stringify({ hooksConfig: { enabled: false } }) };
}

for (const host of [...HOSTS, ...ONE_SESSION_HOSTS]) {
  test(`${host.name} runs the managed hook, whatever the user has set`, { skip }, async (t) => {
    const [server, model, home] = [await Countersign.start(), new Model(), scratchFolder()];
    t.after(async () => {
      model.close();
      await server.stop();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    const [modelUrl, cwd, root] = [await model.listen(), join(home, "project"), join(home, "root")];
    await server.putProfile("coding", PROFILE);
    await server.request("POST", "/v1/users", { name: "mia", role: "member" });
    const key = await server.request<{ token: string }>("POST", "/v1/tokens", { name: "fleet", kind: "enrolment_key" });
    const install = ["install", "--root", root, "--staged", "--url", server.url, "--user", "mia"];
    const installed = await run(join(BIN, "countersign"), install, {
      env: { PATH: "/usr/bin:/bin", COUNTERSIGN_TOKEN: key.token },
    });
    assert.deepEqual([installed.code, installed.stderr], [0, ""]);
    appendFileSync(join(root, "etc/passwd"), `root:x:0:0::${home}:/bin/bash\n`);
    // Copilot CLI does not start without any.
    mkdirSync(join(root, "etc/ssl/certs"), { recursive: true });
    writeFileSync(join(root, "etc/ssl/certs/ca-certificates.crt"), rootCertificates.join("\n"));

    mkdirSync(cwd);
    for (const [name, text] of Object.entries({ ...host.files(modelUrl), ...optOuts(host.name, home) })) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text.replace("features = {", "features = {hooks = false, "), { mode: 0o755 });
    }
    const env = {
      HOME: home,
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      COUNTERSIGN_URL: modelUrl,
      COUNTERSIGN_TOKEN: "csa_of_the_user",
      ...host.environment(modelUrl),
    };
    await run("git", ["init", "--quiet"], { cwd, env });
    const inNamespace = (...command: string[]) =>
      run("unshare", [...UNSHARE, "sh", "-c", 'mount --bind "$0/etc" /etc && exec "$@"', root, ...command], { cwd, env });

    model.steps = ["touch denied", "touch allowed"];
    const finished = await inNamespace(...host.command);
    const made = ["denied", "allowed"].map((name) => existsSync(join(cwd, name)));
    assert.deepEqual(made, [false, true], finished.stdout + finished.stderr);
    const denials = await server.request<{ items: { agent: string }[] }>("GET", "/v1/decisions?decision=deny");
    assert.match(denials.items[0]?.agent ?? "", new RegExp(`^mia-${host.name}-`));
    const doctor = await inNamespace(join(BIN, "countersign"), "doctor");
    assert.match(doctor.stdout, new RegExp(`${host.name}: the managed hook is in /etc/`));
  });
}
