"""The client."""

import asyncio
import os
from collections.abc import Callable, Mapping
from typing import Any

from ._decision import Decision, log
from ._server import Server
from ._verdict import Approval, Call, Permit, Verdict, permit_of, result_event, result_of


def _log_link(approval: Approval) -> None:
    log.warning("Waiting for approval at %s", approval.url)


class Guard:
    """Judges calls and results as one agent. Threads, tasks and sessions may share it.

    `url` and `token` default to COUNTERSIGN_URL and COUNTERSIGN_TOKEN. `on_ask` is told of each
    approval that a call waits for. `patience` is for how many seconds a server that is away or
    busy is tried; a call that waits for a person tries until its approval expires.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        on_ask: Callable[[Approval], object] = _log_link,
        patience: float = 15,
    ) -> None:
        self._server = Server(
            os.environ.get("COUNTERSIGN_URL", "") if url is None else url,
            os.environ.get("COUNTERSIGN_TOKEN", "") if token is None else token,
        )
        self._on_ask = on_ask
        self._patience = patience

    def check(self, call: Call, *, timeout: float | None = None) -> Permit:
        """Waits for leave to run `call`, or raises `Refused`.

        An ask that has no answer after `timeout` seconds is withdrawn.
        """
        return permit_of(call, self.decide(call.event(), timeout=timeout))

    async def acheck(self, call: Call, *, timeout: float | None = None) -> Permit:
        """`check`, for asyncio."""
        return permit_of(call, await self.adecide(call.event(), timeout=timeout))

    def check_result(self, permit: Permit, text: str, *, is_error: bool = False) -> str:
        """What the model may read of a result, with the rules' notes. Raises `Refused`."""
        verdict = self.decide(result_event(permit.call, text, is_error))
        shown, notes = result_of(text, verdict)
        return "\n\n".join([shown, *permit.feedback, *notes])

    async def acheck_result(self, permit: Permit, text: str, *, is_error: bool = False) -> str:
        """`check_result`, for asyncio."""
        verdict = await self.adecide(result_event(permit.call, text, is_error))
        shown, notes = result_of(text, verdict)
        return "\n\n".join([shown, *permit.feedback, *notes])

    def decide(
        self, event: Mapping[str, Any], *, timeout: float | None = None, withdraw: bool = True
    ) -> Verdict:
        """The verdict on any event, or raises `Unjudged`.

        It is an ask only after `timeout`. With `withdraw=False` its approval then stays in the
        queue, and the same event with the same `call_id` goes on waiting for it.
        """
        decision = Decision(self._server, event, self._patience, timeout)
        try:
            verdict = decision.step().result()
            while self._goes_on(decision, verdict):
                verdict = decision.step().result()
        except BaseException:
            decision.abandon().result()
            raise
        if verdict.pending and withdraw:
            decision.abandon().result()
        return verdict

    async def adecide(
        self, event: Mapping[str, Any], *, timeout: float | None = None, withdraw: bool = True
    ) -> Verdict:
        """`decide`, for asyncio."""
        decision = Decision(self._server, event, self._patience, timeout)
        try:
            verdict = await asyncio.wrap_future(decision.step())
            while self._goes_on(decision, verdict):
                verdict = await asyncio.wrap_future(decision.step())
        except (Exception, asyncio.CancelledError):
            await asyncio.wrap_future(decision.abandon())
            raise
        if verdict.pending and withdraw:
            await asyncio.wrap_future(decision.abandon())
        return verdict

    def _goes_on(self, decision: Decision, verdict: Verdict) -> bool:
        if verdict.pending is None or decision.is_overdue:
            return False
        self._on_ask(verdict.pending)
        return True
