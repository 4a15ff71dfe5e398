"""Reads a job from a comment's plain text."""

from techtrends.analysis.hiring.records import JobFacts


def read_job(text: str) -> JobFacts:
    company, bar, _ = text.partition("\n")[0].partition("|")
    return JobFacts(company=company.strip() or None) if bar else JobFacts()
