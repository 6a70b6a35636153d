# The profile of both packages' tests.
default: allow
rules:
  - {tool: "*refund", match: {key: arguments.amount, gt: 100}, decision: ask, reason: A large refund.}
  - {tool: "*refund", match: {key: arguments.amount, gt: 1000}, decision: deny, reason: Too much.}
  - {tool: "*refund", match: {key: arguments.amount, eq: 13}, rewrite: {set: {arguments.amount: 12}}}
  - {tool: "*refund", match: {key: arguments.amount, eq: 7}, feedback: Send a receipt.}
  - {name: once, tool: coupon, over: {max: 1}, decision: deny, reason: One coupon a session.}
  - {tool: mcp__shop__close-shop, decision: deny, reason: The shop stays open.}
  - {command: touch denied, decision: deny, reason: Not that file.}
  - {command: touch asked, decision: ask}
  - {path: "**/private.txt", decision: deny, reason: That is private.}
  - {action: tool_result, rewrite: {redact: secrets}}
  - {action: tool_result, match: {key: content, contains: CLASSIFIED}, decision: deny, reason: Not for models.}
