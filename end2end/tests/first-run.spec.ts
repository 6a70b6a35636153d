import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";

import type { Page } from "@playwright/test";

import {
  binary, button, expect, expectAccessible, expectFitsPhone, follow, hydrated, open, PASSWORD, region, Server, test,
} from "../support";

const CAPTURED = JSON.parse(
  readFileSync(new URL("../payloads/claude-code.PreToolUse.Bash.json", import.meta.url), "utf8"),
) as object;

let fresh: Server;
test.beforeAll(async () => (fresh = await new Server().start()));
test.afterAll(() => fresh.dispose());

/** Pipes a captured payload, with another command in it, into the real hook. */
async function hook(token: string, command: string): Promise<unknown> {
  const env = { HOME: fresh.folder, COUNTERSIGN_URL: fresh.url, COUNTERSIGN_TOKEN: token };
  const running = promisify(execFile)(binary("countersign"), ["hook", "claude-code"], { env });
  running.child.stdin?.end(JSON.stringify({ ...CAPTURED, tool_input: { command }, tool_use_id: command }));
  return (JSON.parse((await running).stdout) as { hookSpecificOutput: unknown }).hookSpecificOutput;
}

async function review(page: Page, command: string): Promise<void> {
  await page.getByRole("list", { name: "Waiting calls" }).getByRole("link", { name: command }).click();
  await expect(region(page, "Selected call").locator("pre.shell-line")).toContainText(command);
}

test("a newcomer goes from the first link to answering Claude Code's hook", async ({ pageAs }) => {
  const page = await pageAs(null, { baseURL: fresh.url });

  await test.step("create the admin", async () => {
    await open(page, fresh.setupUrl);
    await expectAccessible(page);
    await expectFitsPhone(page);
    await page.getByLabel("Name").fill("admin");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Create admin").click();
    await expect(page.getByRole("heading", { name: "Get started" })).toBeVisible();
    await hydrated(page);
  });

  await test.step("answer a sample call, with no agent installed", async () => {
    await button(page, "Send a sample call").click();
    await review(page, "git push origin main");
    await button(page, "Accept").click();
    await expect(page.getByText("Accepted by admin.")).toBeVisible();
  });

  await test.step("edit a rule, see the simulator change, and publish", async () => {
    await follow(page, "/profiles/coding");
    await region(page, "Simulator").getByLabel("Command", { exact: true }).fill("git status --short");
    await expect(page.getByTestId("simulated-verdict")).toContainText(/allow/i);
    await button(page, "Source").click();
    const source = page.getByLabel("Profile source");
    await source.fill("default: deny\nrules:\n  - name: git-asks\n    command: git\n    decision: ask\n");
    await expect(page.getByTestId("simulated-verdict")).toContainText(/ask/i);
    await button(page, "Review and publish").click();
    await button(page, "Publish").click();
    await expect(page.getByText("Published version 2").first()).toBeVisible();
  });

  const token = await test.step("add an agent, and get the lines to paste", async () => {
    await follow(page, "/start");
    await region(page, "Connect an agent").getByLabel("Name").fill("laptop");
    await button(page, "Add agent").click();
    const lines = region(page, "Lines to paste");
    await expect(lines).toContainText("countersign connect claude-code");
    const settings = await lines.locator("pre").last().innerText();
    expect(JSON.parse(settings)).toMatchObject({
      hooks: { PreToolUse: [{ hooks: [{ onFailure: "block", timeout: 86_400 }] }] },
    });
    await expect(page.getByText("Waiting for the first event from laptop")).toBeVisible();
    return /COUNTERSIGN_TOKEN=(\S+)/.exec(await lines.innerText())?.[1] ?? "";
  });

  await test.step("accept one call", async () => {
    const answer = hook(token, "git status --short");
    await expect(page.getByText("laptop sent an event")).toBeVisible();
    await page.getByRole("link", { name: "Queue" }).click();
    await review(page, "git status --short");
    await button(page, "Accept").click();
    expect(await answer).toMatchObject({ permissionDecision: "allow" });
  });

  await test.step("decline another, with a note", async () => {
    const answer = hook(token, "git push origin release");
    await review(page, "git push origin release");
    await page.getByLabel("Note", { exact: true }).fill("Open a pull request instead.");
    await button(page, "Decline").click();
    expect(await answer).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining("Open a pull request instead."),
    });
  });
});
