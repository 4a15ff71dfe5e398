"""The tables of techtrends.db that hold what sources and the operator said."""

from sqlalchemy import (
    BLOB,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from techtrends.store.schema import (
    CLUSTERED,
    NUMBERED,
    key,
    optional,
    part_of,
    required,
    sparse_index,
)

metadata = MetaData()

links = Table(
    "links",
    metadata,
    *key(Integer, "id"),
    *required(Text, "key"),
    *optional(Text, "site"),
    *optional(Integer, "duplicate_of"),
    UniqueConstraint("key"),
    sparse_index("duplicate_links", "duplicate_of"),
    **NUMBERED,
)
pages = Table(
    "pages",
    metadata,
    *key(Integer, "id"),
    Column("link_id", ForeignKey("links.id")),
    *required(Integer, "time"),
    *required(BLOB, "digest"),
    *optional(BLOB, "text", "html"),
    Index("pages_by_link", "link_id", "time"),
    sparse_index("pages_with_html", "time", having="html"),
    **NUMBERED,
)
posts = Table(
    "posts",
    metadata,
    *key(Integer, "id"),
    *required(Text, "source", "source_id", "title"),
    *required(Integer, "time"),
    *optional(Text, "url"),
    *optional(Integer, "votes", "comments"),
    *optional(Text, "channel", "body", "author", "discussion"),
    *optional(Integer, "first_seen", "last_seen", "best_rank", "front_page_seconds"),
    Column("link_id", ForeignKey("links.id")),
    Column("page_id", ForeignKey("pages.id")),
    *required(Integer, "page_is_borrowed", default="0"),
    UniqueConstraint("source", "source_id"),
    Index("posts_by_time", "time"),
    sparse_index("posts_by_link", "link_id"),
    sparse_index("posts_by_page", "page_id"),
    **NUMBERED,
)
tombstones = Table(
    "tombstones",
    metadata,
    *key(Text, "source", "source_id"),
    *required(Text, "cause", default="unexplained"),
    *optional(Text, "site"),
    *optional(Integer, "post_time"),
    *optional(Text, "author"),
    CheckConstraint("cause IN ('operator', 'site', 'author', 'source', 'unexplained')"),
    Index("named_tombstones", "source", "post_time", sqlite_where=text("cause = 'operator'")),
    **CLUSTERED,
)
hidden_posts = Table(
    "hidden_posts",
    metadata,
    *required(Text, "source", "source_id"),
    *optional(Integer, "since", "first_hidden"),
    *required(Integer, "look_at", default="0"),
    *optional(Integer, "post_id"),
    *optional(Text, "site"),
    *optional(BLOB, "kept"),
    UniqueConstraint("source", "source_id"),
    Index("hidden_posts_by_age", "source", "first_hidden", "look_at"),
    sparse_index("hidden_posts_by_id", "post_id"),
)
removed_sites = Table("removed_sites", metadata, *key(Text, "site"), **CLUSTERED)
coverage = Table(
    "coverage", metadata, *key(Text, "source", "method"), *key(Integer, "start", "end"), **CLUSTERED
)
changes = Table(
    "changes",
    metadata,
    *key(Integer, "post_id"),
    *required(Integer, "revision", "content_revision"),
    Index("changes_by_revision", "revision"),
    Index("changes_by_content_revision", "content_revision"),
)
state = Table("state", metadata, *key(Text, "key"), *required(Text, "value"), **CLUSTERED)
fetches = Table(
    "fetches",
    metadata,
    part_of("links.id", "link_id", primary_key=True),
    *required(Integer, "attempts", "tried_at", default="0"),
    *optional(Integer, "retry_at", default="0"),
    *optional(Text, "reason", "message", "holder"),
    *required(Integer, "held_until", default="0"),
)
imported_companies = Table(
    "imported_companies",
    metadata,
    *required(Text, "company_id", "name_key", "entry"),
    UniqueConstraint("company_id", "name_key"),
)
corrections = Table(
    "corrections",
    metadata,
    part_of("posts.id", "post_id", primary_key=True),
    *key(Text, "kind", "name"),
    *required(Integer, "present"),
    *optional(Text, "company_id", "company_name"),
    CheckConstraint("kind IN ('event', 'company')"),
    **CLUSTERED,
)
trained_weights = Table(
    "trained_weights",
    metadata,
    *key(Text, "kind"),
    *required(BLOB, "weights"),
    CheckConstraint("kind IN ('event', 'company')"),
)
comment_sources = Table(
    "comment_sources",
    metadata,
    *key(Integer, "id"),
    *required(Text, "name"),
    # How many of its comments are live, how many the operator ever removed, and the latest time.
    *required(Integer, "live", "removed", "newest", default="0"),
    UniqueConstraint("name"),
)
# store/comments/rows.py explains the columns. No row is ever deleted, so no id is used twice.
comments = Table(
    "comments",
    metadata,
    *key(Integer, "id"),
    *required(Integer, "source"),
    *required(BLOB, "source_id"),
    *required(Integer, "time"),
    *optional(BLOB, "parent"),
    *required(BLOB, "thread"),
    *required(Integer, "is_rooted", "state"),
    *optional(Integer, "seen"),
    *optional(Text, "author"),
    *optional(BLOB, "text"),
    UniqueConstraint("source", "source_id"),
    Index("comments_by_thread", "source", "thread"),
    Index("comments_by_time", "time"),
)
comment_changes = Table(
    "comment_changes",
    metadata,
    *key(Integer, "id"),
    *required(Integer, "comment_id", "time"),
    *required(Integer, "removed", default="0"),
    **NUMBERED,
)
comment_coverage = coverage.to_metadata(metadata, name="comment_coverage")
removed_authors = Table("removed_authors", metadata, *key(Text, "source", "author"), **CLUSTERED)
