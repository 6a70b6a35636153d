"""Start real servers and put load on them, for the benchmarks that need one."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SERVER = (
    Path(os.environ.get("COUNTERSIGN_BIN", HERE.parent / "target/release")) / "countersign-server"
)
CONNECTIONS = 64
# For wrk, which shares the cores, and would map and unmap a buffer for each large request.
KEEP_FREED_MEMORY = {
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TOP_PAD_": str(4 << 20),
}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Process:
    url: str
    pid: int

    def send(self, method: str, path: str, token: str, body: str | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else body.encode()
        with DIRECT.open(
            urllib.request.Request(self.url + path, data, headers, method=method)
        ) as reply:
            return bytes(reply.read())

    def post(self, path: str, token: str, body: object) -> Any:
        return json.loads(self.send("POST", path, token, json.dumps(body)))

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> None:
        """Wait, for two minutes at most, until it has used under 5% of a core for two seconds."""
        for _ in range(60):
            before = self.cpu_seconds()
            time.sleep(2)
            if self.cpu_seconds() - before < 0.1:
                return


@dataclass(frozen=True)
class Load:
    requests: int
    per_second: float
    p99_ms: float


def scratch() -> Path:
    """A folder on disk. The system's temporary one may be in memory, and so sync for free."""
    folder = HERE / "target"
    folder.mkdir(exist_ok=True)
    return folder


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(command: Sequence[str | Path], port: int, health: str) -> Iterator[Process]:
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    process = Process(f"http://127.0.0.1:{port}", child.pid)
    try:
        for _ in range(600):
            try:
                process.send("GET", health, "")
                break
            except urllib.error.URLError:
                time.sleep(0.1)
        else:
            sys.exit(f"{command[0]} did not start")
        yield process
    finally:
        child.terminate()
        child.wait()


@contextmanager
def countersign(database: str) -> Iterator[Process]:
    port = free_port()
    command: list[str | Path] = [
        SERVER,
        "serve",
        "--listen",
        f"127.0.0.1:{port}",
        "--database",
        database,
    ]
    with running(command, port, "/readyz") as process:
        yield process


def add_admin(database: str) -> str:
    """Give the new admin's API token."""
    command = [
        str(SERVER),
        "user",
        "add",
        "admin",
        "--role",
        "admin",
        "--print-token",
        "--database",
        database,
    ]
    added = subprocess.run(
        command, input="a long password\n", check=True, stdout=subprocess.PIPE, text=True
    )
    return added.stdout.split()[-1]


def add_agent(server: Process, admin: str, name: str, profile: str) -> str:
    """Publish `profile` and register an agent for it, both as `name`. Give the agent's token."""
    server.send("PUT", f"/v1/profiles/{name}", admin, profile)
    return str(server.post("/v1/agents", admin, {"name": name, "profile": name})["token"])


def cases(folder: Path) -> list[Any]:
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]


def write_bodies(folder: Path, wrapper: str = "{}") -> Path:
    """Write the workload's events for load.lua, as an agent that nobody attends would send them."""
    extra = {"session": "@SESSION", "call_id": "@CALL", "interactive": False}
    bodies = (wrapper.replace("{}", json.dumps(extra | case["event"])) for case in cases(folder))
    path = folder / "bodies.jsonl"
    path.write_text("".join(f"{body}\n" for body in bodies))
    return path


def wrk(url: str, token: str, bodies: Path, seconds: int, at_most: int = 0) -> Load:
    arguments = [str(bodies), token, str(time.time_ns()), str(at_most)]
    return wrk_script(url, "load.lua", arguments, seconds)[0]


def wrk_script(url: str, script: str, arguments: list[str], seconds: int) -> tuple[Load, str]:
    """Also give all that it printed."""
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s"]
    command = ["wrk", *options, "-s", str(HERE / script), url, "--", *arguments]
    env = os.environ | KEEP_FREED_MEMORY
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=env).stdout
    found = re.search(r"^result (.*)$", printed, re.MULTILINE)
    requests, micros, p99, errors = (int(word) for word in (found[1] if found else "").split())
    if errors:
        sys.exit(f"{errors} requests to {url} failed")
    return Load(requests, requests / micros * 1e6, p99 / 1000), printed


def judge(name: str, figure: float, target: str, met: bool) -> bool:
    print(f"| {name} | {figure:.2f} | {target} | {'met' if met else 'MISSED'} |")
    return met
