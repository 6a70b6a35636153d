"""Generate coding agents' sessions: calls in the proportions of real ones, each with its result.

A result's text is a stretch of this repository's own sources and docs. Its size is log-uniform
from 1 to 200 KB, which gives a median of 14 KB and a mean of 38 KB.
"""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["crates/service/src/**/*.rs", "app/src/**/*.rs", "end2end/tests/*.ts", "docs/*.md"]
CALLS = 1000
ASKING_SHARE = 0.05
# The share of results that are given a secret, which `coding` hides and notes in the session.
SECRET_SHARE = 0.02
SMALLEST, LARGEST = 1000, 200_000
HOME = "/home/dev"
PROJECT = f"{HOME}/code/storefront"

NAMES = ["cart", "checkout", "invoice", "ledger", "orders", "pricing", "refund", "search", "stock"]
ROUTINE = [
    "git status --short",
    "git diff --stat && git diff -- {file}",
    "git log --oneline -n {n} -- {file}",
    "git add {file} && git commit -m 'Round the {name} total once, after the discounts of {n}'",
    "sed -n '{n},400p' {file}",
    "sed -n '1,{n}p' {file} && sed -n '1,80p' docs/{name}.md",
    "nl -ba {file} | sed -n '{n},520p'",
    'rg -n "{name}Total|apply{n}|{name}_id" src tests --glob "*.ts" | head -{n}',
    "grep -rn '{name}' src/{name} --include='*.ts' | grep -v test | head -50",
    "cd {project} && npm test 2>&1 | tail -{n}",
    "cd {project} && npm run lint && npm test 2>&1 | grep -E 'passed|failed' | head -{n}",
    "ls -la src/{name} && wc -l src/{name}/*.ts",
    "find src -name '*{name}*' -not -path '*/node_modules/*' | sort | head -{n}",
    "gh pr view {n} --json title,body,reviews --jq '.reviews[] | .body'",
    'for f in src/{name}/a.ts src/{name}/b.ts; do echo "== $f"; head -{n} "$f"; done',
]
ASKING = [
    "git push -u origin fix/{name}-{n}",
    "gh pr create --title 'Fix {name} rounding' --body 'Rounds after discounts. Closes #{n}.'",
    "npm install {name}-utils@{n}",
    "curl -s -X POST https://staging.example.com/{name}/{n} -d '{{}}'",
]
REPOSITORY = {"repository": "github.com/example/storefront", "branch": "fix/rounding"}
TASKS = {
    "npm test": {"steps": [{"name": "test", "file": "package.json", "run": "vitest run"}]},
    "npm run lint": {"steps": [{"name": "lint", "file": "package.json", "run": "eslint src"}]},
}

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Json
    content: object
    asks: bool = False


class Generator:
    def __init__(self) -> None:
        self.rng = random.Random(1)
        files = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))
        # `coding` refuses to save its own placeholder.
        self.corpus = "".join(path.read_text() for path in files).replace("[REDACTED]", "")

    def text(self, smallest: int, largest: int) -> str:
        size = int(smallest * (largest / smallest) ** self.rng.random())
        start = self.corpus.index("\n", self.rng.randrange(len(self.corpus) - 2 * LARGEST)) + 1
        return self.corpus[start : start + size]

    def output(self) -> str:
        secret = f"\nDB_PASSWORD=pw{self.rng.getrandbits(48):x}\n"
        return self.text(SMALLEST, LARGEST) + (secret if self.rng.random() < SECRET_SHARE else "")

    def file(self) -> str:
        return f"src/{self.rng.choice(NAMES)}/{self.rng.choice(NAMES)}{self.rng.randrange(40)}.ts"

    def shell(self, lines: list[str]) -> Call:
        name, n = self.rng.choice(NAMES), self.rng.randrange(10, 400)
        line = self.rng.choice(lines).format(file=self.file(), name=name, n=n, project=PROJECT)
        arguments = {"command": line, "description": f"Look into the {name} totals"}
        content = {"stdout": self.output(), "stderr": "", "interrupted": False, "isImage": False}
        return Call("Bash", arguments, content, asks=lines is ASKING)

    def read(self) -> Call:
        path, text = f"{PROJECT}/{self.file()}", self.output()
        file = {"filePath": path, "content": text, "numLines": text.count("\n"), "startLine": 1}
        return Call("Read", {"file_path": path}, {"type": "text", "file": file})

    def edit(self) -> Call:
        path, old, new = f"{PROJECT}/{self.file()}", self.text(40, 1200), self.text(60, 2000)
        lines = [f"-{it}" for it in old.splitlines()] + [f"+{it}" for it in new.splitlines()]
        content = {
            "filePath": path,
            "oldString": old,
            "newString": new,
            "originalFile": self.output(),
            "structuredPatch": [{"oldStart": 1, "newStart": 1, "lines": lines}],
        }
        return Call("Edit", {"file_path": path, "old_string": old, "new_string": new}, content)

    def write(self) -> Call:
        path, text = f"{PROJECT}/{self.file()}", self.text(SMALLEST, 12_000)
        content = {"type": "create", "filePath": path, "content": text}
        return Call("Write", {"file_path": path, "content": text}, content)

    def search(self) -> Call:
        arguments = {"pattern": self.rng.choice(NAMES), "path": f"{PROJECT}/src"}
        return Call("Grep", arguments, {"mode": "content", "content": self.output()})

    def plan(self) -> Call:
        arguments = {"taskId": str(self.rng.randrange(9)), "status": "completed"}
        return Call("TaskUpdate", arguments, {"success": True, "task": self.output()})

    def call(self, number: int) -> Call:
        if number % round(1 / ASKING_SHARE) == 0:
            return self.shell(ASKING)
        weights: dict[Callable[[], Call], int] = {
            lambda: self.shell(ROUTINE): 45,
            self.read: 17,
            self.edit: 15,
            self.search: 8,
            self.plan: 8,
            self.write: 2,
        }
        return self.rng.choices(list(weights), list(weights.values()))[0]()


def events(call: Call) -> tuple[Json, Json]:
    """Give a call and its result, in the form of Claude Code's."""
    event = {
        "session": "@SESSION",
        "call_id": "@CALL",
        "client": "claude-code",
        "tool": call.tool,
        "arguments": call.arguments,
        "cwd": PROJECT,
        "project": PROJECT,
        "home": HOME,
    }
    before: Json = {"context": {"hook": "PreToolUse", "permission_mode": "default"}}
    tasks = {key: task for key, task in TASKS.items() if key in call.arguments.get("command", "")}
    before["machine"] = REPOSITORY | ({"tasks": tasks} if tasks else {})
    after = {"hook": "PostToolUse", "permission_mode": "default", "is_error": False}
    result = {"action": "tool_result", "context": after, "content": call.content}
    return event | before, event | result


def write(path: Path) -> None:
    """Write three lines for each call: the decision that it must get, the call and its result."""
    generator = Generator()
    with path.open("w") as file:
        for number in range(CALLS):
            call = generator.call(number)
            lines = [json.dumps(event, ensure_ascii=False) for event in events(call)]
            print("ask" if call.asks else "allow", *lines, sep="\n", file=file)
