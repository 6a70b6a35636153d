import { bash, button, expect, hydrated, open, region, test } from "../support";

const PROFILE = `
default: allow
rules:
  - {name: pushes, command: git push, decision: ask}
  - {name: no-removal, command: rm, decision: deny, reason: Nothing is removed here.}
`;

test("the log is searched, filtered by its address, and leads to a session", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  await agent.decide(bash("ls docs"));
  const denied = await agent.decide(bash("rm notes"));
  await agent.decide(bash("ls elsewhere", { session: "s2" }));
  const rows = page.locator("tbody tr");

  await open(page, `/log?agent=${agent.name}&decision=allow`);
  await expect(rows).toHaveText([/ls elsewhere/, /ls docs/]);
  await page.getByLabel("Decision").selectOption("");
  await expect(rows).toHaveCount(3);
  await page.getByRole("searchbox").fill("ote");
  await button(page, "Search").click();
  await expect(page).toHaveURL(`/log?q=ote&agent=${agent.name}`);
  await expect(rows).toHaveText([/deny.*rm notes.*no-removal/]);

  await page.getByRole("link", { name: "rm notes" }).click();
  await expect(region(page, "Verdict")).toContainText("Nothing is removed here.");
  await expect(region(page, "Verdict")).toContainText(`${agent.name}, version 1`);
  await expect(page.getByRole("link", { name: "Open in the simulator" }))
    .toHaveAttribute("href", `/profiles/${agent.name}?entry=${denied.id}`);

  await page.getByRole("link", { name: "Session timeline" }).click();
  await expect(page.getByRole("list", { name: "Calls" }).getByRole("listitem")).toHaveText([/ls docs/, /rm notes/]);

  await test.step("the way back keeps the filters, also for an agent that is gone", async () => {
    await server.api("DELETE", `/v1/agents/${agent.name}`);
    await page.locator(".crumb").click();
    await expect(page).toHaveURL(`/log?q=ote&agent=${agent.name}`);
    await page.getByRole("link", { name: "rm notes" }).click();
    await expect(region(page, "Verdict")).toContainText(`${agent.name} deleted`);
    await page.goBack();
    await expect(page.getByRole("searchbox")).toHaveValue("ote");
    await page.getByRole("link", { name: "Clear" }).click();
    await expect(page.getByRole("searchbox")).toHaveValue("");
    await page.getByLabel("Agent").selectOption(`${agent.name} (deleted)`);
    await expect(page).toHaveURL(`/log?agent=${agent.name}`);
    await expect(rows).toHaveCount(3);
  });

  await test.step("its tail is live, and pauses under the pointer", async () => {
    const next = await server.agentWith(PROFILE);
    await page.getByRole("navigation").getByRole("link", { name: "Log" }).click();
    await expect(page.getByLabel("Agent")).toHaveValue("");
    await rows.first().hover();
    await next.decide(bash("ls later"));
    await expect(page.getByText("Paused while you read")).toBeVisible();
    await expect(rows.first()).not.toContainText("ls later");
    await page.mouse.move(0, 0);
    await expect(rows.first()).toContainText("ls later");
  });

  await test.step("a long result says how much of it is kept", async () => {
    const result = await (await server.agentWith(PROFILE)).decide(bash("ls", { action: "tool_result", content: "notes.txt\n".repeat(500) }));
    await open(page, `/log/${result.id}`);
    await expect(region(page, "Call")).toContainText("Only the start of this result is kept. It had 5000 bytes");
  });
});

test("a timeline opens at its call, and a rule in the version that decided", async ({ page, server }) => {
  await server.putProfile("company", PROFILE);
  const agent = await server.agentWith("default: allow\ninclude: [company]");
  const fill = (count: number) => Promise.all(Array.from({ length: count }, () => agent.decide(bash("ls"))));
  await fill(25);
  const denied = await agent.decide(bash("rm notes"));
  await fill(85);
  await server.putProfile("company", "default: allow");
  const calls = page.getByRole("list", { name: "Calls" }).getByRole("listitem");

  await open(page, `/log/${denied.id}`);
  await page.getByRole("link", { name: "Session timeline" }).click();
  await expect(page.locator("li[aria-current]")).toContainText("rm notes");
  await expect(page.locator("li[aria-current]")).toBeInViewport();
  for (const [link, count] of [["Later calls", 6], ["Earlier calls", 100], ["Earlier calls", 5]] as const) {
    await page.getByRole("link", { name: link }).click();
    await expect(calls).toHaveCount(count);
  }

  await open(page, `/log/${denied.id}`);
  await page.getByRole("link", { name: "company/no-removal" }).click();
  await expect(page).toHaveURL("/profiles/company?version=1&rule=no-removal");
  await expect(page.getByText("This is version 1")).toBeVisible();
  await expect(page.locator(".rules li", { hasText: "no-removal" })).toBeInViewport();
});

