// How long typing blocks the page in a profile of 1,000 rules, as a ratio to one of 10.
import type { Page } from "@playwright/test";

import { expect, type Server, test } from "../support";
import { Editor } from "../support/editor";

const BLOCK_LIMIT_MS = 100;
const TYPED = "git push origin main and some more words";

interface Stalls {
  stalls: number[];
}

function profile(rules: number): string {
  const selectors = (n: number): string[] => [
    `command: {run: tool${n} push, flags: ["-f|--force"]}`,
    `path: ["./part${n}/**", "!**/*.md"]`,
    `host: "*.site${n}.example"`,
    `tool: mcp__server${n}__save\n    match: {key: arguments.name, regex: "^a${n}[0-9]+$"}`,
  ];
  const rule = (n: number): string => `  - name: r${n}\n    ${selectors(n)[n % 4] ?? ""}\n    decision: deny\n`;
  const check = (n: number): string =>
    `  - {event: {tool: Bash, arguments: {command: tool${4 * n} push -f}}, expect: deny}\n`;
  const lines = (length: number, line: (n: number) => string): string =>
    Array.from({ length }, (_, n) => line(n)).join("");
  return `default: ask\nrules:\n${lines(rules, rule)}tests:\n${lines(rules / 10, check)}`;
}

/** The longest time that a timer had to wait, while `TYPED` is typed and the engine catches up. */
async function longestBlock(page: Page): Promise<number> {
  await page.evaluate(() => {
    const record = Object.assign(window, { stalls: [] as number[] }).stalls;
    const tick = (before: number): void => {
      const now = performance.now();
      record.push(now - before);
      if ((window as unknown as Stalls).stalls === record) setTimeout(tick, 0, now);
    };
    tick(performance.now());
  });
  // With a rest after each word, so that reports arrive in between.
  for (const word of TYPED.split(" ")) {
    await page.keyboard.type(` ${word}`, { delay: 60 });
    await page.waitForTimeout(400);
  }
  await page.waitForTimeout(1500);
  return page.evaluate(() => Math.max(...(window as unknown as Stalls).stalls));
}

async function measure(page: Page, server: Server, rules: number): Promise<Map<string, number>> {
  await server.putProfile(`rules-${rules}`, profile(rules));
  const editor = await Editor.open(page, `rules-${rules}`);
  const blocks = new Map<string, number>();

  await editor.field("Command").focus();
  blocks.set("the simulator", await longestBlock(page));
  await editor.press("Edit r4");
  await editor.field("Reason").focus();
  blocks.set("a rule's form", await longestBlock(page));
  await editor.press("Done");

  await editor.field("Find a rule").fill(`r${rules / 2}`);
  await editor.settled();
  await page
    .getByRole("button", { name: /^line / })
    .first()
    .click();
  await expect(editor.source).toBeFocused();
  await page.keyboard.press("End");
  blocks.set("the source", await longestBlock(page));
  await expect(editor.source).toHaveValue(new RegExp(`name: r${rules / 2} ${TYPED}`));
  return blocks;
}

test("typing in a profile of 1,000 rules, against 10", async ({ page, server }) => {
  const few = await measure(page, server, 10);
  const many = await measure(page, server, 1000);

  console.log("| longest block, ms | 10 rules | 1,000 rules | ratio |\n|---|---|---|---|");
  for (const [place, block] of many) {
    const base = few.get(place) ?? NaN;
    console.log(`| typing in ${place} | ${base.toFixed(0)} | ${block.toFixed(0)} | ${(block / base).toFixed(2)} |`);
  }
  expect(Math.max(...many.values())).toBeLessThan(BLOCK_LIMIT_MS);
});
