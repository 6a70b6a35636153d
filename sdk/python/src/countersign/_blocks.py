"""A result as a model gets it: text, or a list of blocks of text, images and files."""

import json
from collections.abc import Sequence
from typing import Any

_MEDIA = ("image", "image_url", "audio", "video", "file")

Content = str | Sequence[Any]


def _is_media(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") in _MEDIA and "text" not in block


def _block_text(block: object) -> str:
    if isinstance(block, dict) and block.get("type") == "text":
        block = block.get("text", block)
    return block if isinstance(block, str) else json.dumps(block, ensure_ascii=False, default=str)


def content_text(content: Content) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(_block_text(block) for block in content if not _is_media(block))


def with_content_text(content: Content, text: str) -> str | list[Any]:
    """`content` with `text` for all its text. Its images and files stay."""
    media = [] if isinstance(content, str) else [block for block in content if _is_media(block)]
    return [{"type": "text", "text": text}, *media] if media else text
