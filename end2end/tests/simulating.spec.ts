import { expect, expectAccessible, expectFitsPhone, PASSWORD, test } from "../support";
import { Editor, PROFILE } from "../support/editor";

const SESSION = `default: allow
labels:
  trust: {values: [clean, tainted], initial: clean}
rules:
  - {name: taint, host: "*", set_labels: {trust: tainted}}
  - {name: careful, command: git push, match: {key: labels.trust, eq: tainted}, decision: ask}
  - {name: budget, tool: refund, over: {sum: arguments.amount, max: 100}, decision: deny}
  - {name: hide, tool: mail, rewrite: {redact: emails}}
`;

test("the draft is judged in the browser, part by part", async ({ page, server }) => {
  await server.putProfile("local", PROFILE);
  const editor = await Editor.open(page, "local");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));

  await editor.field("Command").fill("git status && git push -uf origin; make");
  await expect(editor.verdict).toHaveText("deny");
  await expect(editor.simulator.locator("mark")).toHaveText(["git status", "git push -uf origin", "make"]);
  await expect(editor.simulator.getByTitle("allow: reads")).toHaveText("git status");
  await editor.simulator.getByRole("button", { name: "no-force-push" }).first().click();
  await expect(page.locator(".rules > li:focus")).toContainText("Deny git push with --force");
  await editor.setOutcome("no-force-push", "ask");
  await expect(editor.verdict).toHaveText("ask");

  await editor.press("Read");
  await editor.field("Path to read").fill("~/.ssh/config");
  await expect(editor.verdict).toHaveText("deny");
  await editor.press("JSON");
  const input = editor.field("Event or hook payload");
  const payload = { hook_event_name: "BeforeTool", session_id: "s", cwd: "/app", tool_name: "run_shell_command" };
  await input.fill(JSON.stringify({ ...payload, tool_input: { command: "ls" } }));
  await expect(editor.verdict).toHaveText("allow");
  await expect(editor.simulator).toContainText("a payload of Gemini CLI");
  await input.fill('{"tool": "Bash", "argumnets": {}}');
  await expect(editor.simulator).toContainText("unknown field argumnets");
  expect(requests).toEqual([]);
});

test("steps share a session, which becomes a test and a link", async ({ page, pageAs, server }) => {
  await server.putProfile("session", SESSION);
  const editor = await Editor.open(page, "session");
  await editor.press("Fetch");
  await editor.field("URL").fill("https://example.com/café");
  await expect(page.getByTestId("session")).toContainText("trusttainted");
  await editor.press("Add step");
  await editor.field("Command").fill("git push");
  await expect(editor.verdict).toHaveText(["allow", "ask"]);
  await editor.field("The reviewer").selectOption("decline");
  await expect(editor.verdict).toHaveText(["allow", "deny"]);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await editor.press("Save as test");
  await editor.field("Test's name").fill("the web taints");
  await editor.press("Add test");
  const tests = page.getByRole("region", { name: "Tests" });
  await expect(tests).toContainText("1 of 1 pass");
  await expect(tests).toContainText("No test reaches 2 rules");
  await editor.press("Remove taint");
  await expect(tests).toContainText("1 of 1 fail");

  await editor.press("Share");
  const link = new URL(await editor.field("Link to this case").inputValue());
  expect(link.pathname + link.search).toBe("/profiles/session");
  await server.addUser("reviewer", "reviewer");
  const other = new Editor(await pageAs(null));
  const sent: string[] = [];
  other.page.on("request", (request) => sent.push(request.url() + (request.postData() ?? "")));
  await other.page.goto(link.href);
  await other.field("Name").fill("reviewer");
  await other.field("Password").fill(PASSWORD);
  await other.button("Sign in").click();
  await expect(other.verdict).toHaveText(["allow", "deny"]);
  await expect(other.field("URL")).toHaveValue("https://example.com/café");
  await expect(other.simulator).toContainText("on an unpublished draft of version 1, and got allow, then allow");
  expect(sent.join()).not.toContain(link.hash.slice(-40));

  await other.press("Share");
  const onVersion = await other.field("Link to this case").inputValue();
  await page.goto("about:blank");
  await page.goto(onVersion);
  await page.getByRole("link", { name: "Run it on version 1" }).click();
  await expect(editor.simulator).toContainText("Runs on version 1");
  await expect(editor.verdict).toHaveText(["allow", "deny"]);
  await expect(editor.simulator).not.toContainText("The sender");
});

