"""Guards LangChain's agents and LangGraph's `ToolNode`."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any

from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_messages
from langchain_core.tools import BaseTool
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt import ToolNode
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command, interrupt

from ._blocks import content_text, with_content_text
from ._guard import Guard
from ._session import current_session, session
from ._verdict import Call, Permit, Refused, Verdict, permit_of, withheld

__all__ = ["CountersignMiddleware", "guarded_tool_node"]

_Output = ToolMessage | Command[Any]


class CountersignMiddleware(AgentMiddleware[Any, Any]):
    """Judges each tool call and its result. Put it last, so that nothing changes a judged call.

    With `interrupt_after` and a checkpointer, an ask that has waited so many seconds becomes an
    interrupt. Resuming looks at the same approval again; the resume value is ignored.
    """

    _messages_key = "messages"

    def __init__(self, guard: Guard | None = None, *, interrupt_after: float | None = None) -> None:
        super().__init__()
        self._guard = guard or Guard()
        self._interrupt_after = interrupt_after

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Output]
    ) -> _Output:
        call, event, timeout = self._read(request)
        try:
            permit = _permit(call, self._guard.decide(event, timeout=timeout, withdraw=False))
        except Refused as refusal:
            return _error(request, str(refusal))
        try:
            with session(call.session):
                output = handler(_permitted(request, permit))
        except GraphBubbleUp:
            raise
        except Exception as error:
            # Whoever catches it may show it to the model.
            message = _error(request, str(error))
            if self._screen(Permit(permit.call), message):
                return message
            raise
        for message in _results(output, request.tool_call["id"]):
            self._screen(permit, message)
        return output

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Output]]
    ) -> _Output:
        call, event, timeout = self._read(request)
        try:
            verdict = await self._guard.adecide(event, timeout=timeout, withdraw=False)
            permit = _permit(call, verdict)
        except Refused as refusal:
            return _error(request, str(refusal))
        try:
            with session(call.session):
                output = await handler(_permitted(request, permit))
        except GraphBubbleUp:
            raise
        except Exception as error:
            message = _error(request, str(error))
            if await self._ascreen(Permit(permit.call), message):
                return message
            raise
        for message in _results(output, request.tool_call["id"]):
            await self._ascreen(permit, message)
        return output

    def _screen(self, permit: Permit, message: ToolMessage) -> bool:
        """Leaves in `message` what the model may read, and says whether that changed it."""
        text, is_error = content_text(message.content), message.status == "error"
        try:
            return _show(message, self._guard.check_result(permit, text, is_error=is_error))
        except Refused as refusal:
            return _show(message, refusal)

    async def _ascreen(self, permit: Permit, message: ToolMessage) -> bool:
        text, is_error = content_text(message.content), message.status == "error"
        try:
            return _show(message, await self._guard.acheck_result(permit, text, is_error=is_error))
        except Refused as refusal:
            return _show(message, refusal)

    def _read(self, request: ToolCallRequest) -> tuple[Call, dict[str, Any], float | None]:
        """The call, its event, and how long it may wait before it interrupts."""
        config = request.runtime.config.get("configurable", {})
        messages = self._messages(request.state)
        first = next((it.id for it in messages if isinstance(it, HumanMessage)), None)
        names = (current_session(), config.get("thread_id"), first)
        name = next((str(name) for name in names if name is not None), None)
        call = Call(request.tool_call["name"], request.tool_call["args"], name)
        can_resume = config.get("__pregel_checkpointer") and self._runs_alone(messages)
        if self._interrupt_after is None or not can_resume:
            return call, call.event(), None
        # Models repeat their ids. The namespace names this task, also when it is resumed.
        identity = ascii((config["checkpoint_ns"], request.tool_call["id"], call.event()))
        call_id = hashlib.sha256(identity.encode()).hexdigest()
        return call, {**call.event(), "call_id": call_id}, self._interrupt_after

    def _messages(self, state: object) -> Sequence[object]:
        if isinstance(state, Mapping):
            state = state.get(self._messages_key)
        messages = getattr(state, self._messages_key, state)
        return messages if isinstance(messages, list) else []

    def _runs_alone(self, messages: Sequence[object]) -> bool:
        """An agent gives each call a task of its own."""
        return True


class _NodeWrapper(CountersignMiddleware):
    def _runs_alone(self, messages: Sequence[object]) -> bool:
        """Resuming runs the whole node again, and would repeat the calls beside this one."""
        last = next((it for it in reversed(messages) if isinstance(it, AIMessage)), None)
        return last is not None and len(last.tool_calls) == 1


def guarded_tool_node(
    tools: Sequence[BaseTool | Callable[..., Any]],
    guard: Guard | None = None,
    *,
    interrupt_after: float | None = None,
    **options: Any,
) -> ToolNode:
    """A `ToolNode` that judges as `CountersignMiddleware` does. `options` are the node's own."""
    wrapper = _NodeWrapper(guard, interrupt_after=interrupt_after)
    wrapper._messages_key = options.get("messages_key", "messages")
    return ToolNode(
        tools,
        wrap_tool_call=wrapper.wrap_tool_call,
        awrap_tool_call=wrapper.awrap_tool_call,
        **options,
    )


def _permit(call: Call, verdict: Verdict) -> Permit:
    # `interrupt` returns once for each earlier resume, and then raises.
    while approval := verdict.pending:
        link = {"id": approval.id, "url": approval.url}
        ask = {"tool": call.tool, "reason": verdict.reason, **link}
        interrupt({"countersign": {**ask, "expires_at": approval.expires_at.isoformat()}})
    return permit_of(call, verdict)


def _permitted(request: ToolCallRequest, permit: Permit) -> ToolCallRequest:
    return request.override(tool_call={**request.tool_call, "args": permit.arguments})


def _error(request: ToolCallRequest, text: str) -> ToolMessage:
    call = request.tool_call
    return ToolMessage(text, name=call["name"], tool_call_id=call["id"], status="error")


def _show(message: ToolMessage, shown: str | Refused) -> bool:
    if isinstance(shown, Refused):
        message.content, message.artifact, message.status = withheld(shown), None, "error"
    elif shown != content_text(message.content):
        # An artifact is not judged, and may hold what the text has lost.
        message.content, message.artifact = with_content_text(message.content, shown), None
    else:
        return False
    return True


def _results(output: object, call_id: str | None) -> Iterator[ToolMessage]:
    """The messages in `output` that answer the call, wherever a `Command` has put them."""
    if isinstance(output, ToolMessage):
        yield output
    elif isinstance(output, list):
        for item in output:
            yield from _results(item, call_id)
    elif isinstance(output, Command):
        yield from _in_update(getattr(output.update, "__dict__", output.update), call_id)


def _in_update(update: object, call_id: str | None) -> Iterator[ToolMessage]:
    if isinstance(update, ToolMessage) and update.tool_call_id == call_id:
        yield update
    elif isinstance(update, dict | list):
        for place, item in list(update.items() if isinstance(update, dict) else enumerate(update)):
            if isinstance(item, dict) and "content" in item and item.get("tool_call_id") == call_id:
                item = update[place] = convert_to_messages([item])[0]
            yield from _in_update(item, call_id)
    elif isinstance(update, tuple):
        yield from _in_update(list(update), call_id)
