"""Opening a file as text, whether or not it is compressed."""

import bz2
import gzip
import io
import json
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import zstandard

from techtrends.errors import InvalidInput
from techtrends.formats.records import LONGEST_ROW

# What reading a cut or corrupted archive raises.
DAMAGE = (EOFError, OSError, UnicodeError, zlib.error, lzma.LZMAError, zstandard.ZstdError)


class _Zstandard(io.RawIOBase):
    """Unlike the library's own reader, this one notices that an archive was cut short."""

    # Small, because a few bytes can stand for 128 KiB.
    _STEP = 2048

    def __init__(self, packed: io.BufferedReader) -> None:
        self._packed = packed
        # Reddit's dumps use the largest window there is.
        self._frames = zstandard.ZstdDecompressor(max_window_size=2**31)
        self._frame = self._frames.decompressobj()
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        while not (size := self._ready.readinto(target)):
            if self._frame.eof:
                data = self._frame.unused_data or self._packed.read(self._STEP)
                if not data:
                    return 0
                self._frame = self._frames.decompressobj()
            elif not (data := self._packed.read(self._STEP)):
                raise EOFError("the archive ends too early")
            self._ready = io.BytesIO(self._frame.decompress(data))
        return size


class _ReportingFile(io.FileIO):
    def __init__(self, path: Path, advance: Callable[[int], None] | None) -> None:
        super().__init__(path)
        self._advance = advance

    def readinto(self, target: Any) -> int:
        size = super().readinto(target) or 0
        if self._advance:
            self._advance(size)
        return size


def _unpacked(file: Any) -> Any:
    magic = file.peek(8)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.open(file)
    if magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        return io.BufferedReader(_Zstandard(file))
    if magic.startswith(b"BZh"):
        return bz2.open(file)
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.open(file)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InvalidInput("this is a zip archive or a workbook; unpack it, or save it as CSV")
    return file


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, advance: Callable[[int], None] | None = None
) -> Iterator[TextIO]:
    """Bytes that the encoding forbids become lone surrogates, so that their row fails alone.

    `advance` is told of each block of bytes read from disk.
    """
    with io.BufferedReader(_ReportingFile(path, advance), 2**16) as file:
        binary = _unpacked(file)
        encoding = encoding or json.detect_encoding(binary.peek(4))
        yield io.TextIOWrapper(binary, encoding, errors="surrogateescape")


def numbered_lines(text: TextIO) -> Iterator[tuple[int, str | None]]:
    """None stands for a line too long to hold."""
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_ROW), ""), 1):
        if len(line) < LONGEST_ROW or line.endswith("\n"):
            yield number, line
            continue
        yield number, None
        while (rest := text.readline(2**20)) and not rest.endswith("\n"):
            pass


def is_decoded(text: str) -> bool:
    if text.isascii():
        return True
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
