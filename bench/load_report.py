"""Put the same load on this server and on OPA's, then hold ten thousand calls open.

Usage: load_report.py OPA
"""

import json
import os
import resource
import socket
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import harness
import workload
from harness import Load, Process, judge
from postgres import throwaway_postgres

RULES = 1000
TURNS = 3
SECONDS = 8
WAITING = 10_000
# An agent may have 1,000 approvals pending.
WAITING_AGENTS = 10


def typical(loads: list[Load]) -> Load:
    return Load(
        sum(load.requests for load in loads),
        statistics.median(load.per_second for load in loads),
        statistics.median(load.p99_ms for load in loads),
    )


def prepared(stack: ExitStack, database: str, folder: Path) -> tuple[Process, str]:
    """Start a server on the workload's profile, and check every answer. Give an agent's token."""
    admin = harness.add_admin(database)
    server = stack.enter_context(harness.countersign(database))
    token = harness.add_agent(server, admin, "bench", (folder / "profile.json").read_text())
    for case in harness.cases(folder):
        verdict = server.post("/v1/decide", token, case["event"] | {"interactive": False})
        if ("ask" if verdict["cause"] == "unattended" else verdict["decision"]) != case["expect"]:
            sys.exit("Countersign gave a wrong answer")
    return server, token


def started_opa(stack: ExitStack, opa: str, folder: Path) -> Process:
    port = harness.free_port()
    flags = ["--server", "--skip-version-check", "--log-level=error", f"--addr=127.0.0.1:{port}"]
    command = [opa, "run", *flags, str(folder / "policy.rego")]
    server = stack.enter_context(harness.running(command, port, "/health"))
    for case in harness.cases(folder):
        reply = server.post("/v1/data/bench/decision", "", {"input": case["event"]})
        if reply["result"] != case["expect"]:
            sys.exit("OPA gave a wrong answer")
    return server


def throughput(opa: str, folder: Path) -> list[bool]:
    with ExitStack() as stack:
        sqlite = prepared(stack, f"sqlite://{folder}/load.db", folder)
        postgres = prepared(stack, stack.enter_context(throwaway_postgres()), folder)
        servers = {
            "OPA, no log": (
                started_opa(stack, opa, folder),
                "",
                "/v1/data/bench/decision",
                '{"input": {}}',
            ),
            "Countersign, SQLite": (*sqlite, "/v1/decide", "{}"),
            "Countersign, PostgreSQL": (*postgres, "/v1/decide", "{}"),
        }
        loads: dict[str, list[Load]] = {name: [] for name in servers}
        for _ in range(TURNS):
            for name, (server, token, path, wrapper) in servers.items():
                bodies = harness.write_bodies(folder, wrapper)
                loads[name].append(harness.wrk(server.url + path, token, bodies, SECONDS))
                # Indexing runs behind the log, and must not take the next one's time.
                server.wait_until_idle()
        rows = [(name, typical(loads[name]), servers[name][0].peak_mb()) for name in servers]

    print("| Server | Requests a second | p99, ms | Peak memory, MB |\n|---|---|---|---|")
    for name, load, memory in rows:
        print(f"| {name} | {load.per_second:.0f} | {load.p99_ms:.1f} | {memory:.0f} |")
    (_, peer, peer_mb), (_, ours, our_mb), _ = rows
    speed, tail = ours.per_second / peer.per_second, ours.p99_ms / peer.p99_ms
    print("\n| Measure | Figure | Target | |\n|---|---|---|---|")
    return [
        judge("Requests a second, SQLite / OPA", speed, "at least 1.5", speed >= 1.5),
        judge("p99, SQLite / OPA", tail, "under 1", tail < 1),
        judge("Memory, SQLite / OPA", our_mb / peer_mb, "at most 1", our_mb <= peer_mb),
    ]


def hold(server: Process, token: str, number: int) -> socket.socket:
    body = json.dumps(
        {"session": f"s{number}", "tool": "Bash", "arguments": {"command": f"job {number}"}}
    )
    head = f"POST /v1/decide?wait=300 HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port or 0))
    connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
    return connection


def waiting_calls(server: Process, admin: str) -> int:
    lines = server.send("GET", "/metrics", admin).decode().splitlines()
    return sum(
        int(float(line.split()[1]))
        for line in lines
        if line.startswith("countersign_waiting_calls ")
    )


def waiting(folder: Path) -> list[bool]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    database = f"sqlite://{folder}/waiting.db"
    admin = harness.add_admin(database)
    with harness.countersign(database) as server, ExitStack() as connections:
        names = [f"agent{number}" for number in range(WAITING_AGENTS)]
        tokens = [harness.add_agent(server, admin, name, "default: ask") for name in names]
        for number in range(WAITING):
            connections.enter_context(hold(server, tokens[number % WAITING_AGENTS], number))
        deadline = time.monotonic() + 240
        while waiting_calls(server, admin) < WAITING:
            if time.monotonic() > deadline:
                sys.exit("the calls did not all come to wait")
            time.sleep(0.1)
        server.wait_until_idle()
        before = server.cpu_seconds()
        time.sleep(5)
        busy, memory = (server.cpu_seconds() - before) / 5 * 100, server.peak_mb()
    return [
        judge("10,000 waiting calls: peak memory, MB", memory, "under 300", memory < 300),
        judge("10,000 waiting calls: % of a core", busy, "under 2", busy < 2),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory(dir=harness.scratch()) as name:
        workload.write(RULES, Path(name))
        print(f"{os.cpu_count()} cores, {harness.CONNECTIONS} connections, {RULES} rules\n")
        met = throughput(sys.argv[1], Path(name)) + waiting(Path(name))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
