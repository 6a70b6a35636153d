import { bash, button, expect, open, select, test } from "../support";

const refund = (amount: number) => ({ tool: "refund", arguments: { amount, to: "ann" }, session: "s1" });

test("an offered grant keeps to the amount that was seen, unless the reviewer lifts that", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask");
  await open(page, "/");

  await select(page, await agent.hold(refund(20)));
  await page.getByRole("radio", { name: "For this session" }).check();
  await expect(page.getByText("Only with amount up to 20, to ann.")).toBeVisible();
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await agent.decide(refund(5))).toMatchObject({ decision: "allow", cause: "grant" });

  await select(page, await agent.hold(refund(21)));
  await page.getByRole("radio", { name: "For this session" }).check();
  await page.getByRole("checkbox", { name: "Any amount or destination" }).check();
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await agent.decide(refund(900))).toMatchObject({ decision: "allow", cause: "grant" });

  await page.getByRole("link", { name: "Grants" }).click();
  await expect(page.getByRole("row", { name: "with amount up to 20, to ann" })).toBeVisible();
});

test("an offered grant for a push covers no other branch", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask");
  await open(page, "/");

  await select(page, await agent.hold(bash("git push -u origin topic")));
  await page.getByRole("radio", { name: "For this session" }).check();
  await expect(page.getByRole("textbox", { name: "Commands like" })).toHaveValue("git push origin topic");
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await agent.decide(bash("git push origin topic"))).toMatchObject({ decision: "allow", cause: "grant" });
  expect(await agent.decide(bash("git push origin topic main"))).toMatchObject({ decision: "ask" });
});

test("one of several offered grants is left out", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask");
  await open(page, (await agent.hold(bash("./build && ./ship"))).page);
  await page.getByRole("radio", { name: "For this session" }).check();
  const leaveOut = (name: string) => page.getByRole("group", { name }).getByLabel("Leave this one out");
  await leaveOut("build").check();
  await leaveOut("ship").check();
  await button(page, "Accept").click();
  await expect(page.getByRole("alert")).toContainText("Every grant is left out");
  await leaveOut("build").uncheck();
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await agent.decide(bash("./build"))).toMatchObject({ decision: "allow", cause: "grant" });
  expect(await agent.decide(bash("./ship"))).toMatchObject({ decision: "ask" });
});
