// Resources and prompts, under the `coding` starter and a few rules of a team's own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import type { Client } from "@modelcontextprotocol/client";
import { assertRefused, CURRENT, PATIENT, PREVIOUS, Rig, SHELF, text } from "./gateway.ts";

const PROFILE = `
default: ask
include: [coding]
rules:
  - {tool: "mcp__shelf__{embed,counts}", decision: allow}
  - {tool: mcp__shelf__prompts/get, match: {key: arguments.name, eq: forbidden}, decision: deny, reason: Not that one.}
  - {tool: mcp__shelf__resources/read, match: {key: arguments.uri, glob: "*/payroll"}, decision: ask}
  - {tool: mcp__shelf__resources/read, match: {key: arguments.uri, glob: "*/old"}, feedback: It has moved.,
     rewrite: {set: {arguments.uri: "shelf://pages/new"}}}
  - {action: tool_result, match: {key: arguments.uri, glob: "*/private"}, decision: deny, reason: Not for models.}
  - {action: tool_result, match: {key: arguments.uri, glob: "*/replaced"}, rewrite: {set: {content: Ask the team.}}}
`;
const REDACTED = "host=db\nDB_PASS=[REDACTED]\n";
const BLOB = { uri: "shelf://blob", blob: Buffer.from(REDACTED).toString("base64") };

let rig: Rig;
before(async () => {
  rig = await Rig.start("default: deny");
  await rig.server.putProfile("coding", readFileSync(join(import.meta.dirname, "../../profiles/coding.yaml"), "utf8"));
  await rig.server.putProfile("gateway", PROFILE);
});
after(() => rig.stop());

for (const [revision, upstream] of [[PREVIOUS, "current"], [CURRENT, "previous"]] as const) {
  describe(`a ${revision} client`, () => {
    let client: Client;
    const read = async (uri: string) => (await client.readResource({ uri }, PATIENT)).contents;
    const reads = async () => (JSON.parse(text(await client.callTool({ name: "counts" }, PATIENT))) as { reads: number }).reads;
    before(async () => {
      client = await rig.connect({ revision, args: ["--name", "shelf", "--deadline", "1", "--", process.execPath, SHELF, upstream] });
    });
    after(() => rig.disconnect());

    test("needs no prompt, and sees no password in a text, a blob, an error or an embedded resource", async () => {
      assert.deepEqual(await read("shelf://pages/a"), [{ uri: "shelf://pages/a", text: REDACTED }]);
      assert.deepEqual(await read("shelf://blob"), [BLOB]);
      await assert.rejects(read("shelf://broken"), /cannot open postgres:..app:\[REDACTED\]@db/);

      const { description, messages } = await client.getPrompt({ name: "setup" }, PATIENT);
      assert.equal(description, "DB_PASS=[REDACTED]");
      assert.deepEqual(messages, [
        { role: "assistant", content: { type: "text", text: REDACTED } },
        { role: "user", content: { type: "resource", resource: BLOB } },
      ]);

      const { content, structuredContent } = await client.callTool({ name: "embed" }, PATIENT);
      assert.deepEqual(content.map((block) => block.type === "resource" && block.resource), [{ uri: "shelf://text", text: REDACTED }, BLOB]);
      assert.deepEqual(structuredContent, { file: BLOB });
    });

    test("rules deny, rewrite and withhold", async () => {
      const before = await reads();
      await assert.rejects(read(`file://${rig.folder}/.env`), /Secrets stay out/);
      await assert.rejects(read(`file://${rig.folder}/.config/countersign/state/mcp/sign-ins/a.json`), /own hooks or token/);
      assert.equal(await reads(), before);
      await assert.rejects(client.getPrompt({ name: "forbidden" }, PATIENT), /Not that one/);
      await assert.rejects(read("shelf://pages/private"), /withheld.*Not for models/);
      assert.deepEqual(await read("shelf://pages/replaced"), [{ uri: "shelf://pages/replaced", text: "Ask the team." }]);
      assert.deepEqual(await read("shelf://pages/old"), [
        { uri: "shelf://pages/new", text: REDACTED },
        { uri: "countersign:feedback", text: "It has moved." },
      ]);
      assertRefused(await client.callTool({ name: "resources/read" }, PATIENT), /no tool may be named/);
    });

    test("an ask is picked up by the same request", async () => {
      await assert.rejects(read("shelf://pages/payroll"), /still pending/);
      assert.equal((await rig.server.pending()).event.tool, "mcp__shelf__resources/read");
      await rig.answer({ action: "accept" });
      assert.deepEqual(await read("shelf://pages/payroll"), [{ uri: "shelf://pages/payroll", text: REDACTED }]);
    });
  });
}
