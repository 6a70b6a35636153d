// The tasks extension, with the SDK's client in front and its server behind.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { assertRefused, CURRENT, eventually, PATIENT, Rig, SHELF, text, TRANSPORTS } from "./gateway.ts";

const PROFILE = `
default: allow
rules:
  - {tool: mcp__shelf__send, decision: ask}
  - {action: tool_result, rewrite: {redact: secrets}}
`;

let rig: Rig;
before(async () => void (rig = await Rig.start(PROFILE)));
after(() => rig.stop());

for (const transport of TRANSPORTS) {
  describe(`on ${transport}`, () => {
    const tasks = new TasksClientExtension();
    let client: Client;
    before(async () => {
      const args = ["--name", "shelf", "--deadline", "1", "--", process.execPath, SHELF, "current"];
      client = await rig.connect({ revision: CURRENT, transport, args, extensions: [tasks], capabilities: { elicitation: { form: {}, url: {} } } });
    });
    after(() => rig.disconnect());

    async function start(name: string): Promise<string> {
      const outcome = await tasks.callTool({ name }, PATIENT);
      assert.equal(outcome.kind, "task");
      return outcome.task.taskId;
    }

    async function result(id: string): Promise<CallToolResult> {
      const task = await tasks.waitFor(id, { pollIntervalMs: 50 });
      assert.equal(task.status, "completed");
      return task.result as CallToolResult;
    }

    async function counts(): Promise<{ sends: number; cancelled: number }> {
      const outcome = await tasks.callTool({ name: "counts" }, PATIENT);
      return JSON.parse(text(outcome.kind === "task" ? await result(outcome.task.taskId) : outcome.result)) as { sends: number; cancelled: number };
    }

    test("an ask holds no request open, and the call runs only once it is accepted", async () => {
      const declined = await start("send");
      await rig.answer({ action: "decline", note: "Not today." });
      assertRefused(await result(declined), /Not today/);

      const cancelled = await start("send");
      const { id } = await rig.server.pending();
      await eventually(async () => (await tasks.get(cancelled)).statusMessage?.includes(id) === true);
      await tasks.cancel(cancelled);
      assert.equal((await tasks.get(cancelled)).status, "cancelled");
      await eventually(async () => (await rig.status(id)) === "cancelled");

      const accepted = await start("send");
      await rig.answer({ action: "accept" });
      assert.match(text(await result(accepted)), /DB_PASS=\[REDACTED\]/);
      assert.equal((await counts()).sends, 1);
    });

    test("the server's own task gets its input, and its result is redacted", async () => {
      const [id, other] = [await start("export"), await start("export")];
      for (const each of [id, other]) await eventually(async () => (await tasks.get(each)).status === "input_required");
      const task = await tasks.get(id);
      assert.equal(task.status, "input_required");
      await tasks.update(id, { [Object.keys(task.inputRequests)[0] ?? ""]: { action: "accept", content: { format: "csv" } } });
      assert.match(text(await result(id)), /"csv".*DB_PASS=\[REDACTED\]/s);

      await tasks.cancel(other);
      await eventually(async () => (await counts()).cancelled === 1);
    });

    test("a call that outlasts the deadline goes on as a task", async () => {
      assert.equal((await tasks.get(await start("slow"))).status, "working");
      await assert.rejects(tasks.get("no such task"), /unknown/);
      assert.ok(client.getServerCapabilities()?.extensions?.[tasks.id]);
    });
  });
}
