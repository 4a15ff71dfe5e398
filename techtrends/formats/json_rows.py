"""Rows from JSON Lines, and from arrays or indented objects of any size."""

import re
from collections.abc import Iterator
from typing import TextIO

import orjson

from techtrends.formats.opening import is_decoded, numbered_lines
from techtrends.formats.records import LONGEST_ROW, NOT_UTF8, TOO_LONG, BadRow, FileRow, column_name

_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|(\{)|(\})')
_BLOCK = 2**18


def json_lines(text: TextIO) -> Iterator[FileRow | BadRow]:
    for number, line in numbered_lines(text):
        if line is None:
            yield BadRow(number, TOO_LONG)
        elif line := line.strip("\ufeff, \t\n"):
            yield _parse(number, line)


def json_objects(text: TextIO) -> Iterator[FileRow | BadRow]:
    """Objects are cut apart by their braces, so that a wrong one does not hide the rest."""
    buffer, position, line, open_arrays = "", 0, 1, 0
    while True:
        gap = _BETWEEN_VALUES.match(buffer, position)[0]  # type: ignore[index]
        position += len(gap)
        line += gap.count("\n")
        open_arrays += gap.count("[") - gap.count("]")
        if end := _end_of_value(buffer, position):
            yield _parse(line, buffer[position:end])
            line += buffer.count("\n", position, end)
            position = end
            continue
        rest = buffer[position:]
        if len(rest) > LONGEST_ROW:
            yield BadRow(line, f"{TOO_LONG}; the rest of the file was not read")
            return
        # Doubling keeps the time linear when one object spans many blocks.
        more = text.read(max(_BLOCK, len(rest)))
        if not more:
            break
        buffer, position = rest + more, 0
    if rest:
        yield _parse(line, rest.rstrip().removesuffix("]"))
    elif open_arrays > 0:
        yield BadRow(line, "the array is never closed; the file may have been cut short")


def _end_of_value(buffer: str, start: int) -> int | None:
    if not buffer.startswith("{", start):
        following = buffer.find("{", start)
        return following if following > 0 else None
    depth = 0
    for token in _STRING_OR_BRACE.finditer(buffer, start):
        if token.lastindex:
            depth += 1 if token[1] else -1
            if not depth:
                return token.end()
    return None


def _parse(line: int, source: str) -> FileRow | BadRow:
    try:
        values = orjson.loads(source)
    except orjson.JSONDecodeError as error:
        return BadRow(line, f"not valid JSON: {error.msg}" if is_decoded(source) else NOT_UTF8)
    if not isinstance(values, dict):
        return BadRow(line, "not a JSON object")
    keys = "".join(values)
    if not (keys.islower() and keys.isidentifier()):
        values = {column_name(key): value for key, value in values.items()}
    return FileRow(line, values)
