import { readFile } from "node:fs/promises";
import { confirm, expect, expectAccessible, expectFitsPhone, open, test } from "../support";
import { Editor, PROFILE } from "../support/editor";

const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });

test("a profile starts from a starter, and is copied, deleted and restored", async ({ page, server }) => {
  const editor = new Editor(page);
  await open(page, "/profiles");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.getByRole("link", { name: "New profile" }).click();
  await page.getByRole("radio", { name: /support/i }).check();
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.field("Name").fill("coding");
  await editor.press("Create profile");
  await expect(page.getByRole("alert")).toContainText("already a profile named coding");
  await editor.field("Name").fill("bot");
  await editor.press("Create profile");
  await expect(editor.sentences.filter({ hasText: "refund" }).first()).toBeVisible();

  await page.getByRole("link", { name: "Copy" }).click();
  await editor.field("Name").fill("bot-2");
  await editor.press("Create profile");
  await expect(page.getByRole("heading", { name: "bot-2" })).toBeVisible();
  const source = async (id: string) => (await server.api<{ source: string }>("GET", `/v1/profiles/${id}`)).source;
  expect(await source("bot-2")).toBe(await source("bot"));

  await page.getByText("Delete", { exact: true }).click();
  await editor.press("Delete the profile");
  await expect(page.getByRole("link", { name: "bot", exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "bot-2" })).toHaveCount(0);

  await page.getByText("1 deleted profile").click();
  await page.getByRole("link", { name: "bot-2" }).click();
  await expect(page.getByText("This profile is deleted")).toBeVisible();
  await open(page, "/profiles/bot-2");
  await expect(page.getByRole("row", { name: /Version 1/ })).not.toContainText("live");
  await page.getByRole("link", { name: "Restore version 1" }).click();
  await editor.button("Publish").click();
  await expect(page.getByRole("row", { name: /Version 2/ })).toContainText("live");
  expect(await source("bot-2")).toBe(await source("bot"));
});

test("an included profile shows its rules read-only, and cannot be deleted", async ({ page, server }) => {
  await server.putProfile("company", PROFILE);
  await server.putProfile("team", "default: allow\ninclude: [company]\n");
  const editor = await Editor.open(page, "team");
  await page.getByText("First come 3 rules from company").click();
  await expect(editor.sentences.nth(1)).toHaveText("Deny git push with --force");
  await expect(editor.button("Edit reads")).toHaveCount(0);
  await editor.field("Command").fill("git push -f");
  await editor.simulator.getByRole("link", { name: "company/no-force-push" }).click();
  await expect(page.locator(".rules > li:focus")).toContainText("no-force-push");

  await page.getByText("Delete", { exact: true }).click();
  await editor.press("Delete the profile");
  await expect(page.getByRole("alert")).toContainText("team");
});

test("a file saved on Windows is uploaded, edited and downloaded with its line endings", async ({ page }) => {
  const text = `# café\n${PROFILE}`.replaceAll("\n", "\r\n");
  const editor = new Editor(page);
  await open(page, "/new-profile?from=upload");
  const input = page.getByLabel("Choose a YAML or JSON profile");
  await input.setInputFiles(file("old.yaml", Buffer.from(text, "latin1")));
  await expect(page.getByRole("alert")).toContainText("line 1");
  await input.setInputFiles(file("team.yaml", Buffer.from(`\ufeff${text}`, "utf16le")));
  await expect(page.getByText("team.yaml")).toBeVisible();
  await editor.field("Name").fill("windows");
  await editor.press("Create profile");
  await expect(editor.sentences).toHaveCount(3);
  await editor.setOutcome("reads", "ask");

  const [download] = await Promise.all([page.waitForEvent("download"), editor.press("Download")]);
  expect(download.suggestedFilename()).toBe("windows.yaml");
  expect(await readFile(await download.path(), "utf8")).toBe(text.replace("allow", "ask"));
});

test("an uploaded profile with errors opens as a draft", async ({ page }) => {
  const editor = new Editor(page);
  await open(page, "/new-profile?from=upload");
  await page.getByLabel("Choose a YAML or JSON profile").setInputFiles(file("a.yaml", Buffer.from("default: maybe\n")));
  await expect(page.getByText("a.yaml")).toBeVisible();
  await editor.field("Name").fill("broken");
  await editor.press("Create profile");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("Line 1");

  await open(page, "/profiles");
  await page.getByRole("link", { name: "draft of broken" }).click();
  await editor.field("When no rule covers a call").selectOption("deny");
  await editor.publish(1);
});

test("another tool's permissions are imported, with what could not be carried over", async ({ page }) => {
  const folders = Array.from({ length: 40 }, (_, n) => `"Edit(/srv${n}/**)"`).join();
  const settings = `{"permissions": {"allow": ["Bash(npm test:*)", 7], "deny": ["Read(./.env)", ${folders}],}}`;
  const editor = new Editor(page);
  await open(page, "/new-profile?from=upload");
  await page.getByLabel("Choose a YAML or JSON profile").setInputFiles(file("settings.json", Buffer.from(settings)));
  await expect(page.getByText(/41 warnings about what could not be carried over.* 40 may let more/)).toBeVisible();
  await expect(page.locator("form summary")).toHaveText([
    "May let more through (40)",
    "Edit(/srv0/**) and 39 like it",
    "May allow less (1)",
    "The profile",
  ]);
  expect((await editor.button("Create profile").boundingBox())?.y).toBeLessThan(2000);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await editor.field("Name").fill("imported");
  await editor.press("Create profile");
  await editor.field("Command").fill("npm test --watch");
  await expect(editor.verdict).toHaveText("allow");
  await editor.field("Command").fill("cat .env");
  await expect(editor.verdict).toHaveText("deny");

  await page.getByLabel("Upload").setInputFiles(file("default.rules", Buffer.from('prefix_rule(pattern = ["ls"])')));
  await expect(page.getByRole("radio", { name: /Codex/ })).toBeChecked();
  await expect(page.getByText("Every rule was carried over exactly.")).toBeVisible();
});

test("two versions are compared by choosing them, and every profile is deleted at once", async ({ page, server }) => {
  for (const decision of ["ask", "deny", "allow"]) await server.putProfile("compared", `default: ${decision}\n`);
  await open(page, "/profiles/compared/versions");
  await expect(page.locator("del")).toContainText("default: deny");
  await page.getByLabel("From version").selectOption("1");
  await expect(page.locator("del")).toContainText("default: ask");

  await page.getByRole("navigation").getByRole("link", { name: "Profiles" }).click();
  await confirm(page, "Delete all");
  await expect(page.getByText("No profiles yet")).toBeVisible();
  expect(await server.api("GET", "/v1/profiles")).toMatchObject({ items: [] });
});
