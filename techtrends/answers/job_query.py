"""What the fields and words of a query mean among jobs."""

from techtrends.analysis.companies.legal_names import identity
from techtrends.analysis.hiring.employer import bare_name
from techtrends.analysis.hiring.libraries import longer_names
from techtrends.answers.linking import is_hacker_news_thread
from techtrends.errors import BadParameter
from techtrends.index.fields import JOB_FIELDS
from techtrends.index.fields.base import Known
from techtrends.index.jobs.shelf import JobShelf
from techtrends.index.operators import URL
from techtrends.index.query import And, Field, Node, Or, Phrase, Word, required_parts, wanted_tokens
from techtrends.preprocess.tokens import tokens


def of_job(term: Field, shelf: JobShelf, known: Known) -> Node | None:
    """None for a field that is resolved as it is for comments."""
    # Any other link may be a firm's page, or two names, like socket.io/react.
    if term.name == URL and not is_hacker_news_thread(term.value) and (words := tokens(term.value)):
        return Phrase(tuple(words))
    if term.name in (URL, "channel"):
        raise BadParameter("query", f"{term.name}: does not apply to jobs; give a month's dates.")
    if term.name == "company":
        return Field(term.name, _employer(term.value, shelf, known))
    if term.name not in JOB_FIELDS:
        return None
    if not (values := JOB_FIELDS[term.name].resolve(term.value)):
        known.notices.append(f"No {term.name} is known as '{term.value}'.")
    return Or(tuple(Field(term.name, value) for value in values))


def as_jobs_write(node: Node) -> Node:
    """For marking: each part of the query, or the longer names that its words find."""

    def widened(part: Node) -> Node:
        names = (name for word in wanted_tokens(part) for name in longer_names(word))
        return Or((part, *(Word((name,)) for name in names)))

    return And(tuple(map(widened, required_parts(node))))


def _employer(typed: str, shelf: JobShelf, known: Known) -> str:
    """An employer's own name comes first, since Ramp is also the ticker of another firm."""
    for name in (typed, bare := bare_name(typed)):
        company = known.company(name) or ""
        for key in (name.lower(), identity(name), company, identity(company)):
            if shelf.has_employer(key):
                return key
    known.notices.append(f"No job names '{typed}' as its employer.")
    return identity(bare)
