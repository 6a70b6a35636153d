import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test, type TestContext } from "node:test";
import { inspect } from "node:util";

import { Guard, Refused, withSession } from "@countersign/sdk";

import { agentName, answerPending, assertAbortingWithdraws, PAGES, SECRET, server, statuses } from "./support.ts";

type Reply = [status: number, headers: Record<string, string>, body: string];

const refundOf = (amount: unknown) => ({ tool: "refund", arguments: { amount } });
const quiet = { onAsk: () => undefined };

async function standIn(t: TestContext, respond: (path: string, body: string) => Reply | Promise<Reply>): Promise<string> {
  const listener = createServer(async (request, response) => {
    const [status, headers, body] = await respond(request.url ?? "", await text(request));
    response.writeHead(status, headers).end(body);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());
  return `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
}

async function forward(path: string, body: string): Promise<Reply> {
  const headers = { authorization: `Bearer ${process.env.COUNTERSIGN_TOKEN}` };
  const response = await fetch(server.url + path, { method: "POST", headers, body });
  return [response.status, {}, await response.text()];
}

test("a decline has the reviewer's note", async () => {
  const guard = new Guard({ onAsk: ({ id }) => server.answer(id, { action: "decline", note: "Ask Kim." }) });
  await assert.rejects(guard.check(refundOf(500)), /Denied: A person declined this.*Ask Kim\./);
});

test("an observed agent goes on unchanged", async () => {
  await server.request("PATCH", `/v1/agents/${agentName}`, { enforce: false });
  for (const amount of [13, 500, 5000]) {
    const permit = await new Guard().check(refundOf(amount));
    assert.deepEqual([permit.arguments, await new Guard().checkResult(permit, PAGES.plan)], [{ amount }, PAGES.plan]);
  }
});

test("a wait outlasts a restart and its patience", async () => {
  const asked = Promise.withResolvers();
  const waiting = new Guard({ onAsk: asked.resolve, patienceMs: 0 }).check(refundOf(500));
  await asked.promise;
  await server.restart(() => assert.rejects(new Guard({ patienceMs: 200 }).check(refundOf(1)), /Unjudged: .*cannot be reached/));
  await answerPending({ action: "accept" });
  assert.deepEqual([(await waiting).accepted, await statuses()], [true, ["accepted"]]);
});

test("a busy server is left alone for as long as it says", async (t) => {
  const requests: [number, string][] = [];
  const url = await standIn(t, (path, body) =>
    requests.push([performance.now(), body]) === 1 ? [429, { "retry-after": "1" }, ""] : forward(path, body),
  );
  assert.deepEqual((await new Guard({ url }).check(refundOf(13))).arguments, { amount: 12 });
  const [first, second] = requests;
  assert(first && second && second[0] - first[0] > 950);
  assert.equal(second[1], first[1]);
});

test("an abort withdraws", () => assertAbortingWithdraws(({ signal }) => new Guard(quiet).check(refundOf(500), { signal })));

test("an abort before the first answer withdraws", (t) =>
  assertAbortingWithdraws(async ({ signal }) => {
    const aborted = once(signal, "abort");
    const url = await standIn(t, async (path, body) => (await Promise.all([forward(path, body), aborted]))[0]);
    return new Guard({ url }).check(refundOf(500), { signal });
  }));

test("a timeout withdraws", async () => {
  await assert.rejects(new Guard(quiet).check(refundOf(500), { timeoutMs: 50 }), /nobody answered in time/);
  assert.deepEqual(await statuses(), ["cancelled"]);
});

test("concurrent sessions stay apart", async () => {
  const guard = new Guard();
  const redeemTwice = async () => {
    await guard.check({ tool: "coupon", arguments: {} });
    await assert.rejects(guard.check({ tool: "coupon", arguments: {} }), /One coupon a session/);
  };
  await Promise.all(["a", "b", "c", "d"].map((name) => withSession(name, redeemTwice)));
});

test("any other answer refuses, without the token", async (t) => {
  const replies: Reply[] = [
    [200, {}, "<html>Sign in</html>"],
    [200, {}, '{"decision": "maybe", "cause": "", "reason": ""}'],
    [200, {}, '{"decision": "ask", "cause": "", "reason": ""}'],
    [200, {}, "[]"],
    [307, { location: "/elsewhere" }, ""],
    [401, {}, JSON.stringify({ detail: `no such token: ${SECRET}` })],
    [500, {}, '{"decision": "allow", "cause": "", "reason": ""}'],
    [503, { "retry-after": "3600" }, ""],
  ];
  for (const reply of replies) {
    const respond = t.mock.fn(() => reply);
    const guard = new Guard({ url: await standIn(t, respond), token: SECRET });
    const isClean = (error: unknown) => error instanceof Refused && !inspect([error, guard], true, 9).includes(SECRET);
    await assert.rejects(guard.check(refundOf(1)), isClean);
    assert.equal(respond.mock.callCount(), 1);
  }
});

test("what cannot be sent is refused", async () => {
  for (const amount of [Infinity, 5000n, new Set([5000]), "9".repeat(9 << 20)]) {
    await assert.rejects(new Guard().check(refundOf(amount)), /not JSON|8 MiB/);
  }
});

test("settings as people save them", async () => {
  const guard = new Guard({ url: `${server.url}/\r\n`, token: `\ufeff${process.env.COUNTERSIGN_TOKEN}\r\n` });
  assert.equal(await guard.checkResult(await guard.check(refundOf(1)), "a\ud83d"), "a\ud83d");
  for (const wrong of [{ url: SECRET }, { token: `${SECRET}\nx` }, { token: "" }]) {
    assert.throws(() => new Guard(wrong), (error) => /COUNTERSIGN_/.test(String(error)) && !String(error).includes(SECRET));
  }
});
