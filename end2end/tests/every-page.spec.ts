import {
  bash, expect, expectAccessible, expectFitsPhone, follow, open, select, test,
} from "../support";

const LONG = "a-name-that-goes-on-and-on-".repeat(4);

test("every page passes axe in light and dark, and fits a phone", async ({ page, pageAs, server }) => {
  await server.addUser("reviewer", "reviewer", ["finance"]);
  const agent = await server.agentWith("default: ask\nrules: [{command: ls, decision: allow}, {command: rm, decision: deny}]");
  await agent.decide(bash(`ls ${LONG}`));
  const entry = await agent.decide(bash(`rm ${LONG}`));
  const granted = await agent.hold(bash("cargo test"));
  await server.api("POST", `/v1/approvals/${granted.id}/answer`, { action: "accept", grant: { scope: "agent" } });
  const command = await agent.hold(bash(`ls && make ${LONG}\u200b`));
  const edit = await agent.hold({ tool: "Edit", arguments: { file_path: `/${LONG}`, old_string: "a", new_string: LONG } });
  const question = await agent.ask("Which?", { type: "object", properties: { which: { type: "string", enum: ["a"] } } });
  await server.api("POST", "/v1/tokens", { name: "scripts" });
  const login = await server.api<{ code: string }>("POST", "/v1/logins", { device: "desk" });

  await open(page, "/");
  await select(page, command);
  await page.getByLabel("Select all shown").check();
  await expectAccessible(page);
  await expectFitsPhone(page);

  const headings = {
    [command.page]: "wants to run a command",
    [edit.page]: "wants to change a file",
    [question.page]: "has a question",
    "/start": "Get started",
    "/log": "Log",
    [`/log/${entry.id}`]: "Bash",
    "/log/audit": "Audit trail",
    [`/timeline?agent=${agent.name}&session=s1&at=${entry.id}`]: "Session timeline",
    "/insights": "Insights",
    "/agents": "Agents",
    [`/agents/${agent.name}`]: agent.name,
    "/grants": "Grants",
    "/people": "People",
    "/people/reviewer": "reviewer",
    "/account": "Your account",
    [`/connect?code=${login.code}`]: "Connect a machine",
    "/nowhere": "Not found",
  };
  for (const [path, heading] of Object.entries(headings)) {
    await follow(page, path);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(heading);
    await expectAccessible(page);
    await expectFitsPhone(page);
  }

  const stranger = await pageAs(null);
  await stranger.goto("/sign-in?error=sso_failed");
  await expectAccessible(stranger);
  await expectFitsPhone(stranger);
});
