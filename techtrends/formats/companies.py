"""Companies from the SEC's ticker files or the operator's own table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.records import BadRow, FileRow, column_name
from techtrends.formats.rows import RowFile
from techtrends.model import Company
from techtrends.preprocess.urls import site_of

# Each field, and the headings under which people keep it.
_HEADINGS = {
    "name": ("name", "company", "company_name", "title", "security", "short_name", "legal_name"),
    "id": ("id",),
    "aliases": ("aliases", "alias", "other_names", "also_known_as"),
    "former_names": ("former_names", "former_name", "former", "formerly"),
    "domain": ("domain", "website", "url", "site", "homepage"),
    "sector": ("sector", "industry", "gics_sector"),
    "ticker": ("ticker", "symbol"),
}
_COLUMNS = ["name", "aliases", "domain", "ticker", "cik", *chain(*_HEADINGS.values())]
_LONGEST_NAME = 200
_MOST_NAMES = 100
# A comma separates names too, unless a legal form follows it, as in "Acme, Inc."
_BETWEEN_NAMES = re.compile(
    r"[|;\n]|,(?! ?(?:inc|ltd|llc|llp|plc|corp|co|l\.?p|s\.?a|n\.?v)\b)", re.IGNORECASE
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)+")


def read_companies(path: Path) -> Iterator[Company | BadRow]:
    """An entry's id is "" unless the file gives one."""
    file = _open(path)
    if file.header and not set(file.header.names) & set(_HEADINGS["name"]):
        raise InvalidInput(f"line {file.header.line} has no column called name")
    for row in file.rows():
        for single in [row] if isinstance(row, BadRow) else _unpacked(row):
            try:
                yield single if isinstance(single, BadRow) else _company(single)
            except InvalidInput as error:
                yield BadRow(single.line, str(error))


def _open(path: Path) -> RowFile:
    """A header needs two known columns, but a list of names alone is a table too."""
    try:
        return RowFile(path, _COLUMNS)
    except InvalidInput:
        for heading in ("name", "company", "company_name"):
            with suppress(InvalidInput):
                return RowFile(path, [heading])
        raise


def _unpacked(row: FileRow) -> list[FileRow]:
    """The SEC publishes one object keyed "0", "1", ..., and one with `fields` and `data`."""
    cells = row.values
    if cells and all(key.isdigit() and isinstance(cell, dict) for key, cell in cells.items()):
        records = list(cells.values())
    elif isinstance(cells.get("fields"), list) and isinstance(cells.get("data"), list):
        lines = (line if isinstance(line, list) else [] for line in cells["data"])
        records = [dict(zip(map(str, cells["fields"]), line, strict=False)) for line in lines]
    else:
        return [row]
    return [FileRow(row.line, {column_name(k): v for k, v in record.items()}) for record in records]


def _company(row: FileRow) -> Company:
    names = [name for heading in _HEADINGS["name"] if (name := _name(row, heading))]
    if not names:
        raise InvalidInput("name is missing")
    if not any(map(str.isalnum, names[0])):
        raise values.wrong("name", names[0], "has no letter or digit")
    sector, ticker = _first(row, "sector"), _first(row, "ticker")
    given_id = _first(row, "id") or ""
    return Company(
        # FileRow numbers would join unrelated companies from two files.
        "" if given_id.isdigit() else given_id,
        names[0],
        sector and sector.lower(),
        _domain(row),
        (*names[1:], *_names(row, "aliases")),
        _names(row, "former_names"),
        ticker and ticker.upper(),
    )


def _name(row: FileRow, heading: str) -> str | None:
    text = values.text(row, heading, _LONGEST_NAME)
    if text is None or values.is_blank(text):
        return None
    if _CONTROL.search(text):
        raise values.wrong(heading, text, "holds a control character")
    return " ".join(text.split())


def _first(row: FileRow, field: str) -> str | None:
    present = (heading for heading in _HEADINGS[field] if heading in row.values)
    return next(filter(None, (_name(row, heading) for heading in present)), None)


def _names(row: FileRow, field: str) -> tuple[str, ...]:
    found: list[Any] = []
    for heading in _HEADINGS[field]:
        if isinstance(row.values.get(heading), list):
            found += row.values[heading]
        elif text := values.text(row, heading):
            found += _BETWEEN_NAMES.split(text)
    names = [name for one in found if (name := _name(FileRow(row.line, {field: one}), field))]
    if len(names) > _MOST_NAMES:
        raise InvalidInput(f"{field} holds more than {_MOST_NAMES} names")
    return tuple(name for name in dict.fromkeys(names) if any(map(str.isalnum, name)))


def _domain(row: FileRow) -> str | None:
    written = _first(row, "domain")
    if written is None:
        return None
    site = site_of(written if "://" in written else f"https://{written}")
    if site is None or not _DOMAIN.fullmatch(site):
        raise values.wrong("domain", written, "is not a domain such as example.com")
    return site
