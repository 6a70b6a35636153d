"""A tool call and its result over a slow network, with the hook's relay and without it."""

import asyncio
import json
import os
import ssl
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from harness import HERE, SERVER, add_admin, add_agent, countersign, free_port, scratch

ROUND_TRIP = 0.08
CALLS = 15
HOOK = [str(SERVER.with_name("countersign")), "hook", "claude-code"]


async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    """Each piece arrives `delay` after it was sent, however many are on the way."""
    loop = asyncio.get_running_loop()
    try:
        while piece := await reader.read(1 << 20):
            loop.call_at(loop.time() + delay, writer.write, piece)
    except OSError:
        pass
    loop.call_at(loop.time() + delay, writer.close)


def proxy(port: int, delay: float, tls: ssl.SSLContext | None = None) -> int:
    """Listen in front of `port`, and give the new port."""

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # The kernel has answered TCP's handshake at once, so its round trip is added here.
        await asyncio.sleep(2 * delay)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer, delay), carry(far_reader, writer, delay))

    own, loop = free_port(), asyncio.new_event_loop()
    loop.run_until_complete(asyncio.start_server(serve, "127.0.0.1", own, ssl=tls))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return own


def certificate(home: Path) -> ssl.SSLContext:
    """One for 127.0.0.1, which the hooks are made to trust."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench"
    uses = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    command = f"openssl {request} {uses} -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=home, check=True, capture_output=True)
    os.environ["SSL_CERT_FILE"] = str(home / "cert.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(home / "cert.pem", home / "key.pem")
    return context


def call_with_result(home: Path) -> float:
    call = {
        "session_id": "bench",
        "tool_use_id": str(time.time_ns()),
        "cwd": str(home / "project"),
        "tool_name": "Bash",
        "tool_input": {"command": "git status"},
    }
    result = {"tool_response": {"stdout": "nothing to commit\n" * 100, "stderr": ""}}
    started = time.perf_counter()
    for hook, more in [("PreToolUse", {}), ("PostToolUse", result)]:
        payload = json.dumps({"hook_event_name": hook, **call, **more})
        answer = subprocess.run(HOOK, input=payload, text=True, capture_output=True, check=True)
        if answer.stderr:
            sys.exit(answer.stderr)
    return time.perf_counter() - started


def median_seconds(home: Path, url: str, relay: bool) -> float:
    os.environ["COUNTERSIGN_URL"] = url
    (home / ".config/countersign/config.toml").write_text(f"relay = {json.dumps(relay)}")
    return statistics.median(call_with_result(home) for _ in range(CALLS))


def compare(home: Path, port: int) -> bool:
    print("| Link | Each hook connects | Through the relay | Ratio of round trips |")
    print("|---|---|---|---|")
    met = True
    for scheme, near in [("http", port), ("https", proxy(port, 0, certificate(home)))]:
        own = median_seconds(home, f"{scheme}://127.0.0.1:{near}", relay=False)
        url = f"{scheme}://127.0.0.1:{proxy(near, ROUND_TRIP / 2)}"
        times = [median_seconds(home, url, relay) for relay in (False, True)]
        trips = [round((seconds - own) / ROUND_TRIP) for seconds in times]
        met &= 2 * trips[1] <= trips[0]
        cells = [f"{t * 1000:.0f} ms, {n} round trips" for t, n in zip(times, trips, strict=True)]
        print(f"| {scheme.upper()} | {' | '.join(cells)} | {trips[1] / trips[0]:.2f} |")
    print(f"\nTarget (at most 0.5): {'met' if met else 'MISSED'}")
    return met


def main() -> int:
    # The home is not under `scratch()`, since a socket's path must be short.
    with (
        tempfile.TemporaryDirectory(dir=scratch()) as folder,
        tempfile.TemporaryDirectory() as name,
    ):
        home, database = Path(name), f"sqlite://{folder}/bench.db"
        for path in ["project", ".config/countersign"]:
            (home / path).mkdir(parents=True)
        admin = add_admin(database)
        with countersign(database) as server:
            coding = (HERE.parent / "profiles/coding.yaml").read_text()
            token = add_agent(server, admin, "bench", coding)
            os.environ.update(HOME=name, COUNTERSIGN_TOKEN=token)
            return 0 if compare(home, int(server.url.rsplit(":", 1)[1])) else 1


if __name__ == "__main__":
    sys.exit(main())
