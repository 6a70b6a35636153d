// The gateway signs in to its server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import type { Client } from "@modelcontextprotocol/client";
import { run } from "../hosts/server.ts";
import { CLI, CURRENT, eventually, type Options, PATIENT, PREVIOUS, Rig, text } from "./gateway.ts";
import { ROBOT, startOAuthServer } from "./oauth-server.ts";

let rig: Rig;
let upstream: Awaited<ReturnType<typeof startOAuthServer>>;
before(async () => void (rig = await Rig.start("default: allow")));
beforeEach(async () => void (upstream = await startOAuthServer()));
afterEach(async () => void (await rig.disconnect(), upstream.stop()));
after(() => rig.stop());

const args = (...flags: string[]): string[] => ["--name", "shelf", "--upstream", upstream.url.href, ...flags];
const connect = (revision: Options["revision"], ...flags: string[]): Promise<Client> => rig.connect({ revision, args: args(...flags) });
const lookup = async (client: Client): Promise<string> => text(await client.callTool({ name: "lookup" }, PATIENT));

/** Runs `--login`, with `browse` as the person at the browser. */
async function login(browse: (link: URL) => Promise<unknown> = fetch): Promise<{ code: unknown; output: string }> {
  const child = spawn(CLI, ["mcp", ...args("--login")], { env: { HOME: rig.folder }, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
  await eventually(() => /http\S+\n/.test(output) || child.exitCode !== null);
  await browse(new URL(/http\S+/.exec(output)?.[0] ?? assert.fail(output)));
  const [code] = await closed;
  return { code, output };
}

test("a sign-in is stored privately, refreshed when it is refused, and forgotten", async () => {
  const { provider } = upstream;
  await assert.rejects(connect(PREVIOUS), /wants a sign-in.*--login/);
  const { code, output } = await login();
  assert.equal(code, 0, output);
  assert.match(output, /code_challenge_method=S256/);
  const folder = join(rig.folder, ".config/countersign/state/mcp/sign-ins");
  const file = join(folder, readdirSync(folder).find((name) => name.endsWith(".json")) ?? "");
  assert.equal(statSync(file).mode & 0o777, 0o600);
  for (const token of [...provider.access, ...provider.refresh]) assert.ok(readFileSync(file, "utf8").includes(token) && !output.includes(token));

  const clients = [await connect(PREVIOUS), await connect(CURRENT)];
  provider.access.clear();
  assert.deepEqual(await Promise.all([...clients, ...clients].map(lookup)), ["found", "found", "found", "found"]);
  assert.deepEqual(provider.grants.slice(0, 2), ["code", "refresh"]);

  provider.access.clear();
  provider.refresh.clear();
  for (const client of clients) await assert.rejects(lookup(client), /has ended.*--login/);
  await login();
  provider.access.clear();
  for (const client of clients) assert.equal(await lookup(client), "found");

  assert.equal((await run(CLI, ["mcp", ...args("--logout")], { env: rig.env })).code, 0);
  await assert.rejects(connect(PREVIOUS), /wants a sign-in/);
});

test("a token that has expired is refreshed before it is sent", async () => {
  upstream.provider.lifetime = 0;
  await login();
  upstream.provider.lifetime = 3600;
  assert.equal(await lookup(await connect(CURRENT)), "found");
  assert.deepEqual(upstream.provider.grants, ["code", "refresh"]);
});

test("a redirect from another sign-in is ignored, and a refusal is reported", async () => {
  const { code, output } = await login(async ({ searchParams }) => {
    const redirect = searchParams.get("redirect_uri");
    assert.equal((await fetch(`${redirect}?code=a&state=other`)).status, 400);
    await fetch(`${redirect}?error=access_denied&state=${searchParams.get("state")}`);
  });
  assert.match(output, /refused: access_denied/);
  assert.equal(code, 1);
});

test("with a client's secret it needs no person, and keeps to the issuer that it is given", async () => {
  Object.assign(rig.env, { RIGHT: ROBOT.secret, WRONG: "a guess" });
  const robot = (variable: string): string[] => ["--client-id", ROBOT.id, "--client-secret-env", variable];
  await assert.rejects(connect(PREVIOUS, ...robot("WRONG")), /invalid_client/);
  await assert.rejects(connect(PREVIOUS, ...robot("RIGHT"), "--issuer", `${upstream.url.origin}/other`), /issuer/);
  const client = await connect(CURRENT, ...robot("RIGHT"), "--issuer", `${upstream.url.origin}/`);
  upstream.provider.access.clear();
  assert.equal(await lookup(client), "found");
  assert.deepEqual(upstream.provider.grants, ["client", "client"]);
});
