import os
from collections.abc import Iterator

import pytest

from countersign import Guard
from support import Countersign

os.environ.update(LANGSMITH_TRACING="false", OPENAI_AGENTS_DISABLE_TRACING="1")
os.environ.update(LANGCHAIN_TRACING_V2="false", OTEL_SDK_DISABLED="true")


@pytest.fixture(scope="session")
def running(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Countersign]:
    server = Countersign(tmp_path_factory.mktemp("server"))
    yield server
    server.stop()


@pytest.fixture
def server(running: Countersign, monkeypatch: pytest.MonkeyPatch) -> Iterator[Countersign]:
    """The server, with a new agent that the environment names."""
    monkeypatch.setenv("COUNTERSIGN_URL", running.url)
    monkeypatch.setenv("COUNTERSIGN_TOKEN", running.add_agent())
    yield running
    running.request("POST", "/v1/approvals/cancel", {})


@pytest.fixture
def correcting(server: Countersign) -> Guard:
    """A guard whose reviewer corrects each amount to 50."""
    return Guard(on_ask=lambda it: server.answer(it.id, "accept", arguments={"amount": 50}))
