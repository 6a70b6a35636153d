"""The text of a structured result, and the way back. It follows crates/hosts/src/text.rs."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

# Keys whose strings give the structure or hold binary data.
_NOT_TEXT = {"type", "mode", "role", "mimeType", "mime_type", "filePath", "base64"}
_BINARY_KINDS = ("image", "audio", "base64")
# Keys that hold a result's main text, the likeliest first.
_MAIN = ("stdout", "text", "result", "content", "output", "stderr")


@dataclass
class _Piece:
    """One string of a result."""

    holder: Any
    place: str | int
    key: str
    text: str

    def put(self, text: str) -> None:
        self.holder[self.place] = text

    @property
    def may_be_keyword(self) -> bool:
        """Whether it may be a fixed word of the result's schema, such as `completed`."""
        is_plain = re.fullmatch(r"[A-Za-z0-9_/-]{1,32}", self.text) is not None
        return is_plain and isinstance(self.place, str) and self.key not in _MAIN


def text_of(shape: object) -> str:
    """The text in `shape`, each piece on lines of its own."""
    return "\n".join(piece.text for piece in _pieces([shape]) if piece.text)


def with_text(shape: object, text: str) -> Any:
    """`shape` with `text` in place of all its own.

    Claude Code shows the original if the replacement breaks the tool's schema, so the pieces that
    `text` still has stay where they are.
    """
    root = [deepcopy(shape)]
    changed = [piece for piece in _pieces(root) if piece.text]
    if not changed:
        return with_only(shape, text)
    while len(changed) > 1 and text.startswith(changed[0].text + "\n"):
        text = text[len(changed.pop(0).text) + 1 :]
    while len(changed) > 1 and text.endswith("\n" + changed[-1].text):
        text = text[: -len(changed.pop().text) - 1]
    lines = text.split("\n")
    counts = [piece.text.count("\n") + 1 for piece in changed]
    if sum(counts) == len(lines):
        rest = iter(lines)
        for piece, count in zip(changed, counts, strict=True):
            piece.put("\n".join(next(rest) for _ in range(count)))
    else:
        _fill_main([it for it in changed if not (it.may_be_keyword and it.text in lines)], text)
    return root[0]


def with_only(shape: object, text: str) -> Any:
    """`shape` with `text`, and of its own text only the words that its schema may demand."""
    root = [deepcopy(shape)]
    _fill_main([piece for piece in _pieces(root) if not piece.may_be_keyword], text)
    return root[0]


def _fill_main(pieces: list[_Piece], text: str) -> None:
    for piece in pieces:
        piece.put("")
    if pieces:
        min(pieces, key=lambda piece: _rank(piece.key)).put(text)


def _rank(key: str) -> int:
    return _MAIN.index(key) if key in _MAIN else len(_MAIN)


def _pieces(holder: object, key: str = "") -> Iterator[_Piece]:
    places: list[tuple[str | int, str, object]] = []
    if isinstance(holder, list):
        places = [(index, key, item) for index, item in enumerate(holder)]
    elif isinstance(holder, dict):
        skipped = _NOT_TEXT | {"data"} if holder.get("type") in _BINARY_KINDS else _NOT_TEXT
        names = sorted(holder.keys() - skipped, key=lambda name: (_rank(name), str(name)))
        places = [(name, name, holder[name]) for name in names]
    for place, name, value in places:
        if isinstance(value, str):
            yield _Piece(holder, place, name, value)
        else:
            yield from _pieces(value, name)
