import asyncio

import pytest
from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query, tool

from claude_model import Model
from countersign import Guard
from countersign.claude_agent_sdk import guard_options
from support import CASES, PAGES, REFUNDED, SECRET, WITHHELD, stand_in

ran = []


@tool("refund", "Refunds.", {"amount": int})
async def refund(arguments):
    ran.append(arguments["amount"])
    return {"content": [{"type": "text", "text": f"refunded {arguments['amount']}"}]}


@tool("lookup", "Reads a page.", {"page": str})
async def lookup(arguments):
    return {"content": [{"type": "text", "text": PAGES[arguments["page"]]}]}


@pytest.fixture
def run(server, tmp_path):
    ran.clear()

    async def run(model, guard=None):
        with stand_in(model.respond) as url:
            options = ClaudeAgentOptions(
                cwd=tmp_path,
                env=model.environment(url, tmp_path),
                setting_sources=[],
                permission_mode="default",
                allowed_tools=["Bash", "Read", "mcp__shop"],
                mcp_servers={"shop": create_sdk_mcp_server("shop", tools=[refund, lookup])},
            )
            async for _ in query(prompt="Go.", options=guard_options(options, guard)):
                pass
        return model.told()

    return run


def test_the_model_is_told_each_verdict(run, correcting):
    model = Model(*[(f"mcp__shop__{name}", arguments) for name, arguments, _ in CASES])
    for result, case in zip(asyncio.run(run(model, correcting)), CASES, strict=True):
        assert case[2].partition("\n")[0] in result
    assert "Send a receipt." in model.requests[-1]
    assert SECRET not in model.requests[-1] and "CLASSIFIED" not in model.requests[-1]
    assert ran == REFUNDED


def test_claude_codes_own_tools_are_understood(run, tmp_path):
    for name, text in {**PAGES, "private.txt": "mine"}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("private.txt")
    model = Model(
        ("Bash", {"command": "echo a && touch denied"}),
        ("Read", {"file_path": str(tmp_path / "link")}),
        ("Bash", {"command": "cat key"}),
        ("Read", {"file_path": str(tmp_path / "key")}),
        ("Bash", {"command": "cat plan"}),
        ("Read", {"file_path": str(tmp_path / "plan")}),
        ("Write", {"file_path": str(tmp_path / "new"), "content": ""}),
        ("Bash", {"command": "cat key; exit 1"}),
    )
    # Write was not among the program's allowed tools. The last call stops the turn.
    expected = ["Not that file.", "That is private.", *["[REDACTED]"] * 2, *[WITHHELD] * 2, "grant"]
    for result, part in zip(asyncio.run(run(model)), expected, strict=True):
        assert part in result
    assert not model.calls
    assert not (tmp_path / "denied").exists() and not (tmp_path / "new").exists()
    assert all(SECRET not in it and "CLASSIFIED" not in it for it in model.requests)


def test_a_callback_that_fails_denies(run, server):
    model = Model(("mcp__shop__refund", {"amount": 500}))
    [result] = asyncio.run(run(model, Guard(on_ask=lambda _: 1 / 0)))
    assert "could not judge" in result
    assert (ran, server.statuses()) == ([], ["cancelled"])


def test_cancelling_withdraws(run, server):
    server.assert_cancelling_withdraws(run(Model(("mcp__shop__refund", {"amount": 500}))))
    assert ran == []
