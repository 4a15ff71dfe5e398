"""A job's fields follow a comment's, so that every query of comments is one of jobs too."""

import tantivy

from techtrends.index.comments import schema
from techtrends.index.fields import JOB_FIELDS

PAY = "pay"
_OWN_FACETS = {name: f"facet_{name}" for name, field in JOB_FIELDS.items() if field.is_facet}
JOB_FACETS = schema.FACETS | _OWN_FACETS


def _schema() -> tantivy.Schema:
    builder = schema.comment_fields()
    builder.add_integer_field(PAY, fast=True)
    for name in _OWN_FACETS.values():
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic", fast=True)
    return builder.build()


JOB_SCHEMA = _schema()
