import asyncio
from typing import Annotated

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import InjectedToolCallId
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from langgraph.types import Command

from countersign import Guard
from countersign.langchain import CountersignMiddleware, guarded_tool_node
from support import CASES, PAGES, REFUNDED, SECRET

GO = {"messages": [("user", "Go.")]}
THREAD = {"configurable": {"thread_id": "one"}}
IMAGE = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}
ran = []


class Scripted(BaseChatModel):
    """Makes each turn's calls, with the same ids every turn, as some models do."""

    turns: list
    _llm_type = "scripted"

    def bind_tools(self, *_, **__):
        return self

    def _generate(self, messages, *_, **__):
        done = sum(isinstance(message, AIMessage) for message in messages)
        turn = self.turns[done] if done < len(self.turns) else []
        calls = [{"name": it[0], "args": it[1], "id": f"c{n}"} for n, it in enumerate(turn)]
        return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])


def refund(amount: int) -> str:
    """Refunds."""
    ran.append(amount)
    return f"refunded {amount}"


def lookup(page: str, call: Annotated[str, InjectedToolCallId]):
    """Reads a page."""
    if page == "raise":
        raise RuntimeError(PAGES["key"])
    shapes = {
        "blocks": [{"type": "text", "text": PAGES["key"]}, IMAGE],
        "record": {"key": SECRET},
        "artifact": ToolMessage(PAGES["key"], artifact=SECRET, tool_call_id=call),
        "command": Command(update={"messages": [ToolMessage(PAGES["key"], tool_call_id=call)]}),
        "plain": Command(
            update={"messages": [{"role": "tool", "content": PAGES["key"], "tool_call_id": call}]}
        ),
    }
    return (PAGES | shapes)[page]


def coupon() -> str:
    """Redeems."""
    return "redeemed"


def agent(turns, checkpointer=None, **options):
    middleware = [CountersignMiddleware(**options)]
    tools = [refund, lookup, coupon]
    model = Scripted(turns=turns)
    return create_agent(model, tools, middleware=middleware, checkpointer=checkpointer)


def graph(turns, checkpointer=None, **options):
    model = Scripted(turns=turns)
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", guarded_tool_node([refund, lookup, coupon], **options))
    builder.add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", tools_condition).compile(checkpointer)


def told(state):
    return [message.content for message in state["messages"] if isinstance(message, ToolMessage)]


@pytest.fixture(params=[agent, graph])
def build(request, server):
    ran.clear()
    return request.param


@pytest.fixture(params=["sync", "async"])
def run(request):
    if request.param == "sync":
        return lambda built, *given: built.invoke(*given)
    return lambda built, *given: asyncio.run(built.ainvoke(*given))


def test_the_model_is_told_each_verdict(build, run, correcting):
    state = run(build([[case] for case in CASES], guard=correcting), GO)
    assert told(state) == [case[2] for case in CASES]
    assert ran == REFUNDED


def test_results_of_every_shape_are_redacted(build, run):
    pages = ["blocks", "record", "command", "plain", "raise"]
    clean = "the key is [REDACTED]"
    assert told(run(build([[("lookup", {"page": page})] for page in pages]), GO)) == [
        [{"type": "text", "text": clean}, IMAGE],
        '{"key": "[REDACTED]"}',
        *[clean] * 3,
    ]


def test_a_redacted_result_loses_its_artifact(build, run):
    assert SECRET not in repr(run(build([[("lookup", {"page": "artifact"})]]), GO))


def test_a_tools_other_errors_are_still_raised(build, run):
    with pytest.raises(KeyError):
        run(build([[("lookup", {"page": "missing"})]]), GO)


def test_an_interrupt_is_one_approval_that_no_resume_value_answers(build, run, server):
    built = build([[("refund", {"amount": 500})]], InMemorySaver(), interrupt_after=0)
    state = run(built, GO, THREAD)
    for value in (True, {"decision": "allow"}):
        assert state["__interrupt__"][0].value["countersign"]["id"] == server.pending()
        state = run(built, Command(resume=value), THREAD)
    assert ran == []
    server.answer(server.pending(), "accept", arguments={"amount": 50})
    assert told(run(built, Command(resume=False), THREAD)) == ["refunded 50"]
    assert (ran, server.statuses()) == ([50], ["accepted"])


def test_a_decline_during_an_interrupt_is_not_asked_again(build, server):
    built = build([[("refund", {"amount": 500})]], InMemorySaver(), interrupt_after=0)
    built.invoke(GO, THREAD)
    server.answer(server.pending(), "decline")
    assert "A person declined" in told(built.invoke(Command(resume=True), THREAD))[0]
    assert (ran, server.statuses()) == ([], ["declined"])


def test_a_call_beside_an_ask_runs_once(build, server):
    guard = Guard(on_ask=lambda it: server.answer(it.id, "accept"))
    turn = [("refund", {"amount": 20}), ("refund", {"amount": 500})]
    built = build([turn], InMemorySaver(), guard=guard, interrupt_after=0)
    interrupted = "__interrupt__" in built.invoke(GO, THREAD)
    assert interrupted == (build is agent)
    if interrupted:
        server.answer(server.pending(), "accept")
        built.invoke(Command(resume=True), THREAD)
    assert sorted(ran) == [20, 500]


def test_a_repeated_id_does_not_reuse_an_acceptance(build, server):
    built = build([[("refund", {"amount": 500})]] * 2, InMemorySaver(), interrupt_after=0)
    built.invoke(GO, THREAD)
    server.answer(server.pending(), "accept")
    assert "__interrupt__" in built.invoke(Command(resume=True), THREAD)
    assert ran == [500]


def test_without_a_checkpointer_an_ask_waits(build, correcting):
    built = build([[("refund", {"amount": 500})]], guard=correcting, interrupt_after=0)
    assert told(built.invoke(GO)) == ["refunded 50"]


def test_each_thread_or_run_is_a_session(build):
    built = build([[("coupon", {})]] * 2)
    configs = [THREAD, {"configurable": {"thread_id": 2}}, {}, {}]
    for state in built.batch([GO] * 4, configs):
        assert told(state) == ["redeemed", "Denied by Countersign: One coupon a session."]


def test_cancelling_withdraws(build, server):
    server.assert_cancelling_withdraws(build([[("refund", {"amount": 500})]]).ainvoke(GO))
    assert ran == []
