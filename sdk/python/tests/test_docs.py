"""The Python in docs/sdk.md, as it stands there."""

import re

import test_langchain as graphs
import test_openai_agents as openai
from support import ROOT

BLOCKS = re.findall(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL)
LANGCHAIN, INTERRUPT, OPENAI, CLAUDE, PLAIN = BLOCKS


def run(snippet, **names):
    exec(snippet, names)
    return names


def test_langchain(server):
    model = graphs.Scripted(turns=[[openai.DENIED]])
    agent = run(LANGCHAIN, model=model, tools=[graphs.refund])["agent"]
    assert graphs.told(agent.invoke(graphs.GO)) == [openai.TOO_MUCH]


def test_interrupts(server):
    names = run(
        INTERRUPT,
        model=graphs.Scripted(turns=[[("refund", {"amount": 500}), ("refund", {"amount": 600})]]),
        tools=[graphs.refund],
        wait_for_answer=lambda ask: server.answer(ask["id"], "accept"),
    )
    assert sorted(graphs.told(names["state"])) == ["refunded 500", "refunded 600"]
    assert server.statuses() == ["accepted"] * 2


def test_openai(server):
    model = openai.scripted(openai.DENIED).model
    assert openai.run(run(OPENAI, model=model, tools=[openai.refund])["agent"]) == [openai.TOO_MUCH]


def test_claude(server):
    assert run(CLAUDE)["options"].hooks["PreToolUse"][0].on_failure == "block"


def test_plain(server):
    refund = run(PLAIN, refund=graphs.refund)["guarded_refund"]
    assert [refund(13, "s"), refund(5000, "s")] == ["refunded 12", openai.TOO_MUCH]
