// Messages that the SDK's client never sends, and servers that do not start.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BIN, type Finished, run } from "../hosts/server.ts";
import { CURRENT, FILESYSTEM, Rig } from "./gateway.ts";

const INFO = { name: "test-client", version: "1" };
const INITIALIZE = { id: "open", method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: INFO } };

let rig: Rig;
before(async () => void (rig = await Rig.start("default: deny")));
after(() => rig.stop());

function gateway(args: string[], messages: object[] = []): Promise<Finished> {
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  return run(join(BIN, "countersign"), ["mcp", "--name", "fs", ...args], { env: rig.env, cwd: rig.folder, input });
}

test("a host may probe and then open an older session; no form of a call skips the policy", async () => {
  const path = join(rig.folder, "unjudged.txt");
  const params = { name: "write_file", arguments: { path, content: "" } };
  const _meta = { "io.modelcontextprotocol/protocolVersion": CURRENT, "io.modelcontextprotocol/clientCapabilities": {} };
  const { stdout, code } = await gateway(
    ["--", process.execPath, FILESYSTEM, rig.folder],
    [
      { id: "probe", method: "server/discover", params: { _meta } },
      INITIALIZE,
      { method: "notifications/initialized" },
      { method: "tools/call", params },
      { id: "malformed", method: "tools/call", params: { ...params, inputResponses: 1 } },
    ],
  );
  const replies = new Map(stdout.trim().split("\n").map((line) => [(JSON.parse(line) as { id: string }).id, line]));
  assert.match(replies.get("probe") ?? "", /"supportedVersions"/);
  assert.match(replies.get("open") ?? "", /"protocolVersion":"2025-06-18"/);
  assert.match(replies.get("malformed") ?? "", /"code":-32602/);
  assert.equal(code, 0);
  assert.ok(!existsSync(path));
});

test("a server that does not start is named to the client and on stderr", async () => {
  const { stdout, stderr, code } = await gateway(["--", join(rig.folder, "absent")], [INITIALIZE]);
  assert.match(stdout, /cannot start .*absent/);
  assert.match(stderr, /cannot start .*absent/);
  assert.equal(code, 1);
});

test("over HTTP it is closed to web pages", async () => {
  const url = await rig.listen(join(BIN, "countersign"), ["mcp", "--name", "fs", "--listen", "127.0.0.1:0", "--", "true"]);
  const response = await fetch(url, { method: "POST", headers: { origin: "https://example.com" }, body: "{}" });
  assert.equal(response.status, 403);
});
