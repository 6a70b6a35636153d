import { bash, button, expect, expectAccessible, expectFitsPhone, open, rowOf, select, test } from "../support";

const PROFILE = `
default: allow
rules:
  - {name: making, command: make, decision: ask}
  - name: refunds
    tool: refund
    decision: ask
    reason: Finance sees every refund.
    approvers: {group: finance}
    escalate: {after: 1ms, to: leads}
`;

test("a member answers her group's call, beside what the user asked", async ({ server, pageAs }) => {
  await server.addUser("lea", "member", ["leads"]);
  const agent = await server.agentWith(PROFILE);
  const page = await pageAs("lea");
  await open(page, "/");

  await agent.decide({ action: "request", content: "Refund order 7 <b>in full</b>.\nUse --password=hunter22" });
  const other = await agent.hold(bash("make"));
  const refund = await agent.hold({ tool: "refund", arguments: { order: 7, amount: 900 } });
  const call = await select(page, refund);
  await expect(rowOf(page, other)).toHaveCount(0);
  await expect(call.locator("blockquote")).toHaveText("Refund order 7 <b>in full</b>. Use --password=[REDACTED]");
  await expect(call).toContainText("escalated to leads");
  await expect(call.getByRole("link", { name: agent.name, exact: true })).toHaveCount(0);
  await expect(call).not.toContainText("Recent calls");
  await expectAccessible(page);

  await open(page, refund.page);
  await expectFitsPhone(page);
  await button(page, "Accept").click();
  await expect(page.getByText("Accepted by lea.")).toBeVisible();
  expect((await refund.verdict()).decision).toBe("allow");
});
