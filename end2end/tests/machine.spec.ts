import { parse } from "yaml";

import { bash, expect, expectAccessible, expectFitsPhone, follow, open, region, test } from "../support";
import { Editor } from "../support/editor";

const GUARDED = `default: allow
rules:
  - {name: protected, command: git push, target: {branch: main}, decision: deny}
  - {name: freeze, command: npm publish, during: {from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}, decision: deny}
`;

async function written(editor: Editor): Promise<{ rules: object[]; tests: object[] }> {
  await editor.press("Source");
  return parse(await editor.source.inputValue()) as { rules: object[]; tests: object[] };
}

test("the form writes where a command lands, when, and in which repository", async ({ page, server }) => {
  await server.putProfile("guarded", GUARDED);
  const editor = await Editor.open(page, "guarded");
  await editor.press("Edit protected");
  await expect(editor.field("Branches")).toHaveValue("main");
  await editor.field("Branches").fill("main\nrelease/*");
  await page.getByText("Only when", { exact: true }).click();
  await editor.press("Add repository");
  await expect(editor.field("Compared with")).toBeFocused();
  await editor.field("Compared with").fill("github.com/acme/*");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.press("Done");

  await editor.press("Edit freeze");
  await editor.field("Time zone").fill("Europe/Berln");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("did you mean");
  await editor.field("Time zone").fill("Asia/Tokyo");
  await editor.press("Add window");
  await page.getByRole("group", { name: "Window 2" }).getByLabel("Dates, one a line").fill("2026-12-24..2027-01-01");
  await expect(page.locator(".open-form .sentence")).toContainText("or on 2026-12-24..2027-01-01 (Asia/Tokyo)");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.press("Remove window 1");
  await editor.press("Done");

  await editor.press("Add rule");
  await editor.field("Outcome").selectOption("ask");
  await editor.field("Applies to").selectOption("target");
  await expect(page.getByRole("list", { name: "Errors" })).toBeVisible();
  await editor.field("Clusters' contexts").fill("prod-*");
  await expect(page.getByRole("list", { name: "Errors" })).toBeHidden();
  await editor.press("Done");

  const { rules } = await written(editor);
  expect(rules[0]).toMatchObject({ target: { branch: ["main", "release/*"] }, match: { key: "machine.repository", glob: "github.com/acme/*" } });
  expect(rules[1]).toHaveProperty("during", { dates: "2026-12-24..2027-01-01", zone: "Asia/Tokyo" });
  expect(rules[2]).toEqual({ target: { context: "prod-*" }, decision: "ask" });
});

test("the simulator takes a time and facts, and a saved test keeps them", async ({ page, server }) => {
  await server.putProfile("stated", GUARDED);
  const editor = await Editor.open(page, "stated");
  await editor.field("Command").fill("git push && npm publish");
  await expect(editor.verdict).toHaveText("ask");
  await page.getByText("Time and machine").click();
  await editor.field("Branch").fill("fix");
  await editor.field("At").fill("2027-07-09 16:00");
  await expect(editor.simulator).toContainText("does not say in which zone");
  await editor.field("At").fill("2027-07-09T14:00Z");
  await expect(editor.verdict).toHaveText("deny");
  await editor.field("At").fill("2027-07-09 15:59 Europe/Berlin");
  await expect(editor.verdict).toHaveText("allow");
  await editor.field("Branch").fill("main");
  await expect(editor.verdict).toHaveText("deny");
  await expect(editor.simulator).toContainText("It lands on the branch main.");
  const others = { Repository: "a.com/b/c", "Cluster's context": "c", Namespace: "n", "Cloud account": "a", Workspace: "w", Database: "h/d" };
  for (const [label, value] of Object.entries(others)) await editor.field(label).fill(value);
  await editor.settled();
  await expectAccessible(page);
  await expectFitsPhone(page);

  await editor.press("Save as test");
  await editor.press("Add test");
  expect((await written(editor)).tests[0]).toMatchObject({
    at: "2027-07-09 15:59 Europe/Berlin",
    event: { machine: { branch: "main", repository: "a.com/b/c", context: "c", namespace: "n", account: "a", workspace: "w", database: "h/d" } },
    expect: { decision: "deny", rules: ["protected"] },
  });
  await editor.press("Now");
  await expect(editor.field("At")).toHaveValue(/^20\d\d-.*:\d\dZ$/);
  await page.getByText("1 passing test").click();
  await page.getByRole("button", { name: /^Simulate/ }).click();
  await expect(editor.field("At")).toHaveValue("2027-07-09 15:59 Europe/Berlin");
  await expect(editor.field("Branch")).toHaveValue("main");
});

