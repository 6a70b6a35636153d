import { bash, button, expect, open, region, test } from "../support";

test("a person's calls are found, exported and erased", async ({ page, server }) => {
  await server.addUser("dana", "member");
  const hers = await server.agentWith("default: allow", "dana");
  const call = await hers.decide(bash("cat diary"));
  await (await server.agentWith("default: allow")).decide(bash("ls docs"));
  const rows = page.locator("tbody tr");

  await open(page, "/people/dana");
  await page.getByRole("link", { name: "Their calls" }).click();
  await expect(rows).toHaveText([/cat diary/]);
  await expect(page.getByLabel("Owner")).toHaveValue("dana");
  const href = await page.getByRole("link", { name: "Export CSV" }).getAttribute("href");
  const csv = await (await page.request.get(href ?? "")).text();
  expect(csv.trim().split("\r\n").slice(1)).toEqual([expect.stringMatching(/cat diary.*,"dana",/)]);

  await open(page, "/people");
  await page.getByLabel("Who to erase").fill("dan");
  await button(page, "Erase for good").click();
  await expect(region(page, "Erase a person")).toContainText("There is no account or log entry of");
  await page.getByLabel("Who to erase").fill("dana");
  await button(page, "Erase for good").click();
  await expect(page.getByText("Erased, with 1 agent.")).toBeVisible();
  await expect(page.getByRole("link", { name: "dana" })).toHaveCount(0);

  await open(page, `/log/${call.id}`);
  await expect(region(page, "Call")).toContainText("owner was erased");
  await expect(page.locator("body")).not.toContainText(/diary|dana/);
  await open(page, "/log/audit");
  await expect(rows.first()).toContainText(/admin.*user\.erase/);
});
