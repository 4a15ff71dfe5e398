"""The rules for the fields of a row of activity, wherever it comes from."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import get_args

from techtrends.errors import InvalidInput
from techtrends.preprocess.tokens import fold
from techtrends.settings.browsemaps import NAME_PATTERN, Action

# Entities with a meaning of their own; any other is just a name.
POST, COMPANY, QUERY, BROWSEMAP = "post", "company", "query", "browsemap"
ACTIONS: tuple[str, ...] = get_args(Action)
LONGEST_KEY = 500
LONGEST_VISITOR = 128
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def canonical_key(entity: str, key: str) -> str:
    """Queries that differ only in spacing or letter case are one, but OR stays an operator."""
    if entity == QUERY:
        return " ".join(word if word == "OR" else fold(word) for word in key.split())
    return fold(key.strip()) if entity == COMPANY else key.strip()


def checked_key(entity: str, key: str) -> str:
    return _checked("key", canonical_key(entity, key), LONGEST_KEY)


def checked_visitor(visitor: str) -> str:
    return _checked("visitor", visitor.strip(), LONGEST_VISITOR)


@lru_cache(maxsize=64)
def checked_entity(entity: str) -> str:
    name = entity.strip().lower()
    if not re.fullmatch(NAME_PATTERN, name):
        raise InvalidInput(f"entity: {entity[:60]!r} is not a name such as post, company or query")
    return name


def checked_action(action: str, known: Collection[str] = ACTIONS) -> str:
    name = action.strip().lower()
    if name not in known:
        raise InvalidInput(f"action: {action[:60]!r} is not one of {', '.join(known)}")
    return name


def _checked(field: str, text: str, longest: int) -> str:
    if not text:
        raise InvalidInput(f"{field} is missing")
    if len(text) > longest:
        raise InvalidInput(f"{field} is longer than {longest} characters")
    if not text.isprintable() and _CONTROL.search(text):
        raise InvalidInput(f"{field} holds a control character")
    return text