test("a counterexample opens at the time that shows it", async ({ page, server }) => {
  await server.putProfile("thawing", GUARDED);
  const editor = await Editor.open(page, "thawing");
  await editor.write(GUARDED.replace("fri 16:00", "fri 18:00"));
  await editor.button("Review and publish").click();
  await expect(region(page, "Counterexamples")).toContainText("on Fri 2027-01-08 16:00 Europe/Berlin: deny becomes allow");
  await region(page, "Counterexamples").getByRole("link", { name: "Open in the simulator" }).first().click();
  await expect(editor.field("At")).toHaveValue("2027-01-08T16:00:00+01:00");
  await expect(editor.verdict).toHaveText("allow");
});

test("an approval and its log entry show where a call lands, what it runs and what it loses", async ({ page, server }) => {
  const agent = await server.agentWith("default: allow\nrules: [{name: careful, does: [publishes, destroys], decision: ask}]");
  const steps = [
    { name: "preship", file: "package.json", line: 6, run: "tsc --build" },
    { name: "ship", file: "package.json", line: 7, run: "echo shipping && kubectl apply -f web.yaml" },
  ];
  const machine = {
    repository: "github.com/acme/app", branch: "main", context: "prod-eu", namespace: "web",
    tasks: { "npm run ship": steps },
    unsaved: { notes: { why: "it is larger than 100 MB", files: ["notes/plan.md", "notes/talk.mov"], more: 3 } },
  };
  const call = await agent.hold(bash("rm -rf notes && git push && npm run ship", { machine }));
  const { id } = await call.verdict();

  const facts = region(page, "On the machine");
  for (const path of [call.page, `/log/${id}`]) {
    await open(page, path);
    await expect(facts.locator(".notice")).toContainText("notes is lost for good. It could not be saved: it is larger than 100 MB.");
    await expect(facts.locator(".notice li")).toHaveText(["notes/plan.md", "notes/talk.mov", "and 3 more"]);
    await expect(facts.locator("dt:text-is('Lands on') + dd")).toContainText(/branch main.*context prod-eu/);
    await expect(facts.locator(".task pre")).toHaveText(steps.map(({ run }) => run));
    await expect(facts.locator(".task mark")).toHaveText(path === call.page ? ["kubectl apply -f web.yaml"] : []);
    await expectAccessible(page);
    await expectFitsPhone(page);
  }

  const { at } = await server.api<{ at: string }>("GET", `/v1/decisions/${id}`);
  await page.getByRole("link", { name: "Open in the simulator" }).click();
  const editor = new Editor(page);
  await expect(editor.field("At")).toHaveValue(at.replace(/\.\d+/, ""));
  await expect(editor.field("Cluster's context")).toHaveValue("prod-eu");
  await expect(editor.field("Event or hook payload")).toHaveValue(/kubectl apply/);
  await expect(editor.verdict).toHaveText("ask");

  await follow(page, `/log/${(await agent.decide(bash("ls"))).id}`);
  await expect(region(page, "Call")).toContainText("ls");
  await expect(facts).toHaveCount(0);
});

test("a long script is folded under the part of it that asks", async ({ page, server }) => {
  const agent = await server.agentWith("default: allow\nrules: [{does: publishes, decision: ask}]");
  const run = `${"echo padding\n".repeat(40)}npm publish\n`;
  const tasks = { "make ship": { steps: [{ file: "Makefile", line: 1, run }], unread: "it includes a computed file" } };
  await open(page, (await agent.hold(bash("make ship", { machine: { tasks } }))).page);
  await expect(page.locator(".task pre:visible")).toHaveText("npm publish");
  await expect(page.locator(".task")).toContainText("It may run more: it includes a computed file");
  await expect(page.locator(".task .hint").first()).toHaveText("Makefile:41");
  await page.getByText("All of it, in 41 lines").click();
  await expect(page.locator(".task details pre")).toBeVisible();
  await expectFitsPhone(page);
});

test("facts that a hook gathered are shown, and are changed in the event", async ({ page, server }) => {
  const agent = await server.agentWith(GUARDED);
  const repositories = { "/home/dev/project": { branch: "main", repository: "github.com/acme/app" } };
  const { id } = await agent.decide(bash("git push origin HEAD", { machine: { repositories } }));
  await open(page, `/log/${id}`);
  await expect(region(page, "On the machine").locator("dd")).toHaveText(["branch main", "github.com/acme/app", "main"]);
  await page.getByRole("link", { name: "Open in the simulator" }).click();
  const editor = new Editor(page);
  await expect(editor.verdict).toHaveText("deny");
  await editor.field("Event or hook payload").fill(JSON.stringify(bash("git push", { machine: { watchlist: "1", repositories } })));
  await editor.field("Branch").fill("fix");
  await expect(editor.simulator).toContainText("A hook gathered this event's facts.");
});
