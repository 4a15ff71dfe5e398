from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable


class CompanyField(QueryField):
    name = "company"
    example = "company:apple"
    meaning = "Posts that mention the company."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [each.id for each in post.labels.companies if each.in_title] if post.labels else []

    def values_in_text(self, post: Indexable, topics: Topics) -> list[str]:
        return [each.id for each in post.labels.companies] if post.labels else []

    def resolve(self, typed: str, known: Known) -> str:
        if company := known.company(typed):
            return company
        known.notices.append(f"No company is known as '{typed}'.")
        return typed.lower()

    def complete(self, prefix: str, known: Known, limit: int) -> list[tuple[str, str]]:
        return known.companies(prefix, limit)
