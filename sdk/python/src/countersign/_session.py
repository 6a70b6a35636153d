"""The session that calls belong to."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_current: ContextVar[str | None] = ContextVar("countersign_session", default=None)


@contextmanager
def session(name: str | None) -> Iterator[None]:
    """Puts the calls made within, and by the tasks started within, in the session `name`."""
    token = _current.set(name)
    try:
        yield
    finally:
        _current.reset(token)


def current_session() -> str | None:
    return _current.get()
