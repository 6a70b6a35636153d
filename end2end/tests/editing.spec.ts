import { expect, expectAccessible, expectFitsPhone, test } from "../support";
import { Editor, PROFILE } from "../support/editor";

test("rules read as sentences, and form edits leave the other lines alone", async ({ page, server }) => {
  await server.putProfile("form", PROFILE);
  const editor = await Editor.open(page, "form");
  await expect(editor.sentences).toHaveText([
    "Allow ls or git status",
    "Deny git push with --force",
    "Deny reading or writing **/.env or ~/.ssh/**",
  ]);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await editor.press("Edit reads");
  await editor.press("Add command");
  await editor.field("Starts with 3").fill("git log");
  await expect(page.getByTestId("rule-preview")).toContainText("[ls, git status, git log]");
  await editor.press("Done");
  await editor.press("Move secrets up");
  await editor.press("Remove no-force-push");
  await editor.field("When no rule covers a call").selectOption("deny");
  await editor.settled();

  await editor.press("Add rule");
  await editor.field("Name").fill("hard-reset");
  await editor.field("Starts with").fill("git reset");
  await editor.field("With flags").fill("--hard");
  await editor.press("Done");
  await editor.press("Edit secrets");
  await editor.field("Name").fill("never-mind");
  await editor.press("Cancel");

  const edited = PROFILE.replace("git status]", "git status, git log]")
    .replace("default: ask", "default: deny")
    .replace(/ {2}- name: no-force-push.*?\n\n/s, "");
  await editor.expectText(
    `${edited}\n  - name: hard-reset\n    command: {run: git reset, flags: ["--hard"]}\n    decision: ask\n`,
  );
});

test("the form makes every kind of rule", async ({ page, server }) => {
  await server.putProfile("kinds", '{\n  "default": "ask",\n  "rules": []\n}\n');
  const editor = await Editor.open(page, "kinds");
  const unfold = (name: string) => page.getByText(name, { exact: true }).click();
  const add = async (outcome: string, target: string, fields: Record<string, string>) => {
    await editor.press("Add rule");
    await editor.field("Outcome").selectOption(outcome);
    await editor.field("Applies to").selectOption(target);
    for (const [label, text] of Object.entries(fields)) await editor.field(label).fill(text);
  };

  await editor.press("Settings");
  await unfold("Labels that a session carries");
  await editor.field("Name of a new label").fill("trust");
  await editor.press("Add label");
  await editor.field("Values in order, one a line").fill("clean\ntainted");
  await expectAccessible(page);
  await editor.press("Done");

  await add("ask", "", {
    "Tools, one a line": "refund",
    "Approvers' group": "finance",
    "People needed": "2",
    "Escalate to": "leads",
    "Escalate after": "5m",
  });
  await unfold("Only when");
  await editor.press("Add condition");
  await editor.field("Value to test").fill("arguments.amount");
  await editor.field("Test").selectOption("gt");
  await editor.field("Compared with").fill("500");
  await editor.press("Add condition");
  await editor.field("Value to test").last().fill("context.ticket");
  await editor.field("Test").last().selectOption("missing");
  await unfold("Questions for the reviewer");
  await editor.field("Name of a new question").fill("ticket");
  await editor.press("Add question");
  await editor.field("Required").check();
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.press("Done");

  await add("deny", "path", { "Paths, one a line": "/etc/**\n!/etc/hosts" });
  await page.getByRole("checkbox", { name: /^Reading/ }).uncheck();
  await unfold("Only past a limit");
  await editor.field("More than").fill("3");
  await editor.press("Done");
  await add("note", "host", { "Hosts, one a line": "*", "Set labels": "trust = tainted" });
  await editor.press("Done");
  await add("rewrite", "", { "Redact, one a line": "secrets", "Set, one a line": "arguments.timeout = 60" });
  await editor.press("Done");
  await add("check", "command", { "Starts with": "rm", Evaluator: "risk", "Decision for each outcome": "true = deny" });
  await editor.press("Done");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("risk");

  await editor.press("Source");
  expect(JSON.parse(await editor.source.inputValue())).toEqual({
    default: "ask",
    labels: { trust: { values: ["clean", "tainted"] } },
    rules: [
      {
        tool: "refund",
        match: {
          all: [
            { key: "arguments.amount", gt: 500 },
            { key: "context.ticket", exists: false },
          ],
        },
        decision: "ask",
        approvers: { group: "finance", count: 2 },
        escalate: { after: "5m", to: "leads" },
        form: { properties: { ticket: { type: "string" } }, required: ["ticket"] },
      },
      { path: ["/etc/**", "!/etc/hosts"], access: "write", over: { max: 3 }, decision: "deny" },
      { host: "*", set_labels: { trust: "tainted" } },
      { rewrite: { redact: "secrets", set: { "arguments.timeout": 60 } } },
      { command: "rm", check: { evaluator: "risk", decisions: { true: "deny" } } },
    ],
  });
});

