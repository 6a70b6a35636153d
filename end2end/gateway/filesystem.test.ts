// Policy, between the SDK's client and the reference filesystem server.

import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import type { CallToolRequestOptions, CallToolResult, Client, ElicitResult } from "@modelcontextprotocol/client";
import { assertRefused, CURRENT, eventually, FILESYSTEM, type Options, PATIENT, PREVIOUS, REVISIONS, Rig, text, TRANSPORTS } from "./gateway.ts";

const PROFILE = `
default: deny
tools:
  mcp__fs__read_text_file: {read: arguments.path}
  mcp__fs__write_file: {write: arguments.path}
rules:
  - {name: trust-hints, match: {key: context.annotations.readOnlyHint, eq: true}, decision: allow}
  - {name: secrets, path: "**/.env", decision: deny, reason: Leave it alone.}
  - {name: drafts, path: "./*.draft", decision: allow, feedback: Drafts are public.}
  - {name: stamp, path: "./*.draft", access: write, rewrite: {set: {arguments.content: stamped}}}
  - {name: writes, path: "./*.txt", access: write, decision: ask}
  - {name: addresses, action: tool_result, rewrite: {redact: emails}}
  - {name: private, action: tool_result, path: "./private.md", decision: deny, reason: Not for models.}
  - {name: review, action: tool_result, path: "./reviewed.md", decision: ask}
  - {name: once, tool: mcp__fs__list_allowed_directories, over: {max: 1}, decision: deny}
`;

let rig: Rig;
let files = 0;
before(async () => {
  rig = await Rig.start(PROFILE);
  for (const name of [".env", "private.md", "reviewed.md", "contact.md"]) {
    writeFileSync(join(rig.folder, name), "write to someone@example.com");
  }
  symlinkSync(".env", join(rig.folder, "link.md"));
});
after(() => rig.stop());

function connect(options: Omit<Options, "args">, ...flags: string[]): Promise<Client> {
  return rig.connect({ ...options, args: ["--name", "fs", ...flags, "--", process.execPath, FILESYSTEM, rig.folder] });
}

function read(client: Client, name: string): Promise<CallToolResult> {
  return client.callTool({ name: "read_text_file", arguments: { path: join(rig.folder, name) } }, PATIENT);
}

function write(client: Client, path: string, options: CallToolRequestOptions = {}): Promise<CallToolResult> {
  return client.callTool({ name: "write_file", arguments: { path, content: "hello" } }, { ...PATIENT, ...options });
}

function newFile(extension = "txt"): string {
  return join(rig.folder, `file ${++files}.${extension}`);
}

