"""Guards agents of the OpenAI Agents SDK."""

import copy
import json
import re
import uuid
import weakref
from collections.abc import Collection
from typing import Any, TypeVar

from agents import (
    Agent,
    FunctionTool,
    Handoff,
    ItemHelpers,
    RunContextWrapper,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
    UserError,
)
from agents.tool import invoke_function_tool
from agents.tool_context import ToolContext
from pydantic_core import to_json

from ._blocks import Content, content_text, with_content_text
from ._guard import Guard
from ._session import current_session, session
from ._verdict import Call, Refused, Unjudged, withheld

__all__ = ["guard_agent"]

AnyAgent = TypeVar("AnyAgent", bound=Agent[Any])

# By the id of a run's `usage`, the one object that all its contexts share.
_run_sessions: dict[int, str] = {}


def guard_agent(
    agent: AnyAgent, guard: Guard | None = None, *, unguarded: Collection[str] = ()
) -> AnyAgent:
    """Guards `agent` in place, with its MCP tools and the agents that it hands off to or calls.

    Raises `UserError` for a tool that is no function tool, unless `unguarded` names it.
    """
    _Guarding(guard or Guard(), frozenset(unguarded)).add(agent)
    return agent


class _Guarding:
    def __init__(self, guard: Guard, unguarded: frozenset[str]) -> None:
        self.guard = guard
        self.unguarded = unguarded

    def add(self, agent: Agent[Any], seen: set[int] | None = None) -> None:
        seen = set() if seen is None else seen
        if id(agent) in seen:
            return
        seen.add(id(agent))
        own: _Guarding = getattr(agent, "_countersign", self)
        if not own.guard._server.is_same_agent(self.guard._server):
            raise UserError(f"`{agent.name}` is already guarded with another server or token.")
        for tool in agent.tools:
            own._admit(tool, seen)
        for target in agent.handoffs:
            if isinstance(target, Handoff):
                own._add_handoff(target, seen)
            else:
                own.add(target, seen)
        if not hasattr(agent, "_countersign"):
            agent.__class__ = self._guarded_class(type(agent))

    def _guarded_class(self, base: type[Agent[Any]]) -> type[Agent[Any]]:
        """A subclass, since `clone` keeps an agent's class and drops its other attributes."""

        async def get_all_tools(
            agent: Agent[Any], run_context: RunContextWrapper[Any]
        ) -> list[Tool]:
            self.add(agent)  # It may have gained handoffs since.
            return [self._guarded(tool) for tool in await base.get_all_tools(agent, run_context)]

        return type(base.__name__, (base,), {"get_all_tools": get_all_tools, "_countersign": self})

    def _add_handoff(self, handoff: Handoff[Any, Any], seen: set[int]) -> None:
        if isinstance(known := handoff._agent_ref and handoff._agent_ref(), Agent):
            self.add(known, seen)
        invoke = handoff.on_invoke_handoff
        if hasattr(invoke, "_countersign"):
            return

        async def hand_off(context: RunContextWrapper[Any], arguments: str) -> Any:
            target = await invoke(context, arguments)  # It may choose any agent.
            self.add(target)
            return target

        hand_off.__dict__.update(getattr(invoke, "__dict__", {}), _countersign=self)
        handoff.on_invoke_handoff = hand_off

    def _admit(self, tool: Tool, seen: set[int] | None = None) -> None:
        if not isinstance(tool, FunctionTool):
            if tool.name not in self.unguarded:
                raise UserError(
                    f"Countersign cannot guard `{tool.name}`, which is no function tool. "
                    "Remove it, or name it in `unguarded` to let it run unjudged."
                )
        elif isinstance(tool._agent_instance, Agent):
            self.add(tool._agent_instance, seen)

    def _guarded(self, tool: Tool) -> Tool:
        self._admit(tool)
        if not isinstance(tool, FunctionTool):
            return tool

        async def invoke(context: ToolContext[Any], arguments: str) -> Any:
            return await self._invoke(tool, context, arguments)

        guarded = copy.copy(tool)
        guarded.on_invoke_tool = invoke
        guarded.timeout_seconds = None  # It is for the tool, and not for the wait before it.
        if tool.output_json_schema is not None:
            passing = ToolOutputGuardrail[Any](_pass_text, "countersign")
            guarded.tool_output_guardrails = [*(tool.tool_output_guardrails or ()), passing]
        return guarded

    async def _invoke(self, tool: FunctionTool, context: ToolContext[Any], arguments: str) -> Any:
        try:
            call = Call(_name_of(tool), _parsed(arguments), _session_of(context))
            permit = await self.guard.acheck(call)
        except Refused as refusal:
            return str(refusal)
        if permit.call.arguments is not call.arguments:
            arguments = context.tool_arguments = json.dumps(permit.arguments)
        with session(call.session):
            output = await invoke_function_tool(
                function_tool=tool, context=context, arguments=arguments
            )
        content = _content_of(tool, context, output)
        text = content_text(content)
        try:
            shown = await self.guard.acheck_result(permit, text)
        except Refused as refusal:
            return withheld(refusal)
        return output if shown == text else with_content_text(content, shown)


def _pass_text(data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
    """Lets a refusal or a redacted result past the tool's output schema."""
    if isinstance(data.output, str):
        return ToolGuardrailFunctionOutput.reject_content(data.output)
    return ToolGuardrailFunctionOutput.allow()


def _name_of(tool: FunctionTool) -> str:
    if tool._mcp_tool_binding is None:
        return tool.qualified_name
    server, name = tool._mcp_tool_binding[:2]
    return f"mcp__{re.sub(r'[^A-Za-z0-9_-]+', '_', server)}__{name}"


def _parsed(arguments: str) -> dict[str, Any]:
    try:
        parsed = json.loads(arguments or "{}")
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Unjudged("its arguments are not a JSON object")
    return parsed


def _session_of(context: ToolContext[Any]) -> str:
    if (named := current_session()) is not None:
        return named
    run = id(context.usage)
    if run not in _run_sessions:
        _run_sessions[run] = str(uuid.uuid4())
        weakref.finalize(context.usage, _run_sessions.pop, run)
    return _run_sessions[run]


def _content_of(tool: FunctionTool, context: ToolContext[Any], output: Any) -> Content:
    """`output` as the model would get it, in blocks that a tool may return."""
    if isinstance(output, str):
        return output
    if tool.output_json_schema is not None:
        return to_json(output, serialize_unknown=True).decode()
    if context.tool_call is None:
        return str(output)
    content: Any = ItemHelpers.tool_call_output_item(context.tool_call, output)["output"]
    if isinstance(content, str):
        return content
    return [{**block, "type": block["type"].removeprefix("input_")} for block in content]
