"""Fill a log through the API, and time its first page and a replay at three sizes."""

import json
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import harness
import workload
from harness import Process, judge

SIZES = (10_000, 100_000, 1_000_000)
PAGES = {
    "unfiltered": "",
    "by decision": "decision=deny",
    "by agent and cause": "agent=bench&cause=unattended",
    "by words": "q=team1+repo2",
    "by a word that no entry has": "q=nowhere",
}


@dataclass(frozen=True)
class Figures:
    page_ms: dict[str, float]
    replay_s: float
    reading_s: float
    replay_mb: float


def page_ms(server: Process, admin: str, query: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        server.send("GET", f"/v1/decisions?limit=50&{query}", admin)
        return (time.perf_counter() - start) * 1000

    return statistics.median(once() for _ in range(200))


def replay_s(server: Process, admin: str, profile: str, draft: str, expected: int) -> float:
    start = time.perf_counter()
    report = json.loads(
        server.send("POST", f"/v1/profiles/{profile}/replay", admin, draft).splitlines()[-1]
    )
    if (
        not report["done"]
        or report["replayed"] != expected
        or bool(report["changes"]) != bool(expected)
    ):
        sys.exit(f"the replay went wrong: {report}")
    return time.perf_counter() - start


def measure(database: str, admin: str, draft: str) -> Figures:
    """On a server of its own, so that the peak memory is the replay's."""
    with harness.countersign(database) as server:
        server.wait_until_idle()
        last = server.send("POST", "/v1/profiles/bench/replay", admin, draft).splitlines()[-1]
        entries, memory = json.loads(last)["replayed"], server.peak_mb()
        replay = min(replay_s(server, admin, "bench", draft, entries) for _ in range(2))
        # No agent has this profile, so its replay reads and decodes every entry and judges none.
        reading = min(replay_s(server, admin, "unused", draft, 0) for _ in range(2))
        pages = {name: page_ms(server, admin, query) for name, query in PAGES.items()}
    return Figures(pages, replay, reading, memory)


def grow_and_measure(folder: Path) -> list[Figures]:
    workload.write(100, folder)
    live = (folder / "profile.json").read_text()
    draft = live.replace('"ask"', '"allow"')
    database = f"sqlite://{folder}/log.db"
    admin = harness.add_admin(database)
    with harness.countersign(database) as server:
        token = harness.add_agent(server, admin, "bench", live)

    figures, entries = [], 0
    for size in SIZES:
        with harness.countersign(database) as server:
            while entries < size:
                url, bodies = f"{server.url}/v1/decide", harness.write_bodies(folder)
                entries += harness.wrk(url, token, bodies, 2, at_most=size - entries).requests
            server.wait_until_idle()
        figures.append(measure(database, admin, draft))
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory(dir=harness.scratch()) as name:
        figures = grow_and_measure(Path(name))
    small, medium, large = figures

    def row(name: str, values: list[float]) -> None:
        print(f"| {name} | {' | '.join(f'{value:.2f}' for value in values)} |")

    print(f"| Entries | {' | '.join(f'{size:,}' for size in SIZES)} |\n|---|---|---|---|")
    for page in PAGES:
        row(f"First page {page}, ms", [each.page_ms[page] for each in figures])
    row("Replay, s", [each.replay_s for each in figures])
    row("Reading and decoding alone, s", [each.reading_s for each in figures])
    row("Peak memory in a replay, MB", [each.replay_mb for each in figures])

    slowest = max(large.page_ms[page] / small.page_ms[page] for page in PAGES)
    cost, growth = large.replay_s / large.reading_s, large.replay_mb / medium.replay_mb
    print("\n| Measure | Figure | Target | |\n|---|---|---|---|")
    met = [
        judge(
            "First page, a million / ten thousand, the worst filter",
            slowest,
            "at most 2",
            slowest <= 2,
        ),
        judge("Replay / reading and decoding", cost, "at most 3", cost <= 3),
        judge("Replay's memory, a million / 100,000", growth, "at most 1.1", growth <= 1.1),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
