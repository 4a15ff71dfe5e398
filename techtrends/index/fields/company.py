from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import CommentField, Known
from techtrends.model import Indexable, StoredComment


class CompanyField(CommentField):
    name = "company"
    example = "company:apple"
    meaning = "Posts that mention the company."
    is_facet = True
    is_inferred = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [each.id for each in post.labels.companies if each.in_title] if post.labels else []

    def values_in_text(self, post: Indexable, topics: Topics) -> list[str]:
        return [each.id for each in post.labels.companies] if post.labels else []

    def of_comment(self, comment: StoredComment, reading: Reading) -> set[str]:
        return reading.companies

    def resolve(self, typed: str, known: Known) -> str:
        if company := known.company(typed):
            return company
        near = " or ".join(f"company:{each}" for each in known.near_companies(typed))
        advice = f" Try {near}." if near else ""
        known.notices.append(f"No company is known as '{typed}'.{advice}")
        return typed.lower()

    def complete(self, prefix: str, known: Known, limit: int) -> list[tuple[str, str]]:
        return known.companies(prefix, limit)
