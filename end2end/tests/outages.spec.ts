import { bash, expect, expectAccessible, expectFitsPhone, open, region, request, test } from "../support";
import { Editor } from "../support/editor";

test("the log marks what a machine judged alone, and what the server disputes", async ({ page, server }) => {
  const agent = await server.agentWith("{default: allow, offline: 1d, rules: [{name: no-rm, command: rm, decision: deny}]}");
  const calls = ["git status", "rm notes.txt"].map((command) => ({
    id: command,
    at: new Date().toISOString(),
    event: bash(command),
    verdict: { decision: "allow", cause: "default", reason: "default: allowed" },
    enforced: true,
    profile: agent.name,
    tables_version: "1",
  }));
  await request("POST", `${server.url}/v1/offline/log`, agent.token, { calls });

  await open(page, `/log?agent=${agent.name}`);
  await expect(page.locator(".log tbody .tag")).toHaveText(["offline, disputed", "offline"]);
  await expectFitsPhone(page);
  await page.getByRole("link", { name: /rm notes\.txt/ }).click();
  await expect(region(page, "Verdict")).toContainText("The server disputes it, and would deny (no-rm).");
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("the form sets what a machine may do in an outage, and keeps it", async ({ page, server }) => {
  await server.putProfile("away", "default: ask\noffline: 1d\n");
  const editor = await Editor.open(page, "away");
  await editor.press("Settings");
  await expect(editor.field("Time that a machine may judge alone")).toHaveValue("1d");
  await editor.field("In an outage beyond that").selectOption("host");
  await editor.press("Done");
  await editor.expectText("default: ask\noffline: 1d\non_unreachable: host\n");
});
