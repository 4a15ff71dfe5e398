"""Reads a list of topics from TOML. Its messages reach readers, so they name no path."""

import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.preprocess.tokens import fold, tokens

SHIPPED_TOPICS = Path(__file__).parent / "data" / "topics.toml"
_LISTS = (
    *("aliases", "parts", "ambiguous", "cues", "against", "except", "sites"),
    *("kinds", "built_on", "nicknames", "twins"),
)
_LARGEST_FILE = 5_000_000

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    name: str
    aliases: tuple[str, ...]
    ambiguous: tuple[str, ...]
    cues: tuple[Phrase, ...]
    against: tuple[Phrase, ...]
    exceptions: tuple[Phrase, ...]
    sites: tuple[str, ...]
    # The aliases that name only a part of it, as pgvector does of PostgreSQL.
    parts: tuple[str, ...]
    # The rest serves only to read switches.
    kinds: tuple[str, ...] = ()
    built_on: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name, *self.aliases, *self.ambiguous)))

    def rivals(self, other: "Topic") -> bool:
        """Whether one could take the other's place."""
        is_akin = self.id in (other.id, *other.built_on) or other.id in self.built_on
        return not is_akin and any(kind in other.kinds for kind in self.kinds)


class _Mistake(Exception):
    def __init__(self, cause: str, key: str | None = None) -> None:
        super().__init__(cause)
        self.key = key


def phrase(text: str) -> Phrase:
    return tuple(tokens(text))


def read_topic_file(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InvalidInput(f"The topics file is over {_LARGEST_FILE:,} bytes.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InvalidInput(f"Cannot read the topics file: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"The topics file is not UTF-8 at line {line}; save it so.") from error


def parse_topics(text: str) -> list[Topic]:
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        last_line = text.rstrip().count("\n") + 1
        cause = str(error).replace("end of document", f"its end, line {last_line}")
        raise InvalidInput(f"The topics file is not valid TOML: {cause}.") from error
    topics: dict[str, Topic] = {}
    for heading, table in tables.items():
        try:
            topic = _topic(heading, table)
            if topics.setdefault(topic.id, topic) is not topic:
                raise _Mistake(f"the id {topic.id!r} is used twice")
        except _Mistake as mistake:
            place = f"line {_line_of(text, heading, mistake.key)} ({heading!r})"
            raise InvalidInput(f"In the topics file, at {place}: {mistake}.") from mistake
    if not topics:
        raise InvalidInput("The topics file holds no topic; start each with [its-id].")
    if not any(topic.kinds for topic in topics.values()):
        # A list that names no kinds is all of one kind.
        return [replace(topic, kinds=("",)) for topic in topics.values()]
    return list(topics.values())


def _line_of(text: str, heading: str, key: str | None) -> int:
    """Where the key, or else its topic, is written. The TOML reader keeps no places."""
    place = 0
    for name, case in ((heading, re.NOFLAG), (key, re.IGNORECASE)):
        opening = rf"""^[ \t\["']*{re.escape(name or "")}["' \t]*[\].=]"""
        if name and (found := re.compile(opening, re.MULTILINE | case).search(text, place)):
            place = found.start()
    return text.count("\n", 0, place) + 1


def _topic(heading: str, table: Any) -> Topic:
    if not isinstance(table, dict):
        raise _Mistake("each topic starts with its own id in single brackets, as in [rust]")
    fields = {key.lower(): value for key, value in table.items()}
    for key, value in fields.items():
        if isinstance(value, dict):
            raise _Mistake(f'an id with a dot needs quotes, as in ["{heading}.{key}"]')
        if key != "name" and key not in _LISTS:
            raise _Mistake(f"unknown key {key!r}; the keys are name, {', '.join(_LISTS)}", key)
    name = fields.get("name", heading)
    if not isinstance(name, str) or not phrase(name) or not phrase(heading):
        raise _Mistake("the id and the name must be text with a letter or digit in it", "name")
    lists = {key: _texts(key, fields.get(key, [])) for key in _LISTS}
    return Topic(
        id=_id(heading),
        name=name.strip(),
        aliases=lists["aliases"] + lists["parts"],
        ambiguous=lists["ambiguous"],
        cues=tuple(map(phrase, lists["cues"])),
        against=tuple(map(phrase, lists["against"])),
        exceptions=tuple(map(phrase, lists["except"])),
        sites=tuple(_host(site) for site in lists["sites"]),
        parts=lists["parts"],
        kinds=tuple(map(_id, lists["kinds"])),
        built_on=tuple(map(_id, lists["built_on"])),
        nicknames=lists["nicknames"],
        twins=tuple(map(_id, lists["twins"])),
    )


def _id(typed: str) -> str:
    return "-".join(fold(typed).split())


def _texts(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str) and not {",", ";"} & set(value):
        value = [value]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise _Mistake(f'{key} must be a list of quoted texts, as in {key} = ["one", "two"]', key)
    texts = tuple(item.strip() for item in value if item.strip())
    for text in texts:
        if not phrase(text):
            raise _Mistake(f"{text!r} in {key} has no letter or digit", key)
    return texts


def _host(site: str) -> str:
    return fold(site).rpartition("://")[2].partition("/")[0].removeprefix("www.")
