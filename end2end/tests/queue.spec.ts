import {
  bash, button, confirm, expect, expectToast, open, region, rowOf, select, shown, test, type Waiting,
} from "../support";

const ASKS = "default: ask";

const decisionOf = async (call: Waiting) => (await call.verdict()).decision;

test("the keyboard alone works through the queue", async ({ page, server }) => {
  const agent = await server.agentWith(ASKS);
  const first = await agent.hold(bash("make one"));
  const second = await agent.hold(bash("make two"));
  await open(page, "/");

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.type("aa");
  await expect(page.locator("#calls [aria-current]")).toHaveCount(0);

  await page.keyboard.type("jjk");
  await shown(page, first);
  await page.keyboard.press("a");
  await expect(button(page, "Accept")).toBeFocused();
  expect(await decisionOf(first)).toBe("ask");
  await page.keyboard.press("a");
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  expect(await decisionOf(first)).toBe("allow");

  await page.keyboard.press("j");
  await shown(page, second);
  await page.keyboard.press("d");
  await page.keyboard.type("just ask again later");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("Declined by admin.")).toBeVisible();
  expect(await second.verdict()).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("just ask again later"),
  });
});

test("a key counts in the same frame as the help closes", async ({ page, server }) => {
  const call = await (await server.agentWith(ASKS)).hold(bash("make one"));
  await open(page, "/");
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).evaluate((help: HTMLDialogElement) => {
    help.close();
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
  });
  await shown(page, call);
});

test("a list that changes never moves under the reviewer", async ({ page, server }) => {
  const agent = await server.agentWith(ASKS);
  const above = await agent.hold(bash("make above"));
  const chosen = await agent.hold(bash("make chosen"));
  await open(page, "/");
  const panel = await select(page, chosen);
  await panel.getByLabel("Note", { exact: true }).fill("half a thought");
  const place = await rowOf(page, chosen).boundingBox();

  await server.api("POST", `/v1/approvals/${above.id}/answer`, { action: "decline" });
  const arrival = await agent.hold(bash("make arrival"));
  await expect(rowOf(page, above)).toContainText("settled");
  await expect(rowOf(page, arrival)).toBeVisible();
  expect(await rowOf(page, chosen).boundingBox()).toEqual(place);
  await expect(panel.getByLabel("Note", { exact: true })).toHaveValue("half a thought");

  await page.mouse.move(0, 0);
  await expect(rowOf(page, above)).toHaveCount(0);

  await server.api("POST", `/v1/approvals/${chosen.id}/answer`, { action: "decline" });
  await expect(panel).toContainText("Declined by admin.");
  await expect(button(page, "Accept")).toHaveCount(0);
  expect(await decisionOf(arrival)).toBe("ask");
});

test("filters narrow the queue, and several calls are answered at once", async ({ page, server }) => {
  const [one, other] = [await server.agentWith(ASKS), await server.agentWith(ASKS)];
  const builds = [await one.hold(bash("make build-a")), await one.hold(bash("make build-b"))];
  const deploy = await one.hold(bash("make deploy"));
  const elsewhere = await other.hold(bash("make build-c"));
  await open(page, "/");

  await page.getByLabel("Agent", { exact: true }).selectOption(one.name);
  await expect(rowOf(page, elsewhere)).toHaveCount(0);
  await page.getByRole("searchbox").fill("build");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/?q=build&agent=${one.name}`);
  await expect(page.getByText("2 of 4 waiting")).toBeVisible();

  await page.getByLabel("Select all shown").check();
  const late = await one.hold(bash("make build-late"));
  await expect(rowOf(page, late)).toBeVisible();
  await button(region(page, "Selected calls"), "Accept 2 calls").click();
  await expectToast(page, "Accepted 2 calls.");
  expect(await Promise.all([...builds, late, deploy].map(decisionOf))).toEqual(["allow", "allow", "ask", "ask"]);

  await confirm(page, "Cancel all");
  await expectToast(page, "Cancelled 2 calls.");
  expect(await deploy.verdict()).toMatchObject({ decision: "deny", cause: "cancelled" });
  expect(await decisionOf(elsewhere)).toBe("ask");
});

test("the shortcuts work after choosing an agent, and never choose another", async ({ page, server }) => {
  const agent = await server.agentWith(ASKS);
  await server.addAgent("deployer", agent.name);
  const call = await agent.hold(bash("make"));
  await open(page, "/");
  const menu = page.getByLabel("Agent", { exact: true });
  await menu.focus();
  await menu.selectOption(agent.name);
  await expect(menu).not.toBeFocused();

  // So it is after the menu has been opened and closed without a choice.
  await menu.focus();
  await page.keyboard.type("da");
  await expect(menu).toHaveValue(agent.name);
  await page.keyboard.press("j");
  await shown(page, call);
  await menu.focus();
  await page.keyboard.type("aa");
  await expect(page.getByText("Accepted by admin.")).toBeVisible();
  await expect(page).toHaveURL(`/?agent=${agent.name}`);
});

test("a filter that is slow or fails never offers the calls that it hides", async ({ page, server, faults }) => {
  const [one, other] = [await server.agentWith(ASKS), await server.agentWith(ASKS)];
  const [wanted, hidden] = [await one.hold(bash("make wanted")), await other.hold(bash("make hidden"))];
  await open(page, "/");
  await select(page, hidden);
  await page.getByLabel("Select all shown").check();

  faults.tolerate(/net::ERR_/);
  let fail = (): void => undefined;
  const failing = new Promise<void>((resolve) => { fail = resolve; });
  await page.route("**/list_waiting", (route) => failing.then(() => route.abort()));
  await page.getByLabel("Agent", { exact: true }).selectOption(one.name);
  await expect(page.getByLabel("Select all shown")).toBeDisabled();
  await expect(region(page, "Selected calls")).toBeHidden();
  fail();
  await expect(page.getByRole("alert")).toContainText("The calls could not be listed.");
  await expect(page.locator("#calls > li")).toHaveCount(0);
  await expect(button(page, "Accept")).toHaveCount(0);

  await page.unroute("**/list_waiting");
  await expect(rowOf(page, wanted)).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Select all shown").check();
  await expect(button(page, "Accept 1 call")).toBeVisible();
});

test("a long queue shows its oldest calls, and more on request", async ({ page, server }) => {
  const agent = await server.agentWith(ASKS);
  await Promise.all(Array.from({ length: 60 }, (_, index) => agent.hold(bash(`make part-${index}`))));
  await open(page, "/");
  await expect(page.getByText("50 of 60 waiting")).toBeVisible();
  await button(page, "Show more").click();
  await expect(page.locator("#calls > li")).toHaveCount(60);
});
