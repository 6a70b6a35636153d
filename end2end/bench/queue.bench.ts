// How responsive the queue is with 1,000 calls waiting, as a ratio to the same with 10.
import type { Page } from "@playwright/test";

import { type Agent, bash, expect, open, shown, test, type Waiting } from "../support";

const ROUNDS = 9;
const BLOCK_LIMIT_MS = 100;

declare global {
  interface Window {
    longestTask: number;
  }
}

function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)] ?? NaN;
}

/** Milliseconds from pressing `key` until a frame shows `selector`. */
function press(page: Page, key: string, selector: string): Promise<number> {
  return page.evaluate(
    async ({ key, selector }) => {
      const start = performance.now();
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      return performance.now() - start;
    },
    { key, selector },
  );
}

/** Opens and accepts calls, while as many arrive as are answered. */
async function measure(page: Page, agent: Agent, waiting: number): Promise<Record<string, number>> {
  const calls: Waiting[] = [];
  const arrive = async () => calls.push(await agent.hold(bash(`git status && make part-${waiting}-${calls.length}`)));
  while (calls.length < waiting) await arrive();
  await open(page, "/");
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((tasks) => {
      window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });

  const opening: number[] = [];
  const accepting: number[] = [];
  for (const call of calls.slice(0, ROUNDS)) {
    opening.push(await press(page, "j", `article[id^="approval-${call.id}"]`));
    await shown(page, call);
    await page.keyboard.press("a");
    accepting.push(await press(page, "a", "article .notice.allow"));
    await arrive();
    await expect(page).toHaveTitle(new RegExp(`^\\(${waiting}\\)`));
  }
  const longest = await page.evaluate(() => window.longestTask);
  return { "open a call": median(opening), "accept it": median(accepting), "longest block over 50 ms": longest };
}

test("the queue with 1,000 calls waiting, against 10", async ({ page, server }) => {
  const agent = await server.agentWith("default: ask\nask_timeout: 1h");
  const few = await measure(page, agent, 10);
  await server.api("POST", "/v1/approvals/cancel", {});
  const many = await measure(page, agent, 1000);

  console.log("| ms | 10 waiting | 1,000 waiting | ratio |\n|---|---|---|---|");
  for (const [name, cost] of Object.entries(many)) {
    const base = few[name] ?? 0;
    console.log(`| ${name} | ${base.toFixed(0)} | ${cost.toFixed(0)} | ${base ? (cost / base).toFixed(2) : "-"} |`);
  }
  expect(many["longest block over 50 ms"]).toBeLessThan(BLOCK_LIMIT_MS);
});
