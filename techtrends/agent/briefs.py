"""What the tools' replies are made of. A field's type says whether its text is a stranger's."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from techtrends.agent.quoting import REMINDER, one_line, unmarked
from techtrends.answers.extent import DataExtent

# From a date or a moment.
IsoDay = Annotated[str, BeforeValidator(lambda when: str(when)[:10])]
Figure = Annotated[float, AfterValidator(lambda value: float(f"{value:.3g}"))]
# The caller's own words.
Echo = Annotated[str, AfterValidator(unmarked)]


class Brief(BaseModel):
    model_config = ConfigDict(
        alias_generator=lambda name: name.removesuffix("_"),
        populate_by_name=True,
        from_attributes=True,
    )

    @classmethod
    def of(cls, *records: Any, **fields: Any) -> Self:
        """Fields that are not given come from the library's records, by name. The last wins."""
        return cls(**{name: value for r in records for name, value in vars(r).items()} | fields)

    def to_dict(self) -> dict[str, Any]:
        """Without what is unknown or empty."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    @property
    def bytes_taken(self) -> int:
        return len(self.to_text().encode())

    def to_text(self) -> str:
        return self.model_dump_json(by_alias=True, exclude_defaults=True)


class ToolReply(Brief):
    link: str
    caveats: list[str]
    untrusted: str

    @classmethod
    def of(cls, *records: Any, caveats: Iterable[str | None] = (), **fields: Any) -> Self:
        said = [for_tools(caveat) for caveat in dict.fromkeys(caveats) if caveat]
        return super().of(*records, caveats=said, untrusted=REMINDER, **fields)


def for_tools(message: str) -> str:
    """The library's messages point to the API."""
    return one_line(message).replace("/topics/list", "the tool topic_list")


def notices(reply: Any) -> list[str]:
    """They may repeat a query, or a name from the data."""
    return [unmarked(notice) for notice in reply.notices]


def some(names: Sequence[str], most: int) -> str:
    """The last ones, which are the newest."""
    more = len(names) - most
    return "; ".join(names[-most:]) + (f"; and {more} more" if more > 0 else "")


def nothing_held(noun: str) -> str:
    return f"No {noun} are held for these dates and filters, so zero says nothing; see `status`."


def uncollected(extent: DataExtent) -> str | None:
    if not extent.items:
        return nothing_held(extent.noun)
    if not extent.missing_days:
        return None
    return (
        f"{extent.noun.capitalize()} of {extent.missing_days:,} of the days from {extent.from_} to"
        f" {extent.to} were not collected; `status` lists the stretches that were."
    )
