"""The tables of techtrends.db that hold watches and their messages."""

from sqlalchemy import REAL, Index, Integer, Table, Text, UniqueConstraint

from techtrends.store.schema import (
    CLUSTERED,
    NUMBERED,
    key,
    optional,
    part_of,
    required,
    sparse_index,
)
from techtrends.store.schema.collected import metadata

watches = Table(
    "watches",
    metadata,
    *key(Integer, "id"),
    *required(Text, "name", "rule", "secret"),
    *required(Integer, "added"),
    *required(Text, "cursor"),
    *optional(Integer, "digest_due", "restored"),
    *optional(Text, "problem"),
    UniqueConstraint("name"),
    **NUMBERED,
)
watch_addresses = Table(
    "watch_addresses",
    metadata,
    *key(Integer, "id"),
    part_of("watches.id", "watch_id"),
    *required(Text, "address"),
    *optional(Integer, "last_sent", "failing_since"),
    *optional(Text, "error", "off"),
    *required(REAL, "not_before", default="0"),
    Index("watch_addresses_by_watch", "watch_id"),
    **NUMBERED,
)
watch_told = Table(
    "watch_told",
    metadata,
    part_of("watches.id", "watch_id", primary_key=True),
    *key(Integer, "digest"),
    *optional(Integer, "expires"),
    **CLUSTERED,
)
watch_gathered = Table(
    "watch_gathered",
    metadata,
    part_of("watches.id", "watch_id", primary_key=True),
    *key(Text, "place"),
    *key(Integer, "item_id"),
    **CLUSTERED,
)
# A row waits while it is `due`, and afterwards is a line of the log.
outbox = Table(
    "outbox",
    metadata,
    *key(Integer, "id"),
    part_of("watch_addresses.id", "address_id"),
    *required(Text, "message_id", "kind"),
    *required(Integer, "created", "items"),
    *required(Text, "state"),
    *required(Integer, "attempts", default="0"),
    *optional(Integer, "due", "tried"),
    *optional(Text, "error", "news"),
    Index("outbox_by_address", "address_id"),
    sparse_index("outbox_by_due", "due"),
    **NUMBERED,
)