test("a member gets no link to a profile that is no longer theirs", async ({ pageAs, server }) => {
  await server.putProfile("earlier", PROFILE);
  await server.addUser("mover", "member");
  const agent = await server.addAgent("moved", "earlier", "mover");
  const denied = await agent.decide(bash("rm notes"));
  const page = await pageAs("mover");
  const links = page.locator('#page a[href^="/profiles/"]');
  await open(page, `/log/${denied.id}`);
  await expect(links).toHaveCount(3);
  await server.api("PATCH", "/v1/agents/moved", { profile: "coding" });
  await open(page, `/log/${denied.id}`);
  await expect(page.getByText("earlier, version 1")).toBeVisible();
  await expect(links).toHaveCount(0);
});

test("insights say what asks, in the reader's zone, and lead to an exception", async ({ pageAs, server }) => {
  const page = await pageAs("admin", { timezoneId: "Asia/Tokyo" });
  await (await server.agentWith(PROFILE)).hold(bash("git push origin elsewhere"));
  const agent = await server.agentWith(PROFILE);
  await agent.decide(bash("rm notes"));
  await agent.hold(bash("git push origin one"));
  const answered = await agent.hold(bash("git push origin two"));
  await server.api("POST", `/v1/approvals/${answered.id}/answer`, { action: "accept" });

  await page.goto(`/insights?agent=${agent.name}`);
  await expect(page.getByText("Times are in Asia/Tokyo.")).toHaveCount(2);
  await hydrated(page);
  await expect(page.locator(".headlines dd")).toHaveText(["66.7", / (s|min)$/, "3", "2", "1", "1"]);
  await expect(page.locator(".chart rect.deny")).toHaveCount(1);
  await expect(region(page, "Time to answer").getByRole("cell", { name: "1", exact: true })).toHaveCount(1);
  await region(page, "Rules that ask most").getByRole("row", { name: "pushes 2" }).getByRole("link").click();
  await expect(page.locator(".log tbody tr")).toHaveCount(2);
  await page.goBack();

  const git = region(page, "Programs that ask most").getByRole("listitem");
  await expect(git).toContainText(/1 of 2 accepted.*Asked by pushes/);
  await git.getByRole("link", { name: "2 prompts" }).click();
  await expect(page.locator(".log tbody tr")).toHaveCount(2);
  await page.getByLabel("Decision").selectOption("ask");
  await expect(page).toHaveURL(/decision=ask.*about=program.*since=/);
  await expect(page.locator(".log tbody tr")).toHaveCount(2);

  await open(page, `/insights?agent=${agent.name}`);
  await git.getByRole("link", { name: "Draft an exception" }).click();
  await expect(page.getByText("the draft now has an exception to pushes")).toBeVisible();
  await button(page, "Publish").click();
  await expect(page.getByTestId("draft-state")).toHaveText("Version 2");
  expect((await agent.decide(bash("git push origin two"))).decision).toBe("allow");
  expect((await agent.decide(bash("git push origin main"))).decision).toBe("ask");
});

test("insights keep an observed agent's denies apart from real ones", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  await server.api("PATCH", `/v1/agents/${agent.name}`, { enforce: false });
  await agent.decide(bash("rm notes"));

  await open(page, `/insights?agent=${agent.name}`);
  await expect(page.locator(".headlines > div")).toContainText(["Denied0", "Observed: would deny1"]);
  await expect(page.locator(".chart rect.deny")).toHaveCount(0);
});

test("the audit trail says who answered what, and leads to the approval", async ({ page, server }) => {
  const agent = await server.agentWith(PROFILE);
  const call = await agent.hold(bash("git push origin three"));
  await server.api("POST", `/v1/approvals/${call.id}/answer`, { action: "decline", note: "Not on a Friday." });

  await open(page, "/log/audit");
  const row = page.getByRole("row", { name: "approval.decline" });
  await expect(row).toContainText("note: Not on a Friday.");
  await expect(row).not.toContainText("null");
  await page.getByRole("searchbox").fill("hree");
  await page.getByLabel("Person").fill("Admin");
  await page.getByLabel("From").fill("2020-01-01");
  await page.getByLabel("Action", { exact: true }).selectOption("approval.decline");
  await expect(page.locator("tbody tr")).toHaveCount(1);
  const href = await page.getByRole("link", { name: "Export CSV" }).getAttribute("href");
  const csv = await (await page.request.get(href ?? "")).text();
  expect(csv.trim().split("\r\n").slice(1)).toEqual([expect.stringMatching(`git push origin three.*,"${call.id}",`)]);
  await row.getByRole("link", { name: "git push origin three" }).click();
  await expect(page.getByText("Declined by admin.")).toBeVisible();

  await open(page, "/log/audit?until=2020-01-01");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await open(page, "/log/audit?action=profile.save");
  await page.getByRole("link", { name: `${agent.name}, version 1` }).click();
  await expect(region(page, "Changes")).toContainText("no-removal");
});
