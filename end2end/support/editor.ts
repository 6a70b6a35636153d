// The steps that the editor's specs share.
import { expect, type Locator, type Page } from "@playwright/test";
import { open } from ".";

export const PROFILE = `# The team's rules.
default: ask

rules:
  # Reading is harmless.
  - name: reads
    command: [ls, git status]   # more to come
    decision: allow

  - name: no-force-push
    command: {run: git push, flags: ["-f|--force"]}
    decision: deny

  - name: secrets
    path: ["**/.env", "~/.ssh/**"]
    decision: deny
`;

export class Editor {
  readonly page: Page;
  readonly source: Locator;
  readonly simulator: Locator;
  readonly verdict: Locator;
  readonly sentences: Locator;

  constructor(page: Page) {
    this.page = page;
    this.source = page.getByLabel("Profile source");
    this.simulator = page.getByRole("region", { name: "Simulator" });
    this.verdict = page.getByTestId("simulated-verdict");
    this.sentences = page.locator(".rules .sentence");
  }

  /** Opens a profile's page, and waits for the engine's first report. */
  static async open(page: Page, idAndQuery: string): Promise<Editor> {
    await open(page, `/profiles/${idAndQuery}`);
    const editor = new Editor(page);
    await editor.settled();
    return editor;
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async press(name: string): Promise<void> {
    await this.button(name).click();
    await this.settled();
  }

  async write(text: string): Promise<void> {
    await this.press("Source");
    await this.source.fill(text);
  }

  async expectText(text: string | RegExp): Promise<void> {
    await this.press("Source");
    await expect(this.source).toHaveValue(text);
  }

  async setOutcome(rule: string, outcome: string): Promise<void> {
    await this.press(`Edit ${rule}`);
    await this.field("Outcome").selectOption(outcome);
    await this.press("Done");
  }

  async publish(version: number, note = ""): Promise<void> {
    await this.button("Review and publish").click();
    await this.field("Note").fill(note);
    await this.button("Publish").click();
    await expect(this.page.getByTestId("draft-state")).toHaveText(`Version ${version}`);
  }
}
