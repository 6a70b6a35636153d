"""Guards the Claude Agent SDK. It sends the events that `countersign hook claude-code` does."""

import dataclasses
import os
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher

from ._guard import Guard
from ._session import current_session
from ._text import text_of, with_only, with_text
from ._verdict import Call, Refused, Unjudged, result_event, result_of, withheld

__all__ = ["guard_options"]

_Json = dict[str, Any]

# Seconds. The wait ends before Claude Code gives up on the hook.
_HOOK_TIMEOUT = 86_400
_LONGEST_WAIT = _HOOK_TIMEOUT - 300
# These put a question or a plan to the user through the prompt, which an allow would skip.
_PROMPTING_TOOLS = ("AskUserQuestion", "ExitPlanMode")
_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_WHOLE_FILE_KEYS = ("originalFile", "original_file", "updated_file")


def guard_options(
    options: ClaudeAgentOptions | None = None, guard: Guard | None = None
) -> ClaudeAgentOptions:
    """A copy of `options`, with hooks that judge each tool call and its result."""
    options = options or ClaudeAgentOptions()
    home = options.env.get("HOME") or os.path.expanduser("~")
    judge = _Hooks(guard or Guard(), os.path.abspath(options.cwd or "."), home)
    callbacks: dict[str, Any] = {
        "PreToolUse": judge.before,
        "PreSkillShellCommand": judge.before,
        "PostToolUse": judge.after,
        "PostToolUseFailure": judge.after_failure,
        "PostToolBatch": judge.after_batch,
    }
    hooks: dict[Any, list[HookMatcher]] = dict(options.hooks or {})
    for event, callback in callbacks.items():
        ours = HookMatcher(hooks=[callback], timeout=_HOOK_TIMEOUT, on_failure="block")
        hooks[event] = [*hooks.get(event, ()), ours]
    return dataclasses.replace(options, hooks=hooks)


class _Hooks:
    def __init__(self, guard: Guard, project: str, home: str) -> None:
        self._guard = guard
        self._project = project
        self._home = home
        self._stops: dict[tuple[str, str], str] = {}

    async def before(self, payload: _Json, *_: object) -> _Json:
        try:
            call = self._call(payload)
            permit = await self._guard.acheck(call, timeout=_LONGEST_WAIT)
        except Exception as error:
            reason = str(_refusal(error))
            return _answer(payload, permissionDecision="deny", permissionDecisionReason=reason)
        # Only a person's yes lifts the program's own permissions.
        allows = permit.accepted and call.tool not in _PROMPTING_TOOLS
        is_rewritten = permit.call.arguments is not call.arguments
        return _answer(
            payload,
            permit.feedback if payload["hook_event_name"] == "PreToolUse" else (),
            permissionDecision="allow" if allows else None,
            updatedInput=permit.arguments if is_rewritten else None,
        )

    async def after(self, payload: _Json, *_: object) -> _Json:
        response = _response(payload)
        try:
            text = text_of(response)
            shown, notes = await self._judge_result(payload, text, is_error=False)
            output = None if shown == text else _tidy(with_text(response, shown))
            return _answer(payload, notes, updatedToolOutput=output)
        except Exception as error:
            reason = withheld(_refusal(error))
            if response is None:
                return {"continue_": False, "stopReason": reason}
            return _answer(payload, updatedToolOutput=_replacement(payload, reason))

    async def after_failure(self, payload: _Json, *_: object) -> _Json:
        """A failed tool's output cannot be replaced, so the turn stops before the model gets it."""
        key = payload["session_id"], payload["tool_use_id"]
        self._stops[key] = "Countersign could not judge the output of a failed tool."
        try:
            text = text_of(payload["error"])
            shown, notes = await self._judge_result(payload, text, is_error=True)
            if shown != text:
                raise Refused("A failed tool's output must be rewritten, and that cannot be done.")
        except Exception as error:
            self._stops[key] = str(_refusal(error))
            return {}
        del self._stops[key]
        return _answer(payload, notes)

    async def after_batch(self, payload: _Json, *_: object) -> _Json:
        keys = [(payload["session_id"], done["tool_use_id"]) for done in payload["tool_calls"]]
        reasons = [self._stops.pop(key) for key in keys if key in self._stops]
        return {"continue_": False, "stopReason": reasons[0]} if reasons else {}

    async def _judge_result(
        self, payload: _Json, text: str, *, is_error: bool
    ) -> tuple[str, tuple[str, ...]]:
        event = result_event(self._call(payload), text, is_error)
        return result_of(text, await self._guard.adecide(event, timeout=_LONGEST_WAIT))

    def _call(self, payload: _Json) -> Call:
        cwd, arguments = payload["cwd"], payload["tool_input"]
        context = {
            "hook": payload["hook_event_name"],
            "permission_mode": payload.get("permission_mode"),
            "subagent": payload.get("agent_type") or payload.get("agent_id"),
        }
        named = [arguments.get(key) for key in ("file_path", "notebook_path", "path")]
        paths = [cwd, self._project, self._home, *(it for it in named if isinstance(it, str))]
        fields = {
            "client": "claude-code",
            "cwd": cwd,
            "project": self._project,
            "home": self._home,
            "links": _links([os.path.join(cwd, path) for path in paths]),
            "context": {key: value for key, value in context.items() if value},
        }
        session = current_session() or payload["session_id"]
        return Call(payload["tool_name"], arguments, session, fields)


def _links(paths: list[str]) -> dict[str, str]:
    real = {os.path.normpath(path): os.path.realpath(path) for path in paths}
    return {path: target for path, target in real.items() if path != target}


def _refusal(error: Exception) -> Refused:
    return error if isinstance(error, Refused) else Unjudged(f"{type(error).__name__} in its hook")


def _answer(payload: _Json, notes: tuple[str, ...] = (), **fields: object) -> _Json:
    fields["additionalContext"] = "\n".join(notes) or None
    given = {key: value for key, value in fields.items() if value is not None}
    return {"hookSpecificOutput": {"hookEventName": payload["hook_event_name"], **given}}


def _response(payload: _Json) -> Any:
    """The result of an edit holds the whole file, which the model does not get."""
    response = payload.get("tool_response")
    if payload["tool_name"] not in _EDITING_TOOLS or not isinstance(response, dict):
        return response
    return response | {key: "" for key in _WHOLE_FILE_KEYS if isinstance(response.get(key), str)}


def _tidy(output: Any) -> Any:
    """Drops the names that a replacement has emptied."""
    if isinstance(output, dict) and isinstance(output.get("filenames"), list):
        output["filenames"] = [name for name in output["filenames"] if name]
    return output


def _replacement(payload: _Json, reason: str) -> Any:
    """A result in the tool's own shape that holds `reason` and nothing else, not even an image."""
    if payload["tool_name"].startswith("mcp__"):
        return [{"type": "text", "text": reason}]
    if payload["tool_name"] == "Read":
        count = reason.count("\n") + 1
        file = {"filePath": payload["tool_input"].get("file_path"), "content": reason}
        lines = {"numLines": count, "startLine": 1, "totalLines": count}
        return {"type": "text", "file": file | lines}
    output = _tidy(with_only(_response(payload), reason))
    is_image = isinstance(output, dict) and "isImage" in output
    return output | {"isImage": False} if is_image else output
