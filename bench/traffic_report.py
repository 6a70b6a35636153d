"""Put coding sessions on the server, in turns with the synthetic load, and weigh the log."""

import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import harness
import sessions
import workload
from harness import Process, judge
from postgres import programs, throwaway_postgres

RULES = 1000
AGENTS = 60
TURNS = 3
SECONDS = 5
# What is kept for good. The other tables that grow forget their rows within a day.
KEPT = {
    "Log": ["log"],
    "Index": ["log_terms", "log_words", "log_counts"],
    "Approvals": ["approvals"],
    "Sessions": ["session_places", "session_memories"],
}


@dataclass(frozen=True)
class Turn:
    requests: int
    per_second: float
    cpu_seconds: float
    commits: float
    calls: int


@dataclass(frozen=True)
class Installation:
    database: str
    server: Process
    admin: str

    @staticmethod
    def start(stack: ExitStack, database: str) -> "Installation":
        admin = harness.add_admin(database)
        return Installation(database, stack.enter_context(harness.countersign(database)), admin)

    def metric(self, name: str) -> float:
        text = self.server.send("GET", "/metrics", self.admin).decode()
        found = re.search(rf"^countersign_{name} (\S+)$", text, re.MULTILINE)
        return float(found[1]) if found else 0

    def turn(self, script: str, arguments: list[str], path: str = "") -> Turn:
        cpu, commits = self.server.cpu_seconds(), self.metric("log_commits_total")
        load, printed = harness.wrk_script(self.server.url + path, script, arguments, SECONDS)
        # Indexing runs behind the log, and is part of the cost.
        self.server.wait_until_idle()
        calls = re.search(r"^calls (\d+)$", printed, re.MULTILINE)
        return Turn(
            load.requests,
            load.per_second,
            self.server.cpu_seconds() - cpu,
            self.metric("log_commits_total") - commits,
            int(calls[1]) if calls else 0,
        )

    def stored_bytes(self, table: str) -> int:
        """Give the size of the table's pages, with its indexes."""
        if self.database.startswith("postgres"):
            # The run is too short for autovacuum to have freed the index's old rows.
            queries = [f"VACUUM FULL {table}", f"SELECT pg_total_relation_size('{table}')"]
            options = ["-qAt", *(f"--command={query}" for query in queries)]
            command = [str(programs() / "psql"), *options, self.database]
            return int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        query = "SELECT SUM(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name = ?"
        with closing(sqlite3.connect(self.database.removeprefix("sqlite://"))) as file:
            return int(file.execute(query, [table]).fetchone()[0])


def row(name: str, turns: list[Turn]) -> float:
    requests = sum(turn.requests for turn in turns)
    per_second = statistics.median(turn.per_second for turn in turns)
    cpu = sum(turn.cpu_seconds for turn in turns) / requests * 1e6
    sharing = requests / sum(turn.commits for turn in turns)
    print(f"| {name} | {per_second:.0f} | {cpu:.0f} | {sharing:.1f} |", flush=True)
    return per_second


def measure(name: str, databases: list[str], folder: Path) -> tuple[float, dict[str, float]]:
    """Give the ratio of the two loads' rates, and the bytes that each call has left."""
    with ExitStack() as stack:
        plain, real = (Installation.start(stack, database) for database in databases)
        profile = (folder / "profile.json").read_text()
        token = harness.add_agent(plain.server, plain.admin, "bench", profile)
        agents = [{"name": f"claude-code-{n}", "profile": "coding"} for n in range(AGENTS)]
        tokens = [real.server.post("/v1/agents", real.admin, it)["token"] for it in agents]
        bodies, script = str(harness.write_bodies(folder)), str(folder / "sessions.txt")
        synthetic, realistic = [], []
        for _ in range(TURNS):
            run = str(uuid.uuid4())[:19]
            synthetic.append(plain.turn("load.lua", [bodies, token, run], "/v1/decide"))
            realistic.append(real.turn("sessions.lua", [script, run, real.admin, *tokens]))
        calls = sum(turn.calls for turn in realistic)
        sizes = {part: sum(map(real.stored_bytes, it)) / calls for part, it in KEPT.items()}
    base = row(f"{name}, synthetic", synthetic)
    return row(f"{name}, sessions", realistic) / base, sizes


def main() -> None:
    print(f"{os.cpu_count()} cores, {harness.CONNECTIONS} connections, {AGENTS} agents\n")
    print("| Load | Requests a second | Server's CPU, µs a request | Requests a commit |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=harness.scratch()) as name:
        folder = Path(name)
        workload.write(RULES, folder)
        sessions.write(folder / "sessions.txt")
        files = [f"sqlite://{folder}/{file}.db" for file in ("synthetic", "sessions")]
        results = {"SQLite": measure("SQLite", files, folder)}
        with throwaway_postgres() as one, throwaway_postgres() as other:
            results["PostgreSQL"] = measure("PostgreSQL", [one, other], folder)

    print(f"\n| Bytes a call | {' | '.join(KEPT)} |\n|---{'|---' * len(KEPT)}|")
    for database, (_, sizes) in results.items():
        print(f"| {database} | {' | '.join(f'{size:.0f}' for size in sizes.values())} |")
    print("\n| Measure | Figure | Target | |\n|---|---|---|---|")
    met = []
    for database, (ratio, sizes) in results.items():
        size = sum(sizes.values()) / 1000
        met += [
            judge(f"{database}: sessions / synthetic", ratio, "at least 0.25", ratio >= 0.25),
            judge(f"{database}: KB stored a call", size, "at most 3", size <= 3),
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
