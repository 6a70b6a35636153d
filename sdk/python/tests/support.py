"""The real server on a scratch database, and stand-ins for other servers."""

import asyncio
import json
import os
import subprocess
import time
import uuid
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import pytest

ROOT = Path(__file__).parents[3]
PROGRAM = Path(os.environ.get("COUNTERSIGN_BIN", ROOT / "target/debug")) / "countersign-server"
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
PAGES = {"key": f"the key is {SECRET}", "plan": "CLASSIFIED plan"}
WITHHELD = "The tool ran, but its result is withheld. Denied by Countersign: Not for models."
# Calls, and what the model is told of each when the reviewer corrects amounts to 50.
CASES = [
    ("refund", {"amount": 20}, "refunded 20"),
    ("refund", {"amount": 5000}, "Denied by Countersign: Too much."),
    ("refund", {"amount": 13}, "refunded 12"),
    ("refund", {"amount": 500}, "refunded 50"),
    ("refund", {"amount": 7}, "refunded 7\n\nSend a receipt."),
    ("lookup", {"page": "key"}, "the key is [REDACTED]"),
    ("lookup", {"page": "plan"}, WITHHELD),
]
REFUNDED = [20, 12, 50, 7]


def until(condition: Callable[[], Any]) -> Any:
    end = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.02)
    return value


def post(url: str, token: str, body: bytes | None, method: str = "POST") -> bytes:
    request = Request(url, body, {"Authorization": f"Bearer {token}"}, method=method)
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read()


class Countersign:
    def __init__(self, folder: Path) -> None:
        self.database = ["--database", f"sqlite://{folder}/test.db"]
        add = ["user", "add", "admin", "--role", "admin", "--no-password", "--print-token"]
        self.admin = subprocess.check_output([PROGRAM, *add, *self.database], text=True).split()[-1]
        self.url = "http://127.0.0.1:0"
        self.start()
        profile = (ROOT / "sdk/test-profile.yaml").read_bytes()
        post(f"{self.url}/v1/profiles/shop", self.admin, profile, "PUT")

    def start(self) -> None:
        command = [PROGRAM, "serve", "--listen", self.url.removeprefix("http://"), *self.database]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.url = self.process.stdout.readline().split()[-1].decode()

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()

    def request(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        return json.loads(post(self.url + path, self.admin, data, method) or "null")

    def add_agent(self) -> str:
        self.agent = uuid.uuid4().hex
        return self.request("POST", "/v1/agents", {"name": self.agent, "profile": "shop"})["token"]

    def approvals(self) -> list[Any]:
        return self.request("GET", f"/v1/approvals?agent={self.agent}")["items"]

    def statuses(self) -> list[str]:
        return [approval["status"] for approval in self.approvals()]

    def pending(self) -> str:
        return until(lambda: [it for it in self.approvals() if it["status"] == "pending"])[0]["id"]

    def answer(self, approval: str, action: str, **fields: object) -> None:
        self.request("POST", f"/v1/approvals/{approval}/answer", {"action": action, **fields})

    def assert_cancelling_withdraws(self, run: Coroutine[Any, Any, Any]) -> None:
        async def cancel() -> None:
            task = asyncio.create_task(run)
            await asyncio.to_thread(self.pending)  # The loop is free while the call waits.
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task

        asyncio.run(cancel())
        until(lambda: self.statuses() == ["cancelled"])


@contextmanager
def stand_in(respond: Callable[[str, bytes], tuple[int, dict[str, str], bytes]]) -> Iterator[str]:
    """Serves `respond`, which gets a path and a body, and gives its URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(self.path, sent)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
