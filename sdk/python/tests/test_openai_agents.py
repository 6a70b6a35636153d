import asyncio
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from agents import (
    Agent,
    Handoff,
    Runner,
    RunState,
    ToolOutputImage,
    ToolOutputText,
    UserError,
    WebSearchTool,
    function_tool,
    handoff,
)
from agents.mcp import MCPServerStdio
from agents.testing import ScriptedModel, assistant_message, function_call
from pydantic import BaseModel

from countersign import Guard, session
from countersign.openai_agents import guard_agent
from support import CASES, PAGES, REFUNDED, SECRET

DENIED = ("refund", {"amount": 5000})
TOO_MUCH = "Denied by Countersign: Too much."
ONE_COUPON = "Denied by Countersign: One coupon a session."
ran = []


@function_tool
async def refund(amount: int) -> str:
    ran.append(amount)
    return f"refunded {amount}"


@function_tool
def lookup(page: str):
    image = ToolOutputImage(image_url="data:image/png;base64,AAAA")
    shapes = {"blocks": [ToolOutputText(text=PAGES["key"]), image], "record": {"key": SECRET}}
    return (PAGES | shapes)[page]


@function_tool
def coupon() -> str:
    return "redeemed"


def scripted(*calls, name="clerk", tools=(refund, lookup, coupon), **options):
    steps = [[function_call(*call[:2], call_id=f"{name}{n}")] for n, call in enumerate(calls)]
    model = ScriptedModel([*steps, [assistant_message("Done.")]])
    return Agent(name, model=model, tools=list(tools), **options)


def told(agent):
    items = agent.model.last_call.input
    return [item["output"] for item in items if item.get("type") == "function_call_output"]


def run(agent):
    asyncio.run(Runner.run(agent, "Go."))
    return told(agent)


@pytest.fixture(autouse=True)
def fresh(server):
    ran.clear()


def test_the_model_is_told_each_verdict(correcting):
    assert run(guard_agent(scripted(*CASES), correcting)) == [case[2] for case in CASES]
    assert ran == REFUNDED


def test_results_of_every_shape_are_redacted():
    calls = [("lookup", {"page": "blocks"}), ("lookup", {"page": "record"}), ("refund", "[1")]
    (text, image), record, malformed = run(guard_agent(scripted(*calls)))
    assert (text["text"], image["type"]) == ("the key is [REDACTED]", "input_image")
    assert record == "{'key': '[REDACTED]'}"
    assert "not a JSON object" in malformed


def test_a_refusal_and_a_redaction_pass_an_output_schema():
    class Receipt(BaseModel):
        key: str

    @function_tool(name_override="refund", output_type=Receipt)
    def typed(amount: int) -> Receipt:
        return Receipt(key=SECRET if amount == 1 else "none")

    calls = [DENIED, ("refund", {"amount": 1}), ("refund", {"amount": 2})]
    agent = guard_agent(scripted(*calls, tools=[typed]))
    assert run(agent) == [TOO_MUCH, '{"key":"[REDACTED]"}', '{"key":"none"}']


def test_a_tools_timeout_leaves_out_the_wait(server):
    @function_tool(name_override="refund", timeout=0.05)
    async def slow(amount: int) -> None:
        ran.append(amount)
        await asyncio.Event().wait()

    guard = Guard(on_ask=lambda it: (time.sleep(0.1), server.answer(it.id, "accept")))
    agent = guard_agent(scripted(("refund", {"amount": 500}), tools=[slow]), guard)
    assert "timed out" in run(agent)[0]
    assert ran == [500]


def test_the_sdks_own_approval_does_not_stand_in_for_a_verdict():
    async def main():
        state = await RunState.from_json(
            agent, (await Runner.run(agent, "Go.")).to_state().to_json()
        )
        state.approve(state.get_interruptions()[0])
        async for _ in Runner.run_streamed(agent, state).stream_events():
            pass

    agent = guard_agent(scripted(DENIED, tools=[replace(refund, needs_approval=True)]))
    asyncio.run(main())
    assert (told(agent), ran) == ([TOO_MUCH], [])


@pytest.mark.parametrize("way", ["agent", "handoff", "chosen", "later"])
def test_handoffs_are_guarded(way):
    target = scripted(DENIED, name="billing")

    async def choose(*_):
        return target

    chosen = Handoff("transfer_to_billing", "", {}, choose, "billing")
    handoffs = {"agent": [target], "handoff": [handoff(target)], "chosen": [chosen], "later": []}
    first = scripted(("transfer_to_billing", {}), handoffs=handoffs[way])
    target.handoffs.append(first)
    guard_agent(first)
    if way == "later":
        first.handoffs.append(target)
    run(first)
    assert (told(target)[-1], ran) == (TOO_MUCH, [])


def test_an_agent_as_a_tool_is_guarded_in_the_same_session():
    inner = scripted(("coupon", {}), name="inner")
    tools = [coupon, inner.as_tool("helper", "Helps.")]
    outer = guard_agent(scripted(("coupon", {}), ("helper", {"input": "Go."}), tools=tools))
    assert (run(outer), told(inner)) == (["redeemed", "Done."], [ONE_COUPON])


def test_a_clone_is_guarded_and_nothing_is_judged_twice():
    agent = guard_agent(guard_agent(scripted(("coupon", {}), DENIED))).clone(name="copy")
    assert run(agent) == ["redeemed", TOO_MUCH]
    with pytest.raises(UserError, match="another server or token"):
        guard_agent(agent, Guard(token="other"))


def test_mcp_tools_are_guarded_under_their_servers_name():
    async def main():
        script = str(Path(__file__).with_name("shop_server.py"))
        params = {"command": sys.executable, "args": [script]}
        async with MCPServerStdio(params, name="shop", client_session_timeout_seconds=120) as shop:
            agent = scripted(("close-shop", {}), ("read-key", {}), mcp_servers=[shop])
            await Runner.run(guard_agent(agent), "Go.")
            return told(agent)

    closing, key = asyncio.run(main())
    assert (closing, key) == (
        "Denied by Countersign: The shop stays open.",
        "the key is [REDACTED]",
    )


def test_what_cannot_be_guarded_fails_loudly():
    searching = scripted(tools=[WebSearchTool()], name="searching")
    with pytest.raises(UserError, match="cannot guard `web_search`"):
        guard_agent(scripted(handoffs=[searching]))
    assert run(guard_agent(searching, unguarded=["web_search"])) == []
    late = guard_agent(scripted())
    late.tools.append(WebSearchTool())
    with pytest.raises(UserError, match="cannot guard `web_search`"):
        run(late)


def test_each_run_is_a_session_unless_one_is_named():
    agents = [guard_agent(scripted(("coupon", {}), ("coupon", {}))) for _ in range(5)]

    async def together():
        await asyncio.gather(*(Runner.run(agent, "Go.") for agent in agents[:3]))

    asyncio.run(together())
    with session("customer"):
        run(agents[3])
        assert run(agents[4]) == [ONE_COUPON] * 2
    assert [told(agent) for agent in agents[:4]] == [["redeemed", ONE_COUPON]] * 4


def test_cancelling_withdraws(server):
    agent = guard_agent(scripted(("refund", {"amount": 500})))
    server.assert_cancelling_withdraws(Runner.run(agent, "Go."))
    assert ran == []
