"""One event's way to its verdict: retries, the wait for a person, and the withdrawal.

Each step runs on a thread of its own. That serves sync and async callers alike, and lets a
withdrawal finish after its event loop has closed.
"""

import json
import logging
import random
import uuid
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from math import inf
from threading import Event, Thread
from time import monotonic, sleep, time
from typing import Any, TypeVar
from urllib.parse import quote

from ._server import Server, Unavailable
from ._verdict import Approval, Unjudged, Verdict, read_verdict

T = TypeVar("T")
log = logging.getLogger("countersign")

_MAX_EVENT_BYTES = 8 << 20
# Seconds. A poll is shorter than a proxy's usual idle timeout.
_POLL = 25
_TIME_FOR_CHECKS = 300
_TIME_TO_WITHDRAW = 5
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2


class Decision:
    def __init__(
        self, server: Server, event: Mapping[str, Any], patience: float, timeout: float | None
    ) -> None:
        self._server = server
        self._body = _encode({**event, "call_id": event.get("call_id") or str(uuid.uuid4())})
        self._patience = patience
        self._deadline = monotonic() + (inf if timeout is None else timeout)
        self._asked: Verdict | None = None
        self._abandoned = Event()
        self._step: Future[Verdict] | None = None

    @property
    def is_overdue(self) -> bool:
        return monotonic() >= self._deadline

    @property
    def _approval(self) -> Approval | None:
        asked = self._asked
        return asked.approval if asked else None

    def step(self) -> Future[Verdict]:
        """Goes on until the verdict is final or names a new approval, or the time is up."""
        self._step = _in_thread(self._advance, daemon=True)
        return self._step

    def abandon(self) -> Future[None]:
        """Stops waiting, and withdraws the approval if there is one."""
        self._abandoned.set()
        return _in_thread(self._withdraw, daemon=False)

    def _advance(self) -> Verdict:
        known = self._approval
        while True:
            started = monotonic()
            verdict = self._send()
            self._asked = verdict if verdict.pending else None
            if known is None or verdict.pending is None or verdict.pending.id != known.id:
                return verdict
            # A server that is shutting down holds no request open.
            if self.is_overdue or self._abandoned.wait(started + _FIRST_PAUSE - monotonic()):
                return verdict

    def _send(self) -> Verdict:
        pause = _FIRST_PAUSE
        give_up: float | None = None
        while True:
            # The first request does not wait, so that a cancellation knows what to withdraw.
            hold = max(0, min(_POLL, self._deadline - monotonic())) if self._approval else 0
            try:
                path = f"/v1/decide?wait={hold:.3f}"
                return read_verdict(self._server.post(path, self._body, hold + _TIME_FOR_CHECKS))
            except Unavailable as failure:
                give_up = give_up or monotonic() + max(self._patience, self._time_to_answer())
                delay = max(failure.retry_after, pause * random.uniform(0.5, 1))
                if self._asked and monotonic() + delay > self._deadline:
                    self._abandoned.wait(self._deadline - monotonic())
                    return self._asked
                if monotonic() + delay > give_up or self._abandoned.wait(delay):
                    raise Unjudged(str(failure)) from None
                pause = min(pause * 2, _LONGEST_PAUSE)

    def _time_to_answer(self) -> float:
        return self._approval.expires_at.timestamp() - time() if self._approval else 0

    def _withdraw(self) -> None:
        if self._approval is None and self._step:
            wait([self._step], _TIME_TO_WITHDRAW)  # The request under way may make an approval.
        if (approval := self._approval) is None:
            return
        path = f"/v1/approvals/{quote(approval.id, safe='')}/withdraw"
        give_up = monotonic() + min(self._patience, _TIME_TO_WITHDRAW)
        while True:
            try:
                self._server.post(path, b"", _TIME_TO_WITHDRAW)
                return
            except (Unavailable, Unjudged) as failure:
                is_passing = isinstance(failure, Unavailable)
                delay = max(getattr(failure, "retry_after", 0), _FIRST_PAUSE)
                if not is_passing or monotonic() + delay > give_up:
                    log.warning("Could not withdraw %s: %s", approval.url, failure.args[0])
                    return
                sleep(delay)


def _encode(event: Mapping[str, Any]) -> bytes:
    try:
        body = json.dumps(event, allow_nan=False, ensure_ascii=False, default=_as_dict).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise Unjudged(f"it is not JSON ({error})") from None
    if len(body) > _MAX_EVENT_BYTES:
        raise Unjudged("it is over the limit of 8 MiB for one event")
    return body


def _as_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it has a value of type {type(value).__name__}")


def _in_thread(work: Callable[[], T], *, daemon: bool) -> Future[T]:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="countersign", daemon=daemon).start()
    return future
