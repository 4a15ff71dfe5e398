"""A comment as it is stored. There are tens of millions, so each byte of a row counts."""

import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import zstandard

from techtrends.model import Comment, CommentState

# A source's id. One that is a number is stored as one, in half the room.
Id = int | str

DICTIONARY = Path(__file__).with_name("phrases.zdict")
# A comment that the operator removed counts as hidden, since a removal can be lifted.
LIVE, HIDDEN, DELETED, REMOVED = range(4)
STATES: tuple[CommentState, ...] = ("live", "hidden", "deleted", "hidden")
# The `seen` of a comment whose removal was lifted, which anything may bring back.
AWAITED = 0
_LONGEST_NUMBER = 18
# Without the four bytes that would begin every text.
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

    @cached_property
    def compress(self) -> Callable[[bytes], bytes]:
        phrases = zstandard.ZstdCompressionDict(DICTIONARY.read_bytes())
        parameters = zstandard.ZstdCompressionParameters.from_level(
            3, source_size=400, dict_size=len(phrases), format=_FRAME, write_dict_id=False
        )
        phrases.precompute_compress(compression_params=parameters)
        return zstandard.ZstdCompressor(dict_data=phrases, compression_params=parameters).compress

    @cached_property
    def decompress(self) -> Callable[[bytes], bytes]:
        phrases = zstandard.ZstdCompressionDict(DICTIONARY.read_bytes())
        return zstandard.ZstdDecompressor(phrases, format=_FRAME).decompress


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
