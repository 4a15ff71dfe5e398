"""Records as a table: CSV that is safe to open in a spreadsheet, or a pandas data frame."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from html import escape
from types import UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin, get_type_hints

from techtrends.errors import Unavailable
from techtrends.times import IsoTime

if TYPE_CHECKING:
    import pandas

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_DTYPES = {
    int: "int64",
    int | None: "Int64",
    float: "float64",
    float | None: "float64",
    bool: "bool",
    bool | None: "boolean",
    date: "datetime64[ns]",
    IsoTime: "datetime64[ns, UTC]",
    IsoTime | None: "datetime64[ns, UTC]",
}


@dataclass
class Table:
    # Each column's name and type.
    columns: dict[str, Any]
    rows: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, kind: type, records: Iterable[Any]) -> "Table":
        """Those fields of a dataclass that fit in a cell, which a list of plain values does."""
        kinds = get_type_hints(kind)
        columns = {
            each.name: kinds[each.name] for each in fields(kind) if _is_flat(kinds[each.name])
        }
        return cls(columns, [[_joined(getattr(row, name)) for name in columns] for row in records])

    def only(self, names: Iterable[str]) -> "Table":
        columns = {name: self.columns[name] for name in names}
        places = [list(self.columns).index(name) for name in columns]
        return Table(columns, [[row[place] for place in places] for row in self.rows])

    def beside(self, other: "Table") -> "Table":
        rows = zip(self.rows, other.rows, strict=True)
        return Table(self.columns | other.columns, [[*left, *right] for left, right in rows])

    def to_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(self.columns)
        writer.writerows(map(_cell, row) for row in self.rows)
        return text.getvalue()

    def to_html(self) -> str:
        def line(tag: str, cells: Iterable[Any]) -> str:
            texts = (escape("" if cell is None else str(cell)) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        return f"<table><thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ModuleNotFoundError as error:
            raise Unavailable("to_pandas() needs pandas: pip install pandas") from error
        dtypes = {name: _DTYPES[kind] for name, kind in self.columns.items() if kind in _DTYPES}
        return pandas.DataFrame(self.rows, columns=list(self.columns)).astype(dtypes)


def _is_flat(kind: Any) -> bool:
    if get_origin(kind) in (list, tuple, Union, UnionType):
        return all(map(_is_flat, get_args(kind)))
    return not (is_dataclass(kind) or get_origin(kind) is dict)


def _joined(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    ):
        return f"'{value}"
    return value
