"""The tantivy index: its fields, and writing it. Text arrives already tokenised."""

import os
import shutil
from pathlib import Path

import tantivy

from techtrends.index.fields import FIELDS

FOLDER = "inverted"
# Words as typed, with positions: the title, and the body with the page.
TITLE, TEXT = "title", "text"
# Base forms: of the title alone, of everything, and of the title with what the text dwells on.
TITLE_WORDS, WORDS, SUBJECTS = "title_words", "words", "subjects"
# A title's topics stand among its base forms too, as `topic:go`, so that any alias finds it.
TOPIC_MARK = "topic:"
# `topic:go` and the like: those the title shows, and those only the text shows.
TITLE_TAGS, TEXT_TAGS = "title_tags", "text_tags"
FACETS = {name: f"facet_{name}" for name, field in FIELDS.items() if field.is_facet}
# Sort keys end in the post's id, so that no two are equal.
ID_BITS = 31
ID_MASK = (1 << ID_BITS) - 1

_WRITER_BYTES = 96_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in (TITLE, TEXT):
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in (TITLE_WORDS, WORDS):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field(SUBJECTS, tokenizer_name="whitespace", index_option="basic")
    for name in (TITLE_TAGS, TEXT_TAGS):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("id", indexed=True, fast=True)
    for name in ("day", "month", "stratum", "votes", "by_date", "by_popularity"):
        builder.add_integer_field(name, fast=True)
    for name in ("popularity", "prior"):
        builder.add_float_field(name, fast=True)
    # Last, so that a new one shifts no other field of a snapshot that is still being served.
    for name in FACETS.values():
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic", fast=True)
    return builder.build()


SCHEMA = _schema()


def open_searcher(shelf: Path) -> tantivy.Searcher:
    index = tantivy.Index.open(str(shelf / FOLDER))
    # A snapshot never changes, so there is nothing to watch for.
    index.config_reader("manual")
    return index.searcher()


def open_writer(
    shelf: Path, previous: Path | None, schema: tantivy.Schema = SCHEMA, memory: int = _WRITER_BYTES
) -> tantivy.IndexWriter:
    """A writer over hard links to the previous snapshot's segments, which it never alters."""
    folder = shelf / FOLDER
    folder.mkdir()
    for file in (previous / FOLDER).iterdir() if previous else ():
        if file.suffix == ".json":
            shutil.copy(file, folder)
        elif not file.name.startswith("."):
            os.link(file, folder / file.name)
    index = tantivy.Index(schema, str(folder))
    index.config_reader("manual")
    return index.writer(memory, num_threads=1)
