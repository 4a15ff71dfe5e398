"""A comment as it is stored. There are tens of millions, so each byte of a row counts."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

import zstandard

from techtrends.model import Comment, CommentState

# A source's id. One that is a number is stored as one, in half the room.
Id = int | str

STATES: tuple[CommentState, ...] = ("live", "hidden", "deleted")
LIVE, HIDDEN, DELETED = range(3)
_LONGEST_NUMBER = 18
_FRAME = zstandard.FORMAT_ZSTD1_MAGICLESS


class Packed(NamedTuple):
    source: str
    source_id: Id
    time: int
    parent: Id | None
    thread: Id | None
    state: int
    seen: int | None
    author: str | None
    text: bytes | None


class _Codec(threading.local):
    """zstandard's contexts may not be shared between threads."""

    def __init__(self) -> None:
        parameters = zstandard.ZstdCompressionParameters.from_level(3, format=_FRAME)
        self.compress = zstandard.ZstdCompressor(compression_params=parameters).compress
        self.decompress = zstandard.ZstdDecompressor(format=_FRAME).decompress


_codec = _Codec()


def pack_id(name: str) -> Id:
    """`str` gives the name back."""
    is_number = name.isdigit() and name.isascii() and name[0] != "0"
    return int(name) if is_number and len(name) <= _LONGEST_NUMBER else name


def pack(comments: Iterable[Comment]) -> list[Packed]:
    """The part of saving that needs no database, and that another process can do."""
    compress = _codec.compress
    return [
        Packed(
            source,
            pack_id(source_id),
            time,
            pack_id(parent) if parent else None,
            pack_id(thread) if thread else None,
            STATES.index(state),
            seen,
            author if state == "live" else None,
            compress(text.encode(errors="replace")) if state == "live" else None,
        )
        for source, source_id, time, parent, text, author, thread, state, seen in comments
    ]


def unpack_text(packed: bytes | None) -> str:
    return _codec.decompress(packed).decode() if packed else ""
