"""`countersign history` against a program that only parses the same transcripts."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import HERE, SERVER, scratch
from history_workload import write_document, write_lines

MB = 1_000_000
MOST_TIMES, MOST_MB, TURNS = 2, 100, 3
PEER = HERE / "target/release/bench-parse"
WORKLOADS: dict[str, Callable[[Path], int]] = {
    "1 GB in 300 sessions": lambda folder: write_lines(folder, 300, 1000 * MB // 300, 3000),
    "1 GB in lines of about 40 MB": lambda folder: write_lines(folder, 3, 320 * MB, 20 * MB),
    "One document of 300 MB": lambda folder: write_document(folder, 300 * MB, 3000),
}


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    megabytes: float
    printed: str


def timed(command: list[str | Path]) -> Run:
    ended = subprocess.run(
        ["time", "-f", "%e %U %S %M", *command], capture_output=True, text=True, check=True
    )
    wall, user, system, kibibytes = map(float, ended.stderr.split()[-4:])
    return Run(wall, user + system, kibibytes * 1024 / MB, ended.stdout)


def compare(name: str, folder: Path, calls: int) -> bool:
    """In turns, so that a change in the machine's load falls on both."""
    own, peer = [], []
    for _ in range(TURNS):
        own.append(timed([SERVER.with_name("countersign"), "history", "--json", folder]))
        peer.append(timed([PEER, *folder.glob("*.json*")]))
    report = json.loads(own[0].printed)
    if report["calls"] != calls or report["skipped"]["files"]:
        sys.exit(f"{report['calls']} of {calls} calls were judged: {report['skipped']}")
    wall, peer_wall = (statistics.median(run.wall for run in runs) for runs in (own, peer))
    cpu, peer_cpu = (statistics.median(run.cpu for run in runs) for runs in (own, peer))
    memory = max(run.megabytes for run in own)
    print(
        f"| {name} | {calls:,} | {wall:.1f} / {peer_wall:.1f} s, {wall / peer_wall:.2f}",
        f"| {cpu:.1f} / {peer_cpu:.1f} s, {cpu / peer_cpu:.2f} | {memory:.0f} MB |",
    )
    return wall <= MOST_TIMES * peer_wall and memory < MOST_MB


def main() -> int:
    print("| Transcripts | Calls | Wall time / parsing | CPU time / parsing | Peak memory |")
    print("|---|---|---|---|---|")
    met = True
    for name, write in WORKLOADS.items():
        with tempfile.TemporaryDirectory(dir=scratch()) as folder:
            met &= compare(name, Path(folder), write(Path(folder)))
    target = f"at most {MOST_TIMES} in wall time, under {MOST_MB} MB"
    print(f"\nTarget ({target}): {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