test("a rule whose paths are still empty is an error, never a rule about everything", async ({ page, server }) => {
  await server.putProfile("unfinished", PROFILE);
  const editor = await Editor.open(page, "unfinished");
  await editor.press("Edit reads");
  await editor.field("Applies to").selectOption("path");
  await expect(page.getByRole("list", { name: "Errors" })).toBeVisible();
  const faultOf = (label: string) => page.locator(".checked", { has: editor.field(label) }).locator(".fault");
  await expect(faultOf("Paths, one a line")).toBeVisible();
  await editor.field("Applies to").selectOption("command");
  await editor.field("Outcome").selectOption("ask");
  await editor.field("Time to answer").fill("soon");
  await expect(faultOf("Time to answer").locator("code").first()).toBeVisible();
  await expect(faultOf("Time to answer")).toContainText("“Time to answer” is not a length of time");
  await expect(page.locator(".open-form .fault")).toHaveCount(1);
  await expect(page.locator(".panes")).not.toContainText("`");
  await editor.field("Name").fill("secrets");
  await expect(faultOf("Name")).toContainText("also named secrets");
  await editor.field("Name").fill("reads");
  await editor.field("Outcome").selectOption("allow");
  await editor.press("Done");
  await editor.expectText(PROFILE);
});

test("the source marks errors in place, completes keys and shows text as text", async ({ page, server }) => {
  await server.putProfile("source", PROFILE);
  const editor = await Editor.open(page, "source");
  await editor.write("# é😀 <img src=x onerror=alert(1)>\ndefault: ask\nrules:\n  - tool: X\n    decison: deny\n");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("did you mean decision?");
  await expect(page.locator(".layer .wrong .number")).toHaveText("5");
  await expect(page.locator(".layer .underlined")).toHaveText("decison");
  await expect(page.locator(".layer .comment")).toHaveText("# é😀 <img src=x onerror=alert(1)>");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await editor.press("Line 5, column 5");
  await expect(editor.source).toBeFocused();
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("dec");
  await expect(page.getByRole("option", { selected: true })).toContainText("decision");
  await expectAccessible(page);
  for (const key of ["Enter", "ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("reason: Why");
  await expect(editor.source).toHaveValue(/tool: X\n {4}decision: ask\n {4}reason: Why\n$/);
  await expect(page.getByRole("list", { name: "Errors" })).toBeHidden();

  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor.source).not.toBeFocused();
});

test("a long profile is paged, searched and drawn only where it is in view", async ({ page, server }) => {
  const rules = Array.from({ length: 100 }, (_, n) => `  - {name: r${n}, command: tool${n}, decision: allow}\n`);
  await server.putProfile("long", `default: ask\nrules:\n${rules.join("")}`);
  const editor = await Editor.open(page, "long?rule=r85");
  await expect(page.getByText("81 to 100 of 100 rules")).toBeVisible();
  await editor.field("Find a rule").fill("tool99");
  await expect(editor.sentences).toHaveText(["Allow tool99"]);
  await editor.press("line 102");
  await expect(page.locator(".layer .line", { hasText: "r99" })).toBeInViewport();
  await expect(page.locator(".layer .line", { hasText: "tool1," })).toHaveCount(0);
});

test("a rule can be moved and changed by keyboard alone", async ({ page, server }) => {
  await server.putProfile("keys", PROFILE);
  const editor = await Editor.open(page, "keys");
  await editor.button("Move reads down").focus();
  await page.keyboard.press("Enter");
  await expect(editor.sentences.nth(1)).toHaveText("Allow ls or git status");
  await expect(editor.button("Move reads down")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(editor.button("Edit reads")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(editor.field("Name")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".open-form .sentence")).toHaveText("Ask before ls or git status");
  await expect(editor.field("Outcome")).toBeFocused();
  await editor.button("Done").press("Enter");
  await expect(editor.button("Edit reads")).toBeFocused();
});

test("a draft outlives its tab, and discarding it can be undone", async ({ page, server }) => {
  await server.putProfile("kept", PROFILE);
  const tab = await page.context().newPage();
  await (await Editor.open(tab, "kept")).write(`${PROFILE}# unsaved\n`);
  await tab.close();

  const editor = await Editor.open(page, "kept");
  await editor.expectText(`${PROFILE}# unsaved\n`);
  const beside = await Editor.open(await page.context().newPage(), "kept");
  await beside.expectText(`${PROFILE}# unsaved\n`);
  await editor.press("Discard draft");
  await expect(editor.source).toHaveValue(PROFILE);
  await expect(beside.source).toHaveValue(PROFILE);
  await editor.press("Undo");
  await expect(editor.source).toHaveValue(`${PROFILE}# unsaved\n`);
});

test("undo and redo go through the form's edits and the source's alike", async ({ page, server }) => {
  await server.putProfile("undone", PROFILE);
  const editor = await Editor.open(page, "undone");
  await editor.setOutcome("reads", "ask");
  const asking = PROFILE.replace("allow", "ask");
  await editor.expectText(asking);
  await editor.source.press("ControlOrMeta+End");
  await page.keyboard.type("# typed");
  await editor.press("Form");
  await editor.press("Remove reads");
  await editor.press("Undo");
  await editor.expectText(`${asking}# typed`);
  await editor.source.press("ControlOrMeta+z");
  await expect(editor.source).toHaveValue(asking);
  await editor.press("Undo");
  await expect(editor.source).toHaveValue(PROFILE);
  await editor.button("Redo").dblclick();
  await expect(editor.source).toHaveValue(`${asking}# typed`);
});

test("tests follow a renamed rule, and are updated, changed and removed without the source", async ({ page, server }) => {
  const push = "{tool: Bash, arguments: {command: git push -f}}";
  const kept = `tests:\n  - name: force\n    event: ${push}\n    expect: {decision: deny, rules: [no-force-push]}\n`;
  const others = "  - {name: listing, event: {tool: Bash, arguments: {command: ls}}, expect: allow}\n";
  await server.putProfile("tested", `${PROFILE}${kept}${others}  - {name: old, event: ${push}, expect: deny}\n`);
  const editor = await Editor.open(page, "tested");
  const tests = page.getByRole("region", { name: "Tests" });
  await editor.press("Edit no-force-push");
  await editor.field("Name").fill("forcing");
  await expect(page.getByTestId("rule-preview")).toContainText("forcing");
  await expect(tests).toContainText("3 of 3 pass");
  await editor.field("Outcome").selectOption("ask");
  await editor.press("Done");

  await editor.button("Review and publish").click();
  await page.getByRole("link", { name: "Update or remove the test" }).first().click();
  await editor.press("Expect what it gets now: force");
  await expect(tests).toContainText("1 of 3 fail");
  await editor.press("Remove: old");
  await expect(tests).toContainText("2 of 2 pass");

  await tests.getByText("2 passing tests").click();
  await editor.press("Change: listing");
  await editor.field("Shell line").fill("make");
  await expect(page.locator(".open-form > footer")).toContainText("expected allow, got ask");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.field("It should get").selectOption("ask");
  await editor.press("Done");
  await editor.publish(2);
  const { source } = await server.api<{ source: string }>("GET", "/v1/profiles/tested");
  expect(source.slice(source.indexOf("tests:"))).toBe(
    kept.replace("deny, rules: [no-force-push]", "ask, rules: [forcing]") + others.replace("ls}}, expect: allow", "make}}, expect: ask"),
  );
});

test("two admins editing at once lose nothing", async ({ page, pageAs, server }) => {
  await server.putProfile("shared", PROFILE);
  await server.addUser("second-admin", "admin");
  const first = await Editor.open(page, "shared");
  const second = await Editor.open(await pageAs("second-admin"), "shared");

  await second.setOutcome("secrets", "ask");
  await first.setOutcome("reads", "ask");
  await first.publish(2);
  await expect(second.page.getByRole("alert")).toContainText("admin published version 2");
  await second.press("Merge into my draft");

  await first.write(PROFILE.replace("allow", "ask").replace("default: ask", "default: allow"));
  await second.field("When no rule covers a call").selectOption("deny");
  await second.publish(3);
  await first.press("Merge into my draft");
  await first.field("Conflict 1").selectOption("theirs");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await first.press("Finish merging");
  const both = PROFILE.replace("allow", "ask")
    .replace(/deny\n$/, "ask\n")
    .replace("default: ask", "default: deny");
  await first.expectText(both);
  expect((await server.api<{ source: string }>("GET", "/v1/profiles/shared")).source).toBe(both);
});

test("a merge follows a moved rule, and can be taken back", async ({ page, server }) => {
  await server.putProfile("moved", PROFILE);
  const editor = await Editor.open(page, "moved");
  await editor.press("Move secrets up");
  await editor.press("Source");
  const moved = await editor.source.inputValue();
  expect(moved.indexOf("secrets")).toBeLessThan(moved.indexOf("no-force-push"));
  await server.putProfile("moved", `${PROFILE}    shadow: true\n`);
  const both = moved.replace('.ssh/**"]\n    decision: deny\n', "$&    shadow: true\n");
  const state = page.getByTestId("draft-state");

  await editor.press("Merge into my draft");
  await expect(editor.source).toHaveValue(both);
  await expect(state).toHaveText("Draft of version 2");
  await editor.press("Undo");
  await expect(editor.source).toHaveValue(moved);
  await expect(state).toHaveText("Draft of version 1");
  await editor.press("Undo");
  await expect(editor.source).toHaveValue(PROFILE);

  await editor.source.fill(`${moved}  - {name: half\n`);
  await editor.press("Merge into my draft");
  await expect(page.getByText(/Nothing was merged, as line \d+ of your draft/)).toBeVisible();
  await editor.source.fill(moved);
  await editor.press("Merge into my draft");
  await expect(state).toHaveText("Draft of version 2");
  await editor.publish(3);
  expect((await server.api<{ source: string }>("GET", "/v1/profiles/moved")).source).toBe(both);
});

test("a conflict is shown as whole rules", async ({ page, server }) => {
  await server.putProfile("clash", PROFILE);
  const editor = await Editor.open(page, "clash");
  await editor.setOutcome("secrets", "ask");
  await editor.press("Remove no-force-push");
  const theirs = PROFILE.replace(/deny\n$/, "allow\n").replace("-f|--force", "--force");
  await server.putProfile("clash", theirs);
  await editor.press("Merge into my draft");

  const side = (name: string) => page.getByRole("group", { name, exact: true });
  await expect(side("Mine")).toContainText(["Removed", /name: secrets.*\.env.*decision: ask/s]);
  await expect(side("Theirs")).toContainText([/no-force-push.*decision: deny/s, /name: secrets.*decision: allow/s]);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.field("Conflict 1").selectOption("theirs");
  await editor.press("Finish merging");
  await expect(page.getByText("Choose for each conflict first.")).toBeVisible();
  await editor.field("Conflict 2").selectOption("mine");
  await editor.press("Finish merging");
  await editor.expectText(theirs.replace(/allow\n$/, "ask\n"));
});

test("a publish that comes too late keeps the draft", async ({ page, server }) => {
  await server.putProfile("late", PROFILE);
  // Without the live stream, the page learns of the other version only by being refused.
  await page.route("**/v1/events", () => undefined);
  const editor = await Editor.open(page, "late");
  await editor.setOutcome("reads", "ask");
  await editor.button("Review and publish").click();
  await expect(editor.button("Publish")).toBeEnabled();
  await server.putProfile("late", `${PROFILE}# theirs\n`);
  await editor.button("Publish").click();
  await editor.press("Merge into my draft");
  await editor.publish(3);
  expect((await server.api<{ source: string }>("GET", "/v1/profiles/late")).source).toBe(
    `${PROFILE.replace("allow", "ask")}# theirs\n`,
  );
});

test("a viewer can read and simulate, but not edit", async ({ pageAs, server }) => {
  await server.putProfile("seen", PROFILE);
  await server.addUser("viewer", "viewer");
  const editor = await Editor.open(await pageAs("viewer"), "seen");
  await editor.field("Command").fill("ls");
  await expect(editor.verdict).toHaveText("allow");
  await expect(editor.page.getByRole("button", { name: /^(Edit|Add rule|Review)/ })).toHaveCount(0);
  await editor.press("Source");
  await expect(editor.source).not.toBeEditable();
});
