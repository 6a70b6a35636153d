// The examples that guard a tool of one's own through the HTTP API.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Countersign, type Finished, run } from "./server.ts";

const PROFILE = `default: allow
rules:
  - {tool: refund, match: {key: arguments.amount, gt: 100}, decision: ask}
  - {tool: refund, match: {key: arguments.amount, gt: 1000}, decision: deny, reason: Too much.}
`;

for (const [program, name] of [["python3", "guard.py"], [process.execPath, "guard.ts"]] as const) {
  test(`${name} runs its tool only when allowed`, async (t) => {
    const file = join(import.meta.dirname, "../../examples", name);
    assert(readFileSync(file, "utf8").trimEnd().split("\n").length < 40);
    const server = await Countersign.start();
    t.after(() => server.stop());
    await server.putProfile("refunds", PROFILE);
    const token = await server.addAgent("agent", "refunds");
    const env = { PATH: process.env.PATH ?? "", COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: token };
    const refund = (amount: number): Promise<Finished> => run(program, [file, String(amount)], { env });

    assert.equal((await refund(20)).stdout, "refunded 20\n");
    const denied = await refund(5000);
    assert.deepEqual([denied.code, denied.stdout, denied.stderr.includes("Too much.")], [1, "", true]);
    const asked = refund(500);
    await server.answer((await server.pending()).id, { action: "accept", arguments: { amount: 250 } });
    assert.equal((await asked).stdout, "refunded 250\n");
    await server.stop();
    const unjudged = await refund(20);
    assert.deepEqual([unjudged.code, unjudged.stdout], [1, ""]);
  });
}
