"""Rule sets of `command` rules and of `path` rules, with events and their right answers.

Each event meets exactly one rule, or none. The rules take turns among a few shapes, so that an
index on the first word alone would not do.
"""

import random
from collections.abc import Callable
from pathlib import Path

from workload import EVENTS, Json, random_decision, write_profile_and_cases

# From a rule's number: its selector, and a call that only it matches.
Shape = Callable[[int], tuple[Json, Json]]


def command(number: int) -> tuple[Json, Json]:
    words = [
        f"tool{number}",
        f"tool-{number // 20} task{number}",
        f"deploy service{number} now",
    ][number % 3]
    return {"command": words}, {"tool": "Bash", "arguments": {"command": f"{words} --quiet"}}


def path(number: int) -> tuple[Json, Json]:
    glob, file = [
        (f"./services/s{number}/**", f"services/s{number}/src/main.rs"),
        (f"/data/team{number // 20}/set{number}/*", f"/data/team{number // 20}/set{number}/a"),
        (f"**/key{number}.pem", f"config/key{number}.pem"),
        (f"~/.tool{number}/**", f"/home/dev/.tool{number}/config"),
    ][number % 4]
    return {"path": glob}, {"tool": "Read", "arguments": {"file_path": file}}


def write(shape: Shape, count: int, out: Path) -> None:
    rng = random.Random(1)
    decisions = [random_decision(rng) for _ in range(count)]

    def case() -> Json:
        number = rng.randrange(count) + (0 if rng.random() < 0.95 else count)
        event = shape(number)[1] | {"cwd": "/home/dev/project", "home": "/home/dev"}
        return {"event": event, "expect": decisions[number] if number < count else "deny"}

    rules = (shape(number)[0] | {"decision": decisions[number]} for number in range(count))
    write_profile_and_cases(out, rules, (case() for _ in range(EVENTS)))
