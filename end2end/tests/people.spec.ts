import type { Page } from "@playwright/test";

import { bash, button, expect, expectFitsPhone, follow, open, test } from "../support";

async function visit(page: Page, path: string, heading: string): Promise<void> {
  await follow(page, path);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
}

test("nobody is offered what their role cannot do", async ({ page, pageAs, server }) => {
  for (const role of ["member", "viewer", "reviewer"] as const) await server.addUser(role, role);
  const member = await pageAs("member");
  await open(member, "/profiles");
  await expect(member.getByText("No profiles yet")).toBeVisible();
  await expect(member.getByRole("main").getByRole("link")).toHaveCount(0);

  const agent = await server.agentWith("default: ask", "member");
  const call = await agent.hold(bash("make"));
  await server.api("POST", `/v1/approvals/${call.id}/answer`, { action: "accept", grant: {} });
  await server.api("PATCH", "/v1/agents", { paused: true });
  await visit(member, `/agents/${agent.name}`, agent.name);
  await expect(button(member, "Revoke make")).toBeVisible();
  await expect(member.getByText(/^(Delete|Resume)$/)).toHaveCount(0);

  const reviewer = await pageAs("reviewer");
  await open(reviewer, "/agents");
  await expect(reviewer.getByRole("row", { name: agent.name })).toContainText("An admin can resume it");
  await expect(reviewer.getByRole("button", { name: "Resume" })).toHaveCount(0);
  await server.api("PATCH", "/v1/agents", { paused: false });
  await expect(button(reviewer, `Pause ${agent.name}`)).toBeVisible();

  const viewer = await pageAs("viewer");
  await open(viewer, "/grants");
  await expect(viewer.getByRole("row", { name: "make" })).toBeVisible();
  await expect(button(viewer, "Revoke make")).toHaveCount(0);
  const login = await server.api<{ code: string }>("POST", "/v1/logins", { device: "desk" });
  await visit(viewer, `/connect?code=${login.code}`, "Connect a machine");
  await expect(viewer.getByRole("main").getByRole("button")).toHaveText(["Refuse"]);

  await open(page, "/people/member");
  await page.getByText("Delete", { exact: true }).click();
  await expect(page.getByText(/It pauses their 1 agent.*The log keeps their name/)).toBeVisible();
});

test("long lists are paged and searched, and long names stay on the screen", async ({ page, server }) => {
  const long = "z".repeat(128);
  await server.api("POST", "/v1/users", { name: long, role: "member", groups: [long] });
  await server.putProfile(long.slice(0, 64), "default: ask");
  const agent = await server.addAgent(long, long.slice(0, 64), long);
  const call = await agent.hold(bash(`./${long}`, { cwd: `/${long}` }));
  await server.api("POST", `/v1/approvals/${call.id}/answer`, { action: "accept", grant: { scope: "project" } });
  for (let n = 0; n < 50; n++) {
    await server.api("POST", "/v1/users", { name: `person-${n}`, role: "member" });
    await server.addAgent(`bot-${n}`, null);
  }
  const many = await agent.hold(bash(Array.from({ length: 50 }, (_, n) => `./step-${n}`).join("; ")));
  await server.api("POST", `/v1/approvals/${many.id}/answer`, { action: "accept", grant: {} });

  await open(page, "/account");
  for (const [path, heading, word] of [["/agents", "Agents", "bot"], ["/people", "People", "person"], ["/grants", "Grants", "step"]] as const) {
    await visit(page, path, heading);
    const rows = page.locator(`#${path.slice(1)} tbody th`);
    await expect(rows).toHaveCount(50);
    await page.getByRole("link", { name: "Next page" }).click();
    await expect(rows.filter({ hasText: long })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBeLessThanOrEqual(0);
    await expectFitsPhone(page);

    await page.getByRole("searchbox").fill(`${word.toUpperCase()}-17`);
    await button(page, "Search").click();
    await expect(rows).toHaveText([new RegExp(`${word}-17`)]);
  }
  const all = await server.api<{ items: unknown[]; next: null }>("GET", "/v1/agents");
  expect([all.items.length > 50, all.next]).toEqual([true, null]);
});
