"""Whole hook processes for calls that need facts, against `git status`, in a large repository."""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import HERE, SERVER, add_admin, add_agent, countersign, scratch

FOLDERS, FILES_IN_EACH = 5_000, 20
ENDINGS = ["rs", "ts", "json", "md", "py"]
MOST_TIMES, MOST_MB, MOST_SECONDS = 1.5, 60, 1.0
HOOK = [str(SERVER.with_name("countersign")), "hook", "claude-code"]
LINES = [
    "grep -r KEY .",
    "rg KEY",
    "find . -type f -exec cat {} +",
    "git grep KEY",
    "git reset --hard",
    "git clean -fd",
    "rm -rf p7",
    "rm notes.txt",
    "npm test",
]


def make_repository(project: Path) -> None:
    for folder in range(FOLDERS):
        path = project / f"p{folder % 50}/m{folder}"
        path.mkdir(parents=True)
        for file in range(FILES_IN_EACH):
            (path / f"file_{file}.{ENDINGS[file % len(ENDINGS)]}").write_text(f"{file}\n")
    (project / ".gitignore").write_text(".env\nnode_modules\n*.log\n")
    (project / "package.json").write_text('{"scripts": {"test": "vitest run"}}')
    author = "-c user.name=Bench -c user.email=bench@example.com -c gc.auto=0"
    script = f"git init -q && sleep 1 && git add -A && git {author} commit -qm First"
    subprocess.run(["sh", "-c", script], cwd=project, check=True)
    for name in [".env", "notes.txt", "p7/m7/file_0.rs"]:
        (project / name).write_text("KEY=1\n")


def hook_command(project: Path, line: str) -> str:
    payload = {
        "hook_event_name": "PreToolUse",
        "session_id": "bench",
        "cwd": str(project),
        "tool_name": "Bash",
        "tool_input": {"command": line},
    }
    path = project.parent / "payload.json"
    path.write_text(json.dumps(payload))
    return f"exec {shlex.join(HOOK)} <{shlex.quote(str(path))}"


def decision(command: str, project: Path) -> str:
    answer = json.loads(subprocess.check_output(["sh", "-c", command], cwd=project))
    return str(answer["hookSpecificOutput"]["permissionDecision"])


def median_seconds(commands: list[str], project: Path) -> list[float]:
    """In turns, so that a change in the machine's load falls on all of them."""
    times: list[list[float]] = [[] for _ in commands]
    report = project.parent / "times.json"
    for _ in range(3):
        options = ["--style", "none", "--warmup", "1", "--runs", "4", "--export-json", str(report)]
        subprocess.run(
            ["hyperfine", *options, *commands], cwd=project, check=True, stderr=subprocess.DEVNULL
        )
        for own, result in zip(times, json.loads(report.read_text())["results"], strict=True):
            own.extend(result["times"])
    return [statistics.median(own) for own in times]


def peak_mb(command: str, project: Path) -> float:
    """Of the hook or of a git that it runs, whichever is larger."""
    timed = subprocess.run(
        ["time", "-f", "%M", "sh", "-c", command], cwd=project, capture_output=True, check=True
    )
    return int(timed.stderr.split()[-1]) * 1024 / 1e6


def compare(project: Path) -> bool:
    print("| Call | Hook, ms | `git status`, ms | Ratio | Peak memory, MB |\n|---|---|---|---|---|")
    met = True
    for line in LINES:
        command = hook_command(project, line)
        if (decided := decision(command, project)) != "allow":
            sys.exit(f"`{line}` got {decided}")
        hook, status = median_seconds([command, "git status"], project)
        memory = peak_mb(command, project)
        met &= hook <= MOST_TIMES * status and memory < MOST_MB
        figures = f"{hook * 1000:.0f} | {status * 1000:.0f} | {hook / status:.2f} | {memory:.0f}"
        print(f"| `{line}` | {figures} |")
    print(f"\nTarget (at most {MOST_TIMES}, under {MOST_MB} MB): {'met' if met else 'MISSED'}")
    return met


def gives_up_in_time(project: Path) -> bool:
    """Links make the tree a hundred times as large, to a search that follows them."""
    for number in range(100):
        (project.parent / "huge").mkdir(exist_ok=True)
        (project.parent / f"huge/{number}").symlink_to(project)
    profile = HERE.parent / "profiles/coding.yaml"
    command = hook_command(project, "grep -R --exclude=.env KEY ../huge")
    command = command.replace(" <", f" --profile {shlex.quote(str(profile))} <")
    [seconds] = median_seconds([command], project)
    met = decision(command, project) == "ask" and seconds <= MOST_SECONDS
    print(f"Ten million files end in an ask after {seconds:.2f} s: {'met' if met else 'MISSED'}")
    return met


def main() -> int:
    with tempfile.TemporaryDirectory(dir=scratch()) as folder:
        project, database = Path(folder) / "project", f"sqlite://{folder}/bench.db"
        os.environ.update(HOME=folder, CLAUDE_PROJECT_DIR=str(project))
        make_repository(project)
        admin = add_admin(database)
        with countersign(database) as server:
            coding = (HERE.parent / "profiles/coding.yaml").read_text()
            token = add_agent(server, admin, "bench", coding)
            os.environ.update(COUNTERSIGN_URL=server.url, COUNTERSIGN_TOKEN=token)
            return 0 if compare(project) & gives_up_in_time(project) else 1


if __name__ == "__main__":
    sys.exit(main())
