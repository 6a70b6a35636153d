"""Calls, the server's verdicts on them, and what those come to."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from ._session import current_session

_OPENINGS = {
    "declined": "A person declined this in Countersign",
    "cancelled": "The approval for this was cancelled in Countersign",
    "expired": "This needed approval in Countersign",
}


@dataclass(frozen=True)
class Approval:
    """Where a person can answer, and until when."""

    id: str
    url: str
    expires_at: datetime


@dataclass(frozen=True)
class Verdict:
    """The server's answer. `arguments` and `content` are None unless they were rewritten."""

    decision: Literal["allow", "ask", "deny"]
    cause: str
    reason: str
    enforced: bool = True
    feedback: tuple[str, ...] = ()
    arguments: Any = None
    content: Any = None
    answer: Any = None
    approval: Approval | None = None

    @property
    def pending(self) -> Approval | None:
        """The approval that the call still waits for."""
        return self.approval if self.enforced and self.decision == "ask" else None


class Refused(Exception):
    """The call must not run, or its result must not be shown. The message is for the model."""


class Denied(Refused):
    """The server refused it, or nobody answered in time."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict)
        self.verdict = verdict

    def __str__(self) -> str:
        verdict = self.verdict
        opening = _OPENINGS.get(verdict.cause, "Denied by Countersign")
        if verdict.decision == "ask":
            opening = "This needed approval in Countersign, and nobody answered in time"
        return "\n".join([f"{opening}: {verdict.reason}", *verdict.feedback])


class Unjudged(Refused):
    """No verdict could be had."""

    def __str__(self) -> str:
        return f"Countersign could not judge this, so it is refused: {super().__str__()}"


@dataclass(frozen=True)
class Call:
    """A call of a tool. `fields` holds further keys of the event, such as `cwd` or `context`."""

    tool: str
    arguments: Mapping[str, Any]
    session: str | None = field(default_factory=current_session)
    fields: Mapping[str, Any] = field(default_factory=dict)

    def event(self) -> dict[str, Any]:
        """The event that stands for this call."""
        own = {"tool": self.tool, "arguments": self.arguments, "session": self.session}
        return {**self.fields, **own}


@dataclass(frozen=True)
class Permit:
    """Leave to run a call, with `arguments` in place of those that were asked for."""

    call: Call
    feedback: tuple[str, ...] = ()
    answer: Any = None
    """What the reviewer filled in."""
    accepted: bool = False
    """Whether a person accepted this very call."""

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments to run with, after rewrites and corrections."""
        return dict(self.call.arguments)


def read_verdict(body: bytes) -> Verdict:
    try:
        sent = json.loads(body)
        if sent["decision"] not in ("allow", "ask", "deny"):
            raise ValueError
        approval = None
        if link := sent.get("approval"):
            expires_at = datetime.fromisoformat(link["expires_at"])
            approval = Approval(str(link["id"]), str(link["url"]), expires_at)
        return Verdict(
            decision=sent["decision"],
            cause=str(sent["cause"]),
            reason=str(sent["reason"]),
            enforced=sent.get("enforced") is not False,
            feedback=tuple(map(str, sent.get("feedback", ()))),
            arguments=sent.get("arguments"),
            content=sent.get("content"),
            answer=sent.get("answer"),
            approval=approval,
        )
    except (ValueError, KeyError, TypeError):
        raise Unjudged("the server's answer is not a verdict") from None


def permit_of(call: Call, verdict: Verdict) -> Permit:
    if not verdict.enforced:
        return Permit(call)
    if verdict.decision != "allow":
        raise Denied(verdict)
    arguments = call.arguments if verdict.arguments is None else verdict.arguments
    if not isinstance(arguments, Mapping):
        raise Unjudged("its arguments are not an object")
    allowed = Call(call.tool, arguments, call.session, call.fields)
    return Permit(allowed, verdict.feedback, verdict.answer, verdict.cause == "accepted")


def result_event(call: Call, text: str, is_error: bool) -> dict[str, Any]:
    event = call.event()
    context = {**event.get("context", {}), "is_error": is_error}
    # The server takes no lone surrogate, which a file's name may have.
    content = text.encode(errors="replace").decode()
    return {**event, "action": "tool_result", "content": content, "context": context}


def result_of(text: str, verdict: Verdict) -> tuple[str, tuple[str, ...]]:
    """The text that the model may read, and the notes for it."""
    if not verdict.enforced:
        return text, ()
    if verdict.decision != "allow":
        raise Denied(verdict)
    content = text if verdict.content is None else verdict.content
    return content if isinstance(content, str) else json.dumps(content), verdict.feedback


def withheld(refusal: Refused) -> str:
    """A model that took a refused result for a refused call would run the tool again."""
    return f"The tool ran, but its result is withheld. {refusal}"
