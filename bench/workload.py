#!/usr/bin/env python3
"""Write one rule set for Countersign, Cedar and OPA, with events and their right answers.

Usage: workload.py RULES OUT_DIR

Each rule names one MCP tool and a prefix of its `resource` argument. Deny beats ask beats
allow, and an event that no rule matches is denied. Cedar has no ask, so its asks are forbids.
"""

import json
import random
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

EVENTS = 2000
RULES_PER_TOOL = 5

Json = dict[str, object]


@dataclass(frozen=True)
class Rule:
    name: str
    tool: str
    prefix: str
    decision: str


def random_decision(rng: random.Random) -> str:
    return rng.choices(["allow", "ask", "deny"], [7, 1, 2])[0]


def make_rules(count: int, rng: random.Random) -> list[Rule]:
    return [
        Rule(
            name=f"r{i}",
            tool=f"mcp__svc{i // RULES_PER_TOOL // 4}__op{i // RULES_PER_TOOL % 4}",
            prefix=f"team{rng.randrange(3)}/" + rng.choice(["", f"repo{rng.randrange(4)}/"]),
            decision=random_decision(rng),
        )
        for i in range(count)
    ]


def make_case(rules: list[Rule], rng: random.Random) -> Json:
    tool = rng.choice(rules).tool if rng.random() < 0.95 else "mcp__other__op0"
    resource = f"team{rng.randrange(3)}/repo{rng.randrange(4)}/file{rng.randrange(1000)}.txt"
    matched = {r.decision for r in rules if r.tool == tool and resource.startswith(r.prefix)}
    expect = next((d for d in ("deny", "ask", "allow") if d in matched), "deny")
    return {"event": {"tool": tool, "arguments": {"resource": resource}}, "expect": expect}


def profile_rule(rule: Rule) -> Json:
    return {
        "name": rule.name,
        "tool": rule.tool,
        "match": {"key": "arguments.resource", "prefix": rule.prefix},
        "decision": rule.decision,
    }


def cedar(rules: list[Rule]) -> str:
    return "".join(
        f"{'permit' if r.decision == 'allow' else 'forbid'} "
        f'(principal, action == Action::"{r.tool}", resource) '
        f'when {{ context.resource like "{r.prefix}*" }};\n'
        for r in rules
    )


def rego(rules: list[Rule]) -> str:
    """Equality on the tool comes first in each body, so that OPA's rule index applies."""
    head = (
        "package bench\n"
        'decision := "deny" if deny\n'
        'else := "ask" if ask\nelse := "allow" if allow\nelse := "deny"\n'
        "default deny := false\ndefault ask := false\ndefault allow := false\n"
    )
    return head + "".join(
        f'{r.decision} if {{ input.tool == "{r.tool}"; '
        f'startswith(input.arguments.resource, "{r.prefix}") }}\n'
        for r in rules
    )


def write_profile_and_cases(out: Path, rules: Iterable[Json], cases: Iterable[Json]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    profile = {"default": "deny", "rules": list(rules)}
    (out / "profile.json").write_text(json.dumps(profile, indent=1) + "\n")
    (out / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def write(count: int, out: Path) -> None:
    rng = random.Random(1)
    rules = make_rules(count, rng)
    cases = (make_case(rules, rng) for _ in range(EVENTS))
    write_profile_and_cases(out, map(profile_rule, rules), cases)
    (out / "policies.cedar").write_text(cedar(rules))
    (out / "policy.rego").write_text(rego(rules))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write(int(sys.argv[1]), Path(sys.argv[2]))
