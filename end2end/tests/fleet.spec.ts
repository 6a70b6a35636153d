import { bash, button, expect, expectAccessible, expectFitsPhone, follow, open, test } from "../support";

test("a person's agents get the profile of their group, until an admin chooses one", async ({ page, server }) => {
  await server.addUser("mia", "member", ["contractors"]);
  await server.api("POST", "/v1/profile-changes", { profiles: [{ id: "strict", source: "default: deny" }] });
  await server.api("POST", "/v1/agents", { name: "laptop", owner: "mia" });
  const agent = () => server.api<object>("GET", "/v1/agents/laptop");

  await open(page, "/people");
  const list = page.getByLabel("One group and its profile on each line");
  await list.fill("contractors: stricter");
  await button(page, "Save the list").click();
  await expect(page.getByText("There is no profile")).toBeVisible();
  await list.fill("contractors: strict\n\nengineers: coding");
  await button(page, "Save the list").click();
  await expect.poll(agent).toMatchObject({ profile: "strict", follows_groups: true });
  await expectAccessible(page);
  await expectFitsPhone(page);

  await server.api("PATCH", "/v1/agents/laptop", { profile: "coding" });
  await follow(page, "/agents/laptop");
  await page.getByRole("combobox", { name: "Profile" }).selectOption({ label: "By the owner's groups, or the default" });
  await button(page, "Save").click();
  await expect.poll(agent).toMatchObject({ profile: "strict", follows_groups: true });
});

test("coverage shows who has no agent, and a hook's removal as it happens", async ({ page, server }) => {
  await server.addUser("mia", "member");
  await server.addUser("eve", "member");
  await (await server.agentWith("default: allow")).decide(bash("ls"));
  const { token } = await server.api<{ token: string }>("POST", "/v1/agents", { name: "mia-codex-laptop", owner: "mia" });

  await open(page, "/agents");
  await page.getByRole("link", { name: "Coverage" }).click();
  await expect(page.getByRole("row", { name: "admin" })).toContainText("healthy");
  await expect(page.getByRole("row", { name: "mia" })).toContainText("not used yet");
  await expect(page.getByText("eve", { exact: true })).toBeVisible();

  await fetch(`${server.url}/v1/hook-reports`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ host: "codex", machine: "laptop", managed: true, state: "removed" }),
  });
  await expect(page.getByRole("row", { name: "mia" })).toContainText("hook removed");
  await expectAccessible(page);
  await expectFitsPhone(page);
});
