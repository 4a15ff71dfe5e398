"""What every reply can be turned into: the API's JSON, a table, CSV or a data frame."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_args, get_type_hints

import orjson
from pydantic import ConfigDict

from techtrends.formats.tables import Table

if TYPE_CHECKING:
    import pandas

    from techtrends.answers.request import Request

_ROWS_SHOWN = 20


def _api_name(attribute: str) -> str:
    return attribute.removesuffix("_")


class Next(str):
    """The cursor of the next page. It knows the whole request, which the API writes as a URL."""

    request: "Request[Any]"

    @classmethod
    def of(cls, request: Any) -> Self:
        following = cls(request.cursor)
        following.request = request
        return following


@dataclass
class Reply:
    __pydantic_config__ = ConfigDict(alias_generator=_api_name)
    # What its CSV is called, if not after the question.
    file_name: ClassVar[str] = ""

    def to_dict(self) -> dict[str, Any]:
        """The API's JSON, except that `next` is a cursor and not a URL."""
        return orjson.loads(self.to_json())

    def to_json(self, link: Callable[[Next], str] = str, indent: bool = False) -> bytes:
        fields = {
            _api_name(name): link(value) if isinstance(value, Next) else value
            for name, value in vars(self).items()
        }
        options = orjson.OPT_SERIALIZE_NUMPY | indent * orjson.OPT_INDENT_2
        return orjson.dumps(fields, option=options)

    def to_csv(self) -> str:
        return self.table().to_csv()

    def to_pandas(self) -> "pandas.DataFrame":
        """The table that the CSV holds, with typed columns. It needs the extra `pandas`."""
        return self.table().to_pandas()

    def table(self) -> Table:
        """A row for each of `results`, or else one row for the reply itself."""
        if listed := get_type_hints(type(self)).get("results"):
            return Table.of(get_args(listed)[0], vars(self)["results"])
        return Table.of(type(self), [self])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """What a notebook shows. The `repr` of a daily chart runs to megabytes."""
        table = self.table()
        shown = Table(table.columns, table.rows[:_ROWS_SHOWN])
        heading = f"{type(self).__name__}: {len(shown.rows)} of its {len(table.rows):,} rows"
        notes = [heading, *getattr(self, "notices", ()), getattr(self, "note", None)]
        lines = list(filter(None, notes))
        return {
            "text/plain": "\n".join([*lines, *shown.to_csv().splitlines()]),
            "text/html": "".join(f"<p>{escape(line)}</p>" for line in lines) + shown.to_html(),
        }
