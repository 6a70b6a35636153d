// One gateway for several agents, each named by its client's token.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import { request } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { assertRefused, CLI, CURRENT, PATIENT, PREVIOUS, REVISIONS, Rig, text, toolNames } from "./gateway.ts";
import { shelf } from "./shelf-server.ts";

const PROFILE = `
default: allow
rules:
  - {tool: mcp__shelf__wipe, match: {key: agent.name, eq: bob}, decision: deny, reason: Not Bob.}
  - {tool: mcp__shelf__send, decision: ask}
`;
const HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

const seenUpstream: string[] = [];
const handle = toNodeHandler(createMcpHandler(shelf));
const upstream = createServer((request, response) => {
  seenUpstream.push(...request.rawHeaders);
  void handle(request, response);
});

let rig: Rig;
let url: URL;
let [ann, bob] = ["", ""];

function serve(...flags: string[]): Promise<URL> {
  const address = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/`;
  const args = ["mcp", "--name", "shelf", "--team", "--listen", "127.0.0.1:0", "--deadline", "1", "--upstream", address, ...flags];
  return rig.listen(CLI, args, { HOME: rig.folder, COUNTERSIGN_URL: rig.server.url });
}

async function status(headers: Record<string, string>, method = "POST"): Promise<number> {
  const response = await fetch(url, { method, headers: { ...HEADERS, ...headers }, body: method === "POST" ? PING : null });
  await response.body?.cancel();
  return response.status;
}

before(async () => {
  rig = await Rig.start(PROFILE);
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  [ann, bob] = [await rig.server.addAgent("ann", "gateway"), await rig.server.addAgent("bob", "gateway")];
  url = await serve();
});
after(async () => {
  await rig.stop();
  upstream.close().closeAllConnections();
});

for (const revision of REVISIONS) {
  test(`on ${revision}, each token has its own agent's tools, verdicts and waiting calls`, async () => {
    const [anns, bobs] = [await rig.join(url, ann, { revision }), await rig.join(url, bob, { revision })];
    assert.deepEqual([(await toolNames(anns)).includes("wipe"), (await toolNames(bobs)).includes("wipe")], [true, false]);
    assert.equal(text(await anns.callTool({ name: "wipe" }, PATIENT)), "wiped");
    assertRefused(await bobs.callTool({ name: "wipe" }, PATIENT), /Not Bob/);

    assertRefused(await anns.callTool({ name: "send" }, PATIENT), /still pending/);
    await rig.answer({ action: "accept" });
    assertRefused(await bobs.callTool({ name: "send" }, PATIENT), /still pending/);
    await rig.answer({ action: "decline" });
    assertRefused(await bobs.callTool({ name: "send" }, PATIENT), /declined/);
    assert.match(text(await anns.callTool({ name: "send" }, PATIENT)), /host=db/);
    assert.ok(seenUpstream.length > 0);
    assert.doesNotMatch(seenUpstream.join("\n"), /csa_|authorization/i);
  });
}

test("a session or a task is unknown to any other token", async () => {
  const { transport } = await rig.join(url, ann, { revision: PREVIOUS });
  const session = { "mcp-session-id": (transport as StreamableHTTPClientTransport).sessionId ?? "" };
  for (const method of ["POST", "GET"]) assert.equal(await status({ ...session, authorization: `Bearer ${bob}` }, method), 404);
  await status({ ...session, authorization: `Bearer ${bob}` }, "DELETE");
  assert.equal(await status({ ...session, authorization: `Bearer ${ann}` }), 200);

  const [anns, bobs] = [new TasksClientExtension(), new TasksClientExtension()];
  await rig.join(url, ann, { revision: CURRENT, extensions: [anns] });
  await rig.join(url, bob, { revision: CURRENT, extensions: [bobs] });
  const outcome = await anns.callTool({ name: "send" }, PATIENT);
  assert.equal(outcome.kind, "task");
  await assert.rejects(bobs.get(outcome.task.taskId), /unknown/);
  await assert.rejects(bobs.cancel(outcome.task.taskId), /unknown/);
  await rig.answer({ action: "accept" });
  assert.equal((await anns.waitFor(outcome.task.taskId, { pollIntervalMs: 50 })).status, "completed");
});

test("it lets in no web page, and nobody without an agent's token", async () => {
  assert.equal(await status({}), 401);
  for (const token of ["csa_unknown", rig.server.adminToken]) assert.equal(await status({ authorization: `Bearer ${token}` }), 401);
  assert.equal(await status({ authorization: `Bearer ${ann}`, origin: "https://example.com" }), 403);
});

test("a pause and a new token take effect at the next request", async () => {
  const client = await rig.join(url, await rig.server.addAgent("cy", "gateway"), { revision: PREVIOUS });
  await rig.server.request("PATCH", "/v1/agents/cy", { paused: true });
  assertRefused(await client.callTool({ name: "lookup" }, PATIENT), /paused/);
  await assert.rejects(client.readResource({ uri: "shelf://pages/a" }, PATIENT), /paused/);
  await assert.rejects(client.request({ method: "completion/complete", params: { ref: { type: "ref/prompt", name: "setup" }, argument: { name: "a", value: "" } } }), /paused/);
  await rig.server.request("PATCH", "/v1/agents/cy", { paused: false });
  assert.equal(text(await client.callTool({ name: "lookup" }, PATIENT)), "found");
  await rig.server.request("POST", "/v1/agents/cy/token");
  await assert.rejects(client.listTools(undefined, PATIENT), /valid Countersign agent's token/);
});

test("it serves TLS", async () => {
  const [cert, key] = [join(rig.folder, "cert.pem"), join(rig.folder, "key.pem")];
  const subject = ["-subj", "/CN=gateway", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", cert, "-keyout", key, ...subject], { stdio: "ignore" });
  const secure = await serve("--tls-cert", cert, "--tls-key", key);
  const params = { protocolVersion: PREVIOUS, capabilities: {}, clientInfo: { name: "test-client", version: "1" } };
  const sent = request(secure, { method: "POST", ca: readFileSync(cert), headers: { ...HEADERS, authorization: `Bearer ${ann}` } });
  const [response] = (await once(sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })), "response")) as [IncomingMessage];
  response.destroy();
  assert.equal(response.statusCode, 200);
});
