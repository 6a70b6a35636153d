import { button, expect, expectAccessible, expectFitsPhone, follow, open, test } from "../support";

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
  await page.getByLabel("Profile").selectOption({ label: "By the owner's groups, or the default" });
  await button(page, "Save").click();
  await expect.poll(agent).toMatchObject({ profile: "strict", follows_groups: true });
});
