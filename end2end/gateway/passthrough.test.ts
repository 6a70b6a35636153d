// All that is not policy, for each pairing of the client's revision with the server's.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import type { Client } from "@modelcontextprotocol/client";
import { CURRENT, eventually, NOTES, type Options, PATIENT, REVISIONS, Rig, text } from "./gateway.ts";

let rig: Rig;
before(async () => void (rig = await Rig.start("default: allow")));
after(() => rig.stop());

async function call(client: Client, name: string): Promise<string> {
  return text(await client.callTool({ name }, PATIENT));
}

const ANSWERS_FORMS = {
  capabilities: { elicitation: { form: {} } },
  prepare: (client: Client): void =>
    client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { title: "by the client" } })),
};

for (const revision of REVISIONS) {
  for (const upstream of ["previous", "current", "http"]) {
    describe(`a ${revision} client and the server on ${upstream}`, () => {
      afterEach(() => rig.disconnect());

      async function connect(options: Partial<Options>, ...flags: string[]): Promise<Client> {
        const server =
          upstream === "http"
            ? ["--upstream", String(await rig.listen(process.execPath, [NOTES, upstream])), "--header", "X-Key: let me in"]
            : ["--", process.execPath, NOTES, upstream];
        return rig.connect({ ...options, revision, args: ["--name", "notes", "--deadline", "170", ...flags, ...server] });
      }

      test("requests, errors, forms, progress, cancellation and changes pass through", async () => {
        const client = await connect(ANSWERS_FORMS);
        assert.equal(client.getInstructions(), "Keep notes short.");
        assert.deepEqual((await client.readResource({ uri: "note://first" })).contents, [{ uri: "note://first", text: "a note" }]);
        assert.equal((await client.getPrompt({ name: "tidy" })).messages.length, 1);
        await assert.rejects(client.getPrompt({ name: "absent" }), /absent/);
        assert.equal(await call(client, "name_note"), "named by the client");

        const abort = new AbortController();
        const onprogress = ({ message }: { message?: string }): void => void (message === "upstream" && abort.abort());
        await assert.rejects(client.callTool({ name: "hang" }, { ...PATIENT, signal: abort.signal, onprogress }));
        assert.ok(abort.signal.aborted);
        await eventually(async () => (await call(client, "hanging")) === "cancelled");
        if (upstream === "http") return;

        assert.equal(await call(client, "token"), "unset");
        let changed = false;
        client.setNotificationHandler("notifications/tools/list_changed", () => void (changed = true));
        if (revision === CURRENT) await client.listen({ toolsListChanged: true });
        await call(client, "grow");
        await eventually(() => changed);
        assert.equal(await call(client, "grown"), "grown");
      });

      test("the server's elicitation is answered in the console", async () => {
        // Either way of choosing the console is tried with every server.
        const client = await (revision === CURRENT ? connect(ANSWERS_FORMS, "--elicitations", "console") : connect({}));
        const answers = [
          [{ action: "accept", content: { title: "by the reviewer" } }, "named by the reviewer"],
          [{ action: "decline" }, "named nothing"],
        ] as const;
        for (const [answer, expected] of answers) {
          const [result] = await Promise.all([call(client, "name_note"), rig.answer(answer)]);
          assert.equal(result, expected);
        }
      });
    });
  }
}
