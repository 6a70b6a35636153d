import { bash, button, expect, follow, open, PHONE, rowOf, select, shown, test } from "../support";

const PROFILE = `
default: ask
rules:
  - {name: reading, command: [git status, ls], decision: allow}
  - {name: pushes, command: git push, decision: ask, reason: A person sees every push.}
  - {name: refunds, tool: refund, decision: ask, approvers: {group: finance, count: 2}}
`;

test("a call shows what a person needs to judge it, and obeys none of it", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  await agent.decide(bash("ls src"));
  const earlier = await agent.hold(bash("make clean"));
  await server.api("POST", `/v1/approvals/${earlier.id}/answer`, { action: "decline" });
  await earlier.verdict();
  await open(page, "/");

  const push = await select(page, await agent.hold(bash("git status && git push origin main")));
  await expect(push.locator("pre.shell-line mark")).toHaveText("git push origin main");
  for (const text of ["A person sees every push.", `${agent.name}, owned by admin`, "ls src", "min left"]) {
    await expect(push).toContainText(text);
  }

  await expect(push.locator(".happening")).toHaveText([/allow.*ls src/, /deny.*make clean/]);
  await agent.decide(bash("ls later"));
  await push.getByRole("heading").getByRole("link").click();
  await expect(page.locator("#page .happening")).toHaveText([/ls src/, /make clean/]);
  await page.goBack();

  const change = { file_path: "/etc/hosts", old_string: "keep\nold\n", new_string: "keep\nnew\n", replace_all: true };
  const edit = await select(page, await agent.hold({ tool: "Edit", arguments: change }));
  await expect(edit.locator(".diff del code")).toHaveText("old");
  await expect(edit.locator(".diff ins code")).toHaveText("new");
  await expect(edit.locator(".arguments")).toContainText("replace_all");

  const unknown = await select(page, await agent.hold(bash("zap all")));
  await expect(unknown.locator(".asker code")).toHaveText("zap all");
  await expect(page.locator("#page")).not.toContainText("`");

  const markup = "</textarea></script><img src=x onerror=alert(1)>";
  const hostile = await agent.hold(bash(`make 'a\u202eb\u200b\u001b[2J\r${markup}'`));
  // Loaded afresh, the row also travels inside the page's own script.
  await open(page, "/");
  await select(page, hostile);
  await expect(page.locator("pre.shell-line .unseen")).toHaveText(["U+202E", "U+200B ESC", "CR"]);
  await expect(page.locator("pre.shell-line")).toContainText(markup);
  await expect(rowOf(page, hostile)).toContainText("U+202E");
  await expect(page.locator("main img")).toHaveCount(0);
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  const verdict = await hostile.verdict();
  expect([verdict.decision, verdict.arguments]).toEqual(["allow", undefined]);
});

test("a reviewer corrects a call, or remembers it as a grant", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  await open(page, "/");

  const wrong = await agent.hold(bash("git push origin main"));
  await select(page, wrong);
  await page.getByText("Correct the call").click();
  await page.getByRole("textbox", { name: "command", exact: true }).fill("");
  await button(page, "Accept").click();
  await expect(page.getByRole("alert")).toContainText("cannot leave “command” empty");
  await page.getByRole("textbox", { name: "command", exact: true }).fill("git push origin topic");
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  await expect(page.locator("pre.shell-line")).toHaveText(["git push origin topic", "git push origin main"]);
  expect(await wrong.verdict()).toMatchObject({ decision: "allow", arguments: { command: "git push origin topic" } });

  await select(page, await agent.hold(bash("git push origin next")));
  await expect(page.getByRole("radio", { name: "Always" })).toHaveCount(0);

  const loop = await agent.hold(bash("for part in a b; do ./tools/lint check $part; done"));
  await select(page, loop);
  await expect(page.getByRole("radio", { name: "Once" })).toBeChecked();
  await page.getByRole("radio", { name: "For this session" }).check();
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await agent.decide(bash("./tools/lint check a"))).toMatchObject({ decision: "allow", cause: "grant" });
  expect(await agent.decide(bash("./tools/lint check a", { session: "s2" }))).toMatchObject({ decision: "ask" });

  const read = (file_path: string) => ({ tool: "Read", arguments: { file_path }, session: file_path });
  const [one, sibling] = [await agent.hold(read("/data/a/f.txt")), await agent.hold(read("/data/b/g.txt"))];
  await select(page, one);
  await page.getByRole("radio", { name: "Always" }).check();
  await page.getByRole("textbox", { name: "Reading" }).fill("/data/**");
  await button(page, "Accept").click();
  await expect.poll(async () => (await sibling.verdict()).decision).toBe("allow");

  await page.getByRole("link", { name: "Grants" }).click();
  await expect(page.getByRole("row", { name: "/data/**" })).toContainText("mount");
  await button(page, "Revoke /data/**").click();
  await expect(page.getByRole("row", { name: "/data/**" })).toHaveCount(0);
  expect(await agent.decide(read("/data/c"))).toMatchObject({ decision: "ask" });
});

