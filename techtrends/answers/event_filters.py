"""Which events a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args

import numpy as np
from pydantic import AfterValidator, BeforeValidator, WithJsonSchema
from sqlalchemy import Connection

from techtrends.analysis.events.names import firm_key
from techtrends.analysis.events.records import EVENT_NAMES, Status
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.parameters import ONE_OR_MORE, Name
from techtrends.answers.request import Desk, R, about
from techtrends.index.scope import Scope
from techtrends.store import companies, company_search, event_records
from techtrends.store.event_records import NamedFirm, Selection

_MOST_FIRMS = 8


def _one_of(choices: Sequence[str]) -> AfterValidator:
    def checked(typed: str) -> str:
        if typed.strip().lower() not in choices:
            raise ValueError(f"there are only {', '.join(choices)}")
        return typed.strip().lower()

    return AfterValidator(checked)


def _split(given: list[Any]) -> list[str]:
    return [name for each in given for name in str(each).split(",")]


Kind = Annotated[
    str, _one_of(EVENT_NAMES), WithJsonSchema({"type": "string", "enum": [*EVENT_NAMES]})
]
Outcome = Annotated[
    str, _one_of(get_args(Status)), WithJsonSchema({"type": "string", "enum": [*get_args(Status)]})
]
_SEVERAL = "repeat it or separate them with commas"


class Selected(NamedTuple):
    records: Selection
    notices: list[str]
    # Names to ask for, where `company` is no firm's whole name.
    suggestions: list[str]


@dataclass(frozen=True, kw_only=True)
class EventFilters(Narrowing[R]):
    company: Annotated[
        Name | None, about("An id or any name of a company, in the base or outside it.")
    ] = None
    event: Annotated[
        Sequence[Kind], about(f"Kinds of event; {_SEVERAL}."), BeforeValidator(_split), ONE_OR_MORE
    ] = ()
    status: Annotated[
        Sequence[Outcome],
        about(f"Only events that now stand so; {_SEVERAL}."),
        BeforeValidator(_split),
        ONE_OR_MORE,
    ] = ()
    dated: Annotated[
        Literal["first", "updated"],
        about("Date an event by its first report, or by the last move of its status."),
    ] = "first"

    def selected(self, desk: Desk) -> Selected:
        scope = self.scope(desk.current)
        column: Any = "time" if self.dated == "first" else "updated"
        wanted = Selection(*scope.seconds(), column, self.event, self.status)
        notices, suggestions = list[str](), list[str]()
        if self.query or scope.undated() != Scope():
            ids, _, notices = self.narrowed(desk, scope.undated(), "all")
            with desk.workspace.db.read() as connection:
                reporting = np.array(event_records.reporting_posts(connection), np.int64)
            wanted = wanted._replace(posts=reporting[np.isin(reporting, ids)].tolist())
        if typed := (self.company or "").strip():
            with desk.workspace.db.read() as connection:
                firms, suggestions = _firms(connection, typed)
            wanted = wanted._replace(firms=firms)
            if suggestions:
                notices.append(f"No firm is called just '{typed}'; try {' or '.join(suggestions)}.")
        return Selected(wanted, notices, suggestions)


def _firms(connection: Connection, typed: str) -> tuple[list[NamedFirm], list[str]]:
    """The firm of that name, or else those whose names begin with those words; and suggestions."""
    if known := companies.resolve_company(connection, typed):
        return [NamedFirm(known, typed, "")], []
    key, near = firm_key(typed), event_records.firms_beginning(connection, typed, _MOST_FIRMS)
    if same := [firm for firm in near if firm.key == key]:
        return same, []
    words = len(typed.split())
    begun = [firm for firm in near if firm_key(" ".join(firm.name.split()[:words])) == key]
    others = company_search.near(connection, typed, _MOST_FIRMS)
    names = [firm.name for firm in begun or near] + [firm.name for firm in others if firm.posts]
    return begun, list(dict.fromkeys(names))[:_MOST_FIRMS]
