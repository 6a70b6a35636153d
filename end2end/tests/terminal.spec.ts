import { bash, button, expect, open, region, test } from "../support";
import { Editor, PROFILE } from "../support/editor";
import { request } from "../support/programs";

function prompted(command: string) {
  const context = { hook: "PreToolUse", permission_mode: "default", own_prompt: true };
  return bash(command, { client: "claude-code", context, call_id: command, session: "s1", cwd: "/home/dev/project", home: "/home/dev" });
}

test("the console says where an ask is answered, and what the machine reported", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask\nask_at: both\nrules: [{command: make, decision: ask, ask_at: terminal}]");
  await open(page, (await agent.hold(prompted("make"))).page);
  await expect(page.getByText("It can be answered only at the agent's terminal.")).toBeVisible();
  await expect(button(page, "Accept")).toHaveCount(0);

  const call = prompted("git push");
  const push = await agent.hold(call);
  await open(page, push.page);
  await expect(page.getByText("The agent's terminal asks too")).toBeVisible();
  await server.api("POST", `/v1/approvals/${push.id}/answer`, { action: "decline" });
  await request("POST", `${server.url}/v1/approvals/${push.id}/report?answer=accept`, agent.token, call);
  await expect(page.getByText("Declined by admin. But the machine reports a yes at the terminal")).toBeVisible();

  await open(page, `/log?agent=${agent.name}&decision=allow`);
  await expect(page.locator("tbody tr")).toHaveText([/git push.*accepted at the terminal/]);
  await page.getByRole("link", { name: "git push" }).click();
  await expect(region(page, "Verdict")).toContainText("At the terminal, as the machine reports");
});

test("the editor's form opens asks to the terminal, and grants to members", async ({ page, server }) => {
  await server.putProfile("answering", PROFILE);
  const editor = await Editor.open(page, "answering");
  await editor.press("Settings");
  await editor.field("Asks are answered").selectOption("At either");
  await editor.field("Members may grant").selectOption("For a project");
  await editor.settled();
  await editor.expectText(/ask_at: both\n[^]*member_grants: project\n/);
  await editor.button("Review and publish").click();
  await expect(page.getByText("it can now be answered at the terminal").first()).toBeVisible();
});