test("a quorum takes two people of the group, and never the owner", async ({ pageAs, server }) => {
  for (const name of ["owner", "finance-1", "finance-2"]) await server.addUser(name, "reviewer", ["finance"]);
  const agent = await server.agentWith(PROFILE, "owner");
  const refund = await agent.hold({ tool: "refund", arguments: { amount: 900 } });
  const next = await agent.hold(bash("make next"));

  const owner = await pageAs("owner", { javaScriptEnabled: false });
  await owner.goto(refund.page);
  await expect(owner.locator("form .notice")).toContainText(/own/);
  await expect(button(owner, "Accept")).toHaveCount(0);

  const [first, second] = [await pageAs("finance-1"), await pageAs("finance-2")];
  await open(first, refund.page);
  await open(second, "/");
  await select(second, refund);
  await button(first, "Accept").click();
  await expect(rowOf(second, refund)).toContainText("1 of 2");
  await expect(await shown(second, refund)).toContainText("1 of 2 from finance");
  await expect(button(first, "Accept")).toHaveCount(0);
  await expect(first.getByRole("link", { name: "Next waiting call" })).toHaveAttribute("href", next.page);
  expect(await refund.verdict()).toMatchObject({ decision: "ask" });

  await button(second, "Accept").click();
  await expect(first.getByText("Accepted by finance-1 and finance-2.")).toBeVisible();
  expect(await refund.verdict()).toMatchObject({ decision: "allow" });
});

test("a question is a form, which the server validates", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  const question = await agent.ask("Where should this go?", {
    type: "object",
    required: ["ticket", "region"],
    properties: {
      ticket: { type: "string", title: "Ticket", minLength: 4 },
      region: { type: "string", title: "Region", enum: ["eu", "us"] },
      copies: { type: "integer", title: "Copies", default: 2 },
      notify: { type: "boolean", title: "Notify the team" },
      checks: { type: "array", title: "Checks", items: { type: "string", enum: ["lint", "unit"] } },
    },
  });
  await open(page, "/");
  await follow(page, question.page);
  await page.getByLabel("Ticket").fill("T1");
  await page.getByLabel("Region").selectOption("eu");
  await page.getByLabel("Notify the team").check();
  await page.getByLabel("unit").check();
  await button(page, "Send answer").click();
  await expect(page.getByRole("alert")).toContainText("“Ticket” must have at least 4 characters");

  await page.getByLabel("Ticket").fill("T-100");
  await button(page, "Send answer").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  await expect(page.locator(".signed")).toContainText(/The answer.*Ticket.*T-100.*Notify the team.*yes/);
  expect((await question.verdict()).answer).toEqual({
    ticket: "T-100", region: "eu", copies: 2, notify: true, checks: ["unit"],
  });
});

test("on a phone, a call is read and answered before the WASM arrives", async ({ pageAs, server, faults }) => {
  const agent = await server.agentWith(PROFILE);
  const long = `git push origin ${"very-long-branch-name-".repeat(12)}\nls`;
  const [call, stale] = [await agent.hold(bash(long)), await agent.hold(bash("git push origin stale"))];
  const page = await pageAs("admin", { viewport: PHONE, hasTouch: true });
  await page.route("**/*.wasm", () => undefined);

  await page.goto("/");
  await rowOf(page, call).getByRole("link").tap();
  await expect(page.locator("pre.shell-line")).toHaveText(long);
  await expect(button(page, "Accept")).toBeInViewport({ ratio: 1 });
  await button(page, "Accept").tap();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  const verdict = await call.verdict();
  expect([verdict.decision, verdict.arguments]).toEqual(["allow", undefined]);

  faults.tolerate(/status of 409/);
  await page.goto(stale.page);
  await server.api("POST", `/v1/approvals/${stale.id}/answer`, { action: "decline" });
  await button(page, "Accept").tap();
  await expect(page.getByRole("alert")).toContainText("declined");
  await expect(page.locator("html[data-hydrated]")).toHaveCount(0);
});

test("on a phone, what came of an answer comes into view", async ({ pageAs, server }) => {
  const agent = await server.agentWith(PROFILE);
  const question = await agent.ask(`Where?${"\nThink it over.".repeat(60)}`, {
    type: "object",
    properties: { to: { type: "string", title: "Region", oneOf: [{ const: "eu1", title: "Europe" }] } },
  });
  await agent.hold(bash("make next"));
  const page = await pageAs("admin", { viewport: PHONE, hasTouch: true });
  await open(page, question.page);
  await page.getByLabel("Region").scrollIntoViewIfNeeded();
  await expect(page.getByRole("heading", { level: 1 })).not.toBeInViewport();
  await button(page, "Decline").tap();
  await expect(page.getByText("Declined by admin.")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("link", { name: "Next waiting call" })).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".signed")).toContainText(/nobody filled in.*Region.*one of: Europe/);
});
