"""The tables of activity.db."""

from sqlalchemy import BLOB, Index, Integer, MetaData, Table, Text, UniqueConstraint

from techtrends.store.schema import CLUSTERED, NUMBERED, key, required

metadata = MetaData()

visitors = Table(
    "visitors", metadata, *key(Integer, "id"), *required(Text, "name"), UniqueConstraint("name")
)
items = Table(
    "items",
    metadata,
    *key(Integer, "id"),
    *required(Text, "entity", "key"),
    *required(Integer, "uses", default="0"),
    UniqueConstraint("entity", "key"),
)
feeds = Table(
    "feeds",
    metadata,
    *key(Integer, "id"),
    *required(Text, "entity", "action"),
    UniqueConstraint("entity", "action"),
)
activity = Table(
    "activity",
    metadata,
    *key(Integer, "id"),
    *required(Integer, "visitor", "item", "feed", "time", "address"),
    UniqueConstraint("visitor", "time", "item", "feed"),
    Index("activity_by_feed", "feed", "time"),
    **NUMBERED,
)
volumes = Table(
    "volumes", metadata, *key(Integer, "day", "feed"), *required(Integer, "rows"), **CLUSTERED
)
erasures = Table(
    "erasures", metadata, *key(BLOB, "digest"), *required(Integer, "time"), **CLUSTERED
)
builds = Table(
    "builds",
    metadata,
    *key(Text, "map"),
    *required(Integer, "time"),
    *required(Text, "recipe"),
    *required(Integer, "last_row", "imports", "erasures", "lists"),
)
counts = Table("counts", metadata, *key(Text, "map"), *required(BLOB, "arrays"))
lists = Table(
    "lists", metadata, *key(Text, "map", "part", "key"), *required(BLOB, "keys", "scores")
)
state = Table("state", metadata, *key(Text, "key"), *required(Text, "value"), **CLUSTERED)
