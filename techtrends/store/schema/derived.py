"""The tables of techtrends.db that the stages can fill again, and its views and triggers."""

from sqlalchemy import BLOB, REAL, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from techtrends.store.schema import (
    CLUSTERED,
    NUMBERED,
    key,
    optional,
    part_of,
    required,
    sparse_index,
)
from techtrends.store.schema.collected import comment_changes, metadata, posts

embeddings = Table(
    "embeddings",
    metadata,
    *key(Integer, "id"),
    part_of("posts.id", "post_id"),
    *required(Integer, "digest"),
    *required(BLOB, "vector"),
    UniqueConstraint("post_id"),
    **NUMBERED,
)
extractions = Table(
    "extractions",
    metadata,
    part_of("pages.id", "page_id", primary_key=True),
    *required(Integer, "version"),
    *optional(Text, "failure", "title", "image", "language"),
    *optional(Integer, "length"),
    *optional(REAL, "quality"),
    *required(Integer, "is_good"),
    *optional(Text, "text", "words"),
)
fingerprints = Table(
    "fingerprints",
    metadata,
    part_of("extractions.page_id", "page_id", primary_key=True),
    *required(BLOB, "signature"),
    *required(Integer, "is_original", default="0"),
    Column("copy_of", ForeignKey("fingerprints.page_id", ondelete="SET NULL")),
    Index("fingerprints_by_original", "copy_of", "is_original"),
)
bands = Table(
    "bands",
    metadata,
    *key(Integer, "band"),
    part_of("fingerprints.page_id", "page_id", primary_key=True),
    Index("bands_by_page", "page_id"),
    **CLUSTERED,
)
story_posts = Table(
    "story_posts",
    metadata,
    part_of("posts.id", "post_id", primary_key=True),
    *required(Integer, "story_id"),
    Index("story_posts_by_story", "story_id"),
)
story_redirects = Table(
    "story_redirects", metadata, *key(Integer, "story_id"), *required(Integer, "merged_into")
)
story_queue = Table(
    "story_queue",
    metadata,
    part_of("posts.id", "post_id", primary_key=True),
    *required(Integer, "is_placed"),
    Index("story_queue_by_placed", "is_placed"),
)
story_readings = Table(
    "story_readings",
    metadata,
    part_of("posts.id", "post_id", primary_key=True),
    *required(BLOB, "reading"),
)
saga_stories = Table(
    "saga_stories",
    metadata,
    *key(Integer, "story_id"),
    *required(Integer, "saga_id", "day"),
    Index("saga_stories_by_saga", "saga_id"),
    Index("saga_stories_by_day", "day"),
)
saga_redirects = Table(
    "saga_redirects", metadata, *key(Integer, "saga_id"), *required(Integer, "merged_into")
)
saga_queue = Table("saga_queue", metadata, *key(Integer, "day"), *required(Integer, "is_placed"))
companies = Table(
    "companies",
    metadata,
    *key(Text, "id"),
    *required(Text, "name"),
    *optional(Text, "sector", "domain"),
    *required(Text, "aliases", "former_names"),
    *optional(Text, "ticker"),
    *required(Integer, "is_discovered", default="0"),
    **CLUSTERED,
)
company_names = Table(
    "company_names",
    metadata,
    *key(Text, "key", "company_id"),
    *required(Integer, "rank"),
    **CLUSTERED,
)
found_mentions = Table(
    "found_mentions",
    metadata,
    part_of("posts.id", "post_id", primary_key=True),
    *key(Text, "company_id"),
    *required(Text, "mention"),
    *required(Integer, "in_title", "start", "end"),
    *required(REAL, "confidence"),
    Index("found_mentions_by_company", "company_id", "post_id", "in_title"),
    **CLUSTERED,
)
found_events = Table(
    "found_events",
    metadata,
    part_of("posts.id", "post_id"),
    *required(Text, "event"),
    *optional(Text, "company_id", "company_name"),
    *required(Text, "sentence"),
    *required(Integer, "in_title"),
    *required(REAL, "confidence"),
    *optional(Text, "role", "status"),
    *optional(Integer, "amount"),
    *optional(Text, "currency"),
    *optional(Integer, "headcount"),
    Index("found_events_by_post", "post_id"),
    Index("found_events_by_company", "company_id"),
)
# In these, a post and its sentence are those of the clearest claim.
event_records = Table(
    "event_records",
    metadata,
    *key(Integer, "id"),
    *required(Text, "event"),
    *required(Integer, "time", "updated"),
    *optional(Text, "status"),
    *optional(Integer, "amount"),
    *optional(Text, "currency"),
    *optional(Integer, "headcount"),
    *required(Integer, "posts", "post_id"),
    *required(Text, "sentence"),
    *required(REAL, "confidence"),
    *required(Integer, "parties"),
    Index("event_records_by_time", "time", "id", "event", "parties"),
    Index("event_records_by_update", "updated", "id", "event", "parties"),
)
event_parties = Table(
    "event_parties",
    metadata,
    part_of("event_records.id", "record_id", primary_key=True),
    *key(Integer, "place"),
    *optional(Text, "company_id"),
    *required(Text, "name", "name_key"),
    *optional(Text, "role"),
    *required(Integer, "post_id"),
    *required(Text, "sentence"),
    *required(REAL, "confidence"),
    Index("event_parties_by_company", "company_id"),
    Index("event_parties_by_name", "name_key"),
    **CLUSTERED,
)
event_claims = Table(
    "event_claims",
    metadata,
    *key(Integer, "post_id"),
    *key(Text, "event"),
    *key(Integer, "part"),
    *required(Integer, "record_id"),
    *optional(Text, "sentence"),
    Index("event_claims_by_record", "record_id"),
    **CLUSTERED,
)
event_keys = Table(
    "event_keys",
    metadata,
    *key(Text, "key"),
    *key(Integer, "time", "post_id"),
    Index("event_keys_by_post", "post_id"),
    **CLUSTERED,
)
event_redirects = Table(
    "event_redirects", metadata, *key(Integer, "record_id"), *required(Integer, "merged_into")
)
hiring_posts = Table("hiring_posts", metadata, part_of("posts.id", "post_id", primary_key=True))
job_months = Table(
    "job_months",
    metadata,
    *key(Text, "month"),
    *required(Text, "source", "thread"),
    *required(Integer, "stamp"),
    **CLUSTERED,
)
jobs = Table(
    "jobs",
    metadata,
    *key(Integer, "comment_id"),
    part_of("job_months.month", "month"),
    *optional(Text, "edition"),
    *optional(BLOB, "record"),
    Index("jobs_by_month", "month"),
)
switches = Table(
    "switches",
    metadata,
    *key(Integer, "id"),
    *optional(Integer, "comment_id"),
    Column("post_id", ForeignKey("posts.id", ondelete="CASCADE")),
    *required(Text, "source"),
    *required(Integer, "time", "speaker"),
    *required(Text, "old", "new"),
    *required(Integer, "start", "end", "old_start", "old_end", "new_start", "new_end", "is_plain"),
    sparse_index("switches_by_comment", "comment_id"),
    sparse_index("switches_by_post", "post_id"),
    **NUMBERED,
)
tallies = Table("tallies", metadata, *key(Text, "name"), *required(Integer, "size"), **CLUSTERED)

# What was found with the corrections laid over it, and the mentions that only a correction states.
VIEWS = {
    "events": found_events.columns.keys(),
    "mentions": found_mentions.columns.keys(),
    "stated_mentions": found_mentions.columns.keys(),
}
# Each with the table that sets it off.
TRIGGERS = {
    "story_loses_post": story_posts,
    "saga_loses_post": story_posts,
    "job_changes": comment_changes,
    "switch_loses_comment": comment_changes,
    "switch_loses_title": posts,
    "posts_grow": posts,
    "posts_shrink": posts,
    "embeddings_grow": embeddings,
    "embeddings_shrink": embeddings,
}
