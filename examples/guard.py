"""Guards a tool with Countersign. Needs COUNTERSIGN_URL and COUNTERSIGN_TOKEN (an agent's)."""

import json
import os
import sys
import urllib.request
import uuid
from typing import Any

URL = os.environ["COUNTERSIGN_URL"].rstrip("/") + "/v1/decide?wait=25"
TOKEN = os.environ["COUNTERSIGN_TOKEN"]
HEADERS = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
SESSION = str(uuid.uuid4())


def guard(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Returns the arguments to run with. Raises on a deny, and on any failure."""
    event = {"session": SESSION, "call_id": str(uuid.uuid4()), "tool": tool, "arguments": arguments}
    while True:  # Sending the same call_id again goes on waiting for the same approval.
        request = urllib.request.Request(URL, json.dumps(event).encode(), HEADERS)
        with urllib.request.urlopen(request, timeout=60) as response:
            verdict = json.load(response)
        if verdict["decision"] == "allow" or verdict.get("enforced") is False:
            return dict(verdict.get("arguments", arguments))  # A rule or reviewer may rewrite them.
        if verdict["decision"] != "ask":
            raise PermissionError(verdict["reason"])
        print("waiting for approval at", verdict["approval"]["url"], file=sys.stderr)


def refund(amount: float) -> str:
    arguments = guard("refund", {"amount": amount})
    return f"refunded {arguments['amount']:g}"


if __name__ == "__main__":
    print(refund(float(sys.argv[1])))