test("limits and rewrites are in view", async ({ page, server }) => {
  await server.putProfile("limits", SESSION);
  const editor = await Editor.open(page, "limits");
  await editor.press("Tool");
  await editor.field("Tool's name").fill("refund");
  await editor.field("Arguments").fill("amount: 60");
  await expect(page.getByTestId("session")).toContainText("60 of 100");
  await editor.field("Tool's name").fill("mail");
  await editor.field("Arguments").fill('{"to": "team@example.com"}');
  await expect(editor.simulator.locator("del")).toContainText("team@example.com");
  await expect(editor.simulator.locator("ins")).toContainText("[REDACTED]");
});

test("what may mean something else gets a message and no verdict", async ({ page, server }) => {
  await server.putProfile("slips", SESSION);
  const editor = await Editor.open(page, "slips");
  await editor.press("Tool");
  await editor.field("Tool's name").fill("refund");
  await editor.press("Add step");
  await editor.field("Command").fill("ls");
  for (const slip of ["amount:600", "amount = 600", "{amount:600}", "amount: $600"]) {
    await editor.field("Arguments").fill("amount: 600");
    await expect(editor.verdict).toHaveText(["deny", "allow"]);
    await expect(editor.simulator).toContainText('Read as {"amount":600}');
    await editor.field("Arguments").fill(slip);
    await expect(editor.simulator.locator(".fault")).toHaveText([/after the colon|plain number/, "Mend step 1 first."]);
    await expect(editor.verdict).toHaveCount(0);
  }
});

test("a saved test of an accepted ask fails without the ask", async ({ page, server }) => {
  await server.putProfile("accepted", "default: ask\nrules:\n  - {command: git push, decision: ask}\n");
  const editor = await Editor.open(page, "accepted");
  await editor.field("Command").fill("git push");
  await editor.field("The reviewer").selectOption("accept");
  await expect(editor.verdict).toHaveText("allow");
  await editor.press("Save as test");
  await editor.press("Add test");
  const tests = page.getByRole("region", { name: "Tests" });
  await expect(tests).toContainText("1 of 1 pass");
  await page.getByRole("button", { name: /^Remove ask-.*git-push/ }).click();
  await expect(tests).toContainText("1 of 1 fail");
});

test("a check's result is given by hand", async ({ page, server }) => {
  await server.putProfile("checked", "default: allow\n");
  const editor = await Editor.open(page, "checked");
  await editor.write(`default: allow
rules:
  - {command: rm, check: {evaluator: risk, decisions: {"true": deny, "false": allow}, min_probability: 0.9}}
  - {command: make, check: {program: audit}}
`);
  await editor.field("Command").fill("rm notes");
  await expect(editor.verdict).toHaveText("deny");
  await editor.field("What risk answers").fill("false");
  await expect(editor.verdict).toHaveText("allow");
  await editor.field("Its probability").fill("60%");
  await expect(editor.simulator).toContainText("A probability is a number from 0 to 1");
  await expect(editor.verdict).toHaveCount(0);
  await editor.field("Its probability").fill("0.6");
  await expect(editor.verdict).toHaveText("ask");
  await editor.field("Command").fill("make");
  await editor.field("What audit answers").selectOption("continue");
  await expect(editor.verdict).toHaveText("allow");
});

test("a log entry opens in the simulator, and its link holds no payload", async ({ page, server }) => {
  await server.putProfile("logged", PROFILE);
  const agent = await server.addAgent("logger", "logged");
  const { id } = await agent.decide({ tool: "Bash", arguments: { command: "git push -f private-branch" } });
  const editor = await Editor.open(page, `logged?entry=${id}`);
  await expect(editor.field("Event or hook payload")).toHaveValue(/private-branch/);
  await expect(editor.verdict).toHaveText("deny");

  await editor.press("Share");
  const { hash } = new URL(await editor.field("Link to this case").inputValue());
  expect(Buffer.from(hash.replace("#case=", ""), "base64url").toString()).not.toContain("private-branch");
  await page.goto("about:blank");
  await Editor.open(page, `logged${hash}`);
  await expect(editor.field("Event or hook payload")).toHaveValue(/private-branch/);
});
