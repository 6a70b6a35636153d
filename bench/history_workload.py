"""Transcripts in each host's format, with made-up calls and this repository's code as output."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROJECT = "/home/dev/project"
SOURCE = "".join(path.read_text() for path in sorted(ROOT.glob("crates/*/src/**/*.rs")))
# Each with its weight. `{n}` makes a line differ from all before it, so that no cache has it.
LINES = {
    "git status --short": 6,
    "git diff --stat && git log --oneline -5": 4,
    "cargo test -p shop case_{n} 2>&1 | tail -30": 12,
    "cd web && npm run lint -- src/page{n}.tsx": 8,
    "rg -n 'fn handle_{n}' src --glob '*.rs' | head -20": 20,
    "sed -n '1,{n}p' src/orders.rs": 20,
    "ls -la src/m{n} && wc -l src/m{n}/*.rs": 8,
    "git add -A && git commit -m 'Fix case {n}'": 5,
    "python3 -c 'import json; print(json.load(open(\"d{n}.json\")))'": 3,
    "gh pr view {n} --json title,body": 3,
    "rm -rf out/{n}": 1,
    "cat ../library/src/m{n}.rs": 4,
    "git push origin fix-{n}": 3,
    "frob check case{n}": 2,
    "cat services/{n}/.env": 1,
}

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    id: str
    line: str
    output: str


def calls(output_bytes: int) -> Iterator[Call]:
    """Without end. The sizes of their outputs have `output_bytes` as their mean."""
    chance = random.Random(1)
    source = SOURCE * (1 + 8 * output_bytes // len(SOURCE))
    for number in count():
        [line] = chance.choices(list(LINES), list(LINES.values()))
        size = min(int(chance.expovariate(1 / output_bytes)), len(source))
        start = chance.randint(0, len(source) - size)
        output = source[start : start + size]
        yield Call(f"call_{number:024}", line.replace("{n}", str(number)), output)


def recorded(name: str, *marks: str) -> Json:
    """The first record with all of `marks`, in a transcript that a real host wrote."""
    lines = (ROOT / "cli/tests/transcripts" / name).read_text().splitlines()
    return dict(json.loads(next(it for it in lines if all(mark in it for mark in marks))))


CLAUDE_CODE = [recorded("claude-code.jsonl", "call_1", it) for it in ('"tool_use"', "tool_result")]
CODEX = [
    recorded("codex.jsonl", "call_1", it)
    for it in ('"function_call"', "CommandExecution", "function_call_output")
]
GEMINI = recorded("gemini.jsonl", "ls missing", '"success"')


def claude_code(call: Call) -> list[Json]:
    """Half of its calls are reads and edits, as in real sessions."""
    use, result = CLAUDE_CODE
    path = f"{PROJECT}/src/m{int(call.id[-6:])}.rs"
    edit = {"file_path": path, "old_string": call.output[:200], "new_string": call.output[-300:]}
    tools = [("Read", {"file_path": path}), ("Edit", edit), *[("Bash", {"command": call.line})] * 2]
    tool, given = tools[int(call.id[-2:]) % len(tools)]
    use["message"]["content"][0].update(id=call.id, name=tool, input=given)
    result["message"]["content"][0].update(tool_use_id=call.id, content=call.output)
    result["toolUseResult"]["stdout"] = call.output
    return CLAUDE_CODE


def codex(call: Call) -> list[Json]:
    use, item, result = (record["payload"] for record in CODEX)
    use.update(call_id=call.id, arguments=json.dumps({"cmd": call.line}))
    item["item"].update(id=call.id, command=["bash", "-lc", call.line])
    item["item"]["aggregated_output"] = call.output
    result.update(call_id=call.id, output=f"Chunk ID: 1\nOutput:\n{call.output}")
    return CODEX


def gemini(call: Call) -> list[Json]:
    [use] = GEMINI["toolCalls"]
    use.update(id=call.id, args={"command": call.line}, resultDisplay=call.output)
    use["result"][0]["functionResponse"]["response"]["output"] = call.output
    return [GEMINI]


FORMATS: list[tuple[Json, Callable[[Call], list[Json]]]] = [
    ({"sessionId": "a", "cwd": PROJECT}, claude_code),
    (recorded("codex.jsonl", "session_meta"), codex),
    (recorded("gemini.jsonl", "projectHash"), gemini),
]


def write_lines(folder: Path, files: int, file_bytes: int, output_bytes: int) -> int:
    """The hosts take turns. Give the number of calls."""
    source, made = calls(output_bytes), 0
    (folder / ".project_root").write_text(PROJECT)
    for number in range(files):
        first, records = FORMATS[number % len(FORMATS)]
        with (folder / f"{number}.jsonl").open("w") as file:
            size = file.write(json.dumps(first) + "\n")
            while size < file_bytes:
                made += 1
                for record in records(next(source)):
                    size += file.write(json.dumps(record, separators=(",", ":")) + "\n")
    return made


def write_document(folder: Path, file_bytes: int, output_bytes: int) -> int:
    """One session as earlier versions of Gemini CLI keep it. Give the number of calls."""
    source, made = calls(output_bytes), 0
    (folder / ".project_root").write_text(PROJECT)
    with (folder / "session-1.json").open("w") as file:
        size = file.write('{\n  "sessionId": "a",\n  "projectHash": "",\n  "messages": [')
        while size < file_bytes:
            message = json.dumps(gemini(next(source))[0], indent=2)
            size += file.write(("," if made else "") + f"\n{message}".replace("\n", "\n    "))
            made += 1
        file.write("\n  ]\n}\n")
    return made
