import {
  Agent, bash, button, confirm, expect, expectToast, follow, hydrated, open, PASSWORD, region, request, test,
} from "../support";

test("an agent is observed, paused, given a new token and deleted", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask");
  await server.agentWith("default: ask");
  const call = bash("make");
  await open(page, "/agents");

  await button(page, `Pause ${agent.name}`).click();
  await expect(button(page, `Resume ${agent.name}`)).toBeFocused();
  expect(await agent.decide(call)).toMatchObject({ decision: "deny", cause: "paused" });
  await confirm(page, "Pause all");
  await button(page, "Resume all").click();
  await expectToast(page, "Still paused");
  expect(await agent.decide(call)).toMatchObject({ decision: "deny", cause: "paused" });
  await button(page, `Resume ${agent.name}`).click();
  await expectToast(page, `Resumed ${agent.name}.`);

  await page.getByRole("rowheader").getByRole("link", { name: agent.name }).click();
  await region(page, "Settings").getByLabel("Mode").selectOption("Only observe");
  await button(page, "Save").click();
  await expect(page.getByText("observed", { exact: true })).toBeVisible();
  expect(await agent.decide(call)).toMatchObject({ decision: "ask", enforced: false });

  await expect(button(page, "Yes, replace it")).toBeHidden();
  await page.getByText("Replace the token", { exact: true }).click();
  await expect(button(page, "Yes, replace it")).toBeInViewport();
  await page.keyboard.press("Escape");
  await confirm(page, "Replace the token");
  const token = /COUNTERSIGN_TOKEN=(\S+)/.exec(await region(page, "Lines to paste").innerText())?.[1] ?? "";
  await expect(button(page, "Yes, replace it")).toBeHidden();
  const renewed = new Agent(agent.name, server.url, token);
  await expect(agent.decide(call)).rejects.toThrow("401");
  expect(await renewed.decide(call)).toMatchObject({ decision: "ask" });

  await confirm(page, "Delete");
  await expect(page).toHaveURL("/agents");
  await expect(renewed.decide(call)).rejects.toThrow("401");
});

test("an agent without a profile is shown as unguarded, and none loses its profile by a slip", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask");
  const path = `/agents/${agent.name}`;
  const settings = region(page, "Settings");
  await server.api("PATCH", `/v1${path}`, { profile: "gone" });
  await open(page, path);
  await expect(page.getByText("profile missing")).toBeVisible();
  await expect(settings.getByLabel("Profile").locator("option[value='']")).toHaveCount(0);
  await settings.getByLabel("Owner").selectOption("Nobody");
  await button(page, "Save").click();
  await expectToast(page, "Saved.");
  expect(await agent.decide(bash("make"))).toMatchObject({ decision: "deny", cause: "unknown_profile" });

  await server.api("PATCH", `/v1${path}`, { profile: null });
  await expect(page.getByText("unguarded", { exact: true })).toBeVisible();
  await expect(page.getByText("enforced", { exact: true })).toHaveCount(0);
  await open(page, `/log/audit?q=${agent.name}`);
  await expect(page.getByText("profile: gone → (none)")).toBeVisible();
});

test("a person is added, signs in, makes a token and is disabled", async ({ page, pageAs, server, faults }) => {
  await open(page, "/people");
  const form = region(page, "Add a person");
  await form.getByLabel("Name").fill("absent");
  await button(page, "Add person").click();
  await expect(form.getByRole("alert")).toContainText("They could not sign in");
  await form.getByLabel("No sign-in").check();
  await button(page, "Add person").click();
  await expect(page.getByRole("rowheader", { name: "absent" })).toContainText("cannot sign in");

  await form.getByLabel("Name").fill("newcomer");
  await form.getByLabel("Password").fill(PASSWORD);
  await form.getByLabel("Groups").fill("finance, on-call");
  await button(page, "Add person").click();
  await expect(region(page, "Groups").getByRole("row", { name: "on-call" })).toContainText("newcomer");

  const theirs = await pageAs(null);
  await open(theirs, "/account");
  await theirs.getByLabel("Name").fill("newcomer");
  await theirs.getByLabel("Password").fill("not the password");
  await button(theirs, "Sign in").click();
  await expect(theirs.getByRole("alert")).toBeVisible();
  await theirs.getByLabel("Password").fill(PASSWORD);
  await button(theirs, "Sign in").click();
  await expect(theirs.getByRole("heading", { name: "Your account" })).toBeVisible();
  await hydrated(theirs);

  await theirs.getByLabel("What it is for").fill("scripts");
  await button(theirs, "Create token").click();
  const token = await theirs.locator(".snippet pre").innerText();
  const whoami = () => request("GET", `${server.url}/v1/whoami`, token);
  expect(await whoami()).toMatchObject({ name: "newcomer", role: "reviewer" });
  await button(theirs, "Revoke scripts").click();
  await expectToast(theirs, "Revoked.");
  await expect(whoami()).rejects.toThrow("401");

  faults.tolerate(/status of 401/);
  await page.getByRole("rowheader").getByRole("link", { name: "newcomer" }).click();
  await page.getByLabel("Access").selectOption("Disabled");
  await button(page, "Save").click();
  await expect(theirs.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("a login from the command line is confirmed, and signing out ends the session", async ({ page, server }) => {
  const login = await server.api<{ code: string; secret: string; url: string }>("POST", "/v1/logins", { device: "desk" });
  await open(page, `${login.url}X`);
  await expect(page.getByRole("alert")).toContainText("No login waits under this code");
  await expect(page.getByLabel("Code")).toHaveValue(`${login.code}X`);
  await page.getByLabel("Code").fill(login.code.toLowerCase());
  await button(page, "Continue").click();
  await expect(page.getByText(login.code)).toBeVisible();
  await button(page, "Confirm").click();
  await expect(page.getByRole("heading", { name: "Connected" })).toBeVisible();
  expect(await server.api("POST", "/v1/logins/claim", { secret: login.secret })).toMatchObject({ user: "admin" });

  await follow(page, "/account");
  await button(page, "Sign out").click();
  await expect(page).toHaveURL("/sign-in");
  expect((await page.request.get("/v1/whoami")).status()).toBe(401);
});
