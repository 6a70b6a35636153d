"""Weigh the console's WASM as a browser is sent it."""

import re
import sys
import tempfile
import urllib.request

import harness

LIMIT_MB = 1.2


def main() -> None:
    with (
        tempfile.TemporaryDirectory(dir=harness.scratch()) as folder,
        harness.countersign(f"sqlite://{folder}/wasm.db") as server,
    ):
        found = re.search(r"/pkg/\w+", server.send("GET", "/sign-in", "").decode())
        if not found:
            sys.exit("the page names no assets")
        url = f"{server.url}{found[0]}/countersign_bg.wasm"
        request = urllib.request.Request(url, headers={"Accept-Encoding": "br"})
        with harness.DIRECT.open(request) as reply:
            size = len(reply.read()) / 1e6
    print("| Measure | Figure | Target | |\n|---|---|---|---|")
    sys.exit(not harness.judge("WASM as served, MB", size, f"at most {LIMIT_MB}", size <= LIMIT_MB))


if __name__ == "__main__":
    main()
