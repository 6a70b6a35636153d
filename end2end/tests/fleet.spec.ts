import { bash, button, expect, expectAccessible, expectFitsPhone, follow, open, test } from "../support";

test("a person's agents get the profile of their group, until an admin chooses one", async ({ page, server }) => {
  await server.addUser("contractor", "member", ["contractors"]);
  await server.api("POST", "/v1/profile-changes", { profiles: [{ id: "for-contractors", source: "default: deny" }] });
  await server.api("POST", "/v1/agents", { name: "contractor-laptop", owner: "contractor" });
  const agent = () => server.api<object>("GET", "/v1/agents/contractor-laptop");

  await open(page, "/people");
  const list = page.getByLabel("One group and its profile on each line");
  await list.fill("contractors: missing");
  await button(page, "Save the list").click();
  await expect(page.getByText("There is no profile")).toBeVisible();
  await list.fill("contractors: for-contractors\n\nengineers: coding");
  await button(page, "Save the list").click();
  await expect.poll(agent).toMatchObject({ profile: "for-contractors", follows_groups: true });
  await expectAccessible(page);
  await expectFitsPhone(page);

  await server.api("PATCH", "/v1/agents/contractor-laptop", { profile: "coding" });
  await follow(page, "/agents/contractor-laptop");
  await page.getByRole("combobox", { name: "Profile" }).selectOption({ label: "By the owner's groups, or the default" });
  await button(page, "Save").click();
  await expect.poll(agent).toMatchObject({ profile: "for-contractors", follows_groups: true });
});

test("coverage shows who has no agent, and a hook's removal as it happens", async ({ page, server }) => {
  await server.addUser("covered", "member");
  await server.addUser("uncovered", "member");
  const agent = await server.agentWith("default: allow");
  await agent.decide(bash("ls"));
  const { token } = await server.api<{ token: string }>("POST", "/v1/agents", { name: "covered-codex-laptop", owner: "covered" });

  await open(page, "/agents");
  await page.getByRole("link", { name: "Coverage" }).click();
  await expect(page.getByRole("row").filter({ has: page.getByText(agent.name, { exact: true }) })).toContainText("healthy");
  await expect(page.getByRole("row", { name: "covered-codex-laptop" })).toContainText("not used yet");
  await expect(page.getByText("uncovered", { exact: true })).toBeVisible();

  await fetch(`${server.url}/v1/hook-reports`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ host: "codex", machine: "laptop", managed: true, state: "removed" }),
  });
  await expect(page.getByRole("row", { name: "covered-codex-laptop" })).toContainText("hook removed");
  await expectAccessible(page);
  await expectFitsPhone(page);
});