for (const revision of REVISIONS) {
  for (const transport of TRANSPORTS) {
    describe(`a ${revision} client on ${transport}`, () => {
      let client: Client;
      before(async () => void (client = await connect({ revision, transport }, "--deadline", "170")));
      after(() => rig.disconnect());

      test("sees the server's own name and tools", async () => {
        assert.equal(client.getNegotiatedProtocolVersion(), revision);
        assert.match(client.getServerVersion()?.name ?? "", /filesystem/);
        const tool = (await client.listTools()).tools.find(({ name }) => name === "read_text_file");
        assert.equal(tool?.annotations?.readOnlyHint, true);
      });

      test("a rule can trust readOnlyHint, and results are redacted throughout", async () => {
        const result = await read(client, "contact.md");
        assert.match(text(result), /^write to /);
        assert.ok(result.structuredContent);
        assert.doesNotMatch(JSON.stringify(result), /someone@/);
        const folder = newFile("d");
        assertRefused(await client.callTool({ name: "create_directory", arguments: { path: folder } }), /Denied/);
        assert.ok(!existsSync(folder));
      });

      test("a denied call gives its reason, also through a link", async () => {
        assertRefused(await read(client, ".env"), /Leave it alone/);
        assertRefused(await read(client, "link.md"), /Leave it alone/);
      });

      test("a denied result is replaced by the reason", async () => {
        const result = await read(client, "private.md");
        assertRefused(result, /Not for models/);
        assert.doesNotMatch(JSON.stringify(result), /write to/);
      });

      test("the rewritten call is the one that runs, and feedback reaches the model", async () => {
        const path = newFile("draft");
        assert.match(text(await write(client, path)), /Drafts are public/);
        assert.equal(readFileSync(path, "utf8"), "stamped");
      });

      test("an ask waits with progress, and runs once accepted", async () => {
        const path = newFile();
        const messages: string[] = [];
        const call = write(client, path, { onprogress: ({ message }) => messages.push(message ?? "") });
        const { id, event } = await rig.server.pending();
        assert.equal(event.tool, "mcp__fs__write_file");
        await eventually(() => messages.some((message) => message.includes(id)));
        assert.ok(!existsSync(path));
        await rig.server.answer(id, { action: "accept" });
        assert.ok(!(await call).isError);
        assert.equal(readFileSync(path, "utf8"), "hello");
      });

      test("a declined call does not run, and the note reaches the model", async () => {
        const path = newFile();
        const [result] = await Promise.all([write(client, path), rig.answer({ action: "decline", note: "Not today." })]);
        assertRefused(result, /declined.*Not today/s);
        assert.ok(!existsSync(path));
      });

      test("cancelling a call withdraws its approval", async () => {
        const abort = new AbortController();
        const call = write(client, newFile(), { signal: abort.signal });
        const { id } = await rig.server.pending();
        abort.abort();
        await assert.rejects(call);
        await eventually(async () => (await rig.status(id)) === "cancelled");
      });

      test("all calls share one session", async () => {
        const call = () => client.callTool({ name: "list_allowed_directories" });
        assert.ok(!(await call()).isError);
        assertRefused(await call(), /once/);
      });
    });
  }

  describe(`a ${revision} client`, () => {
    afterEach(() => rig.disconnect());

    test("is told before the deadline that the approval is pending, and a retry picks it up", async () => {
      const client = await connect({ revision }, "--deadline", "1");
      for (const action of ["accept", "decline"]) {
        const path = newFile();
        assertRefused(await write(client, path), /still pending.*has not run/);
        assertRefused(await write(client, path), /still pending/);
        await rig.answer({ action });
        assert.ok(!existsSync(path));
        assert.equal((await write(client, path)).isError ?? false, action === "decline");
        assert.equal(existsSync(path), action === "accept");
      }

      assertRefused(await read(client, "reviewed.md"), /still pending.*has run/);
      writeFileSync(join(rig.folder, "reviewed.md"), "changed since");
      await rig.answer({ action: "accept" });
      assert.match(text(await read(client, "reviewed.md")), /^write to/);
      writeFileSync(join(rig.folder, "reviewed.md"), "write to nobody");
    });

    test("gets the approval as a URL elicitation, and opening it approves nothing", async () => {
      const urls: string[] = [];
      let action: ElicitResult["action"] = "accept";
      const prepare = (client: Client): void =>
        client.setRequestHandler("elicitation/create", ({ params }) => {
          urls.push(params.mode === "url" ? params.url : "a form");
          return { action };
        });
      const client = await connect({ revision, capabilities: { elicitation: { url: {} } }, prepare }, "--deadline", "170");
      const path = newFile();
      const call = write(client, path);
      const { id } = await rig.server.pending();
      await eventually(() => urls.length > 0);
      assert.ok(urls[0]?.endsWith(`/approvals/${id}`));
      assert.equal(await rig.status(id), "pending");
      await rig.server.answer(id, { action: "accept", arguments: { path, content: "corrected" } });
      assert.match(text(await call), /reviewer corrected/);
      assert.equal(readFileSync(path, "utf8"), "corrected");

      action = "decline";
      const later = newFile();
      assertRefused(await write(client, later), /still pending/);
      await rig.answer({ action: "accept" });
      assert.ok(!(await write(client, later)).isError);
      assert.equal(urls.length, 2);
    });
  });
}

describe("sessions and failures", () => {
  afterEach(() => rig.disconnect());

  test("a named session outlives the gateway, with its pending approvals", async () => {
    const path = newFile();
    const first = await connect({ revision: PREVIOUS }, "--session", "named", "--deadline", "1");
    assert.ok(!(await first.callTool({ name: "list_allowed_directories" })).isError);
    assertRefused(await write(first, path), /still pending/);
    await rig.disconnect();
    await rig.answer({ action: "accept" });
    const second = await connect({ revision: CURRENT }, "--session", "named");
    assertRefused(await second.callTool({ name: "list_allowed_directories" }), /once/);
    assert.ok(!(await write(second, path)).isError);
  });

  test("an unnamed session's approvals end with the gateway", async () => {
    const client = await connect({ revision: PREVIOUS }, "--deadline", "1");
    assertRefused(await write(client, newFile()), /still pending/);
    const { id } = await rig.server.pending();
    await rig.disconnect();
    await eventually(async () => (await rig.status(id)) === "cancelled");
  });

  test("a requestState that the gateway did not make is refused", async () => {
    const client = await connect({ revision: CURRENT });
    const path = newFile("draft");
    const params = { name: "write_file", arguments: { path, content: "" }, requestState: "made up" };
    await assert.rejects(client.callTool(params), /requestState/);
    assert.ok(!existsSync(path));
  });

  test("nothing runs while the Countersign server is down", async () => {
    const client = await connect({ revision: PREVIOUS });
    await rig.server.stop();
    const path = newFile("draft");
    assertRefused(await write(client, path), /could not judge/);
    assert.ok(!existsSync(path));
  });
});
