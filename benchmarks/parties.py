"""How often an event names the right firms, roles and figures: `python -m benchmarks.parties DATA`.

`training/parties/evaluation.csv` is an even draw from the Hacker News titles from 2025 on that were
given an event with a firm. It was model-labelled without sight of the parties found.
"""

import sys
from collections import Counter
from pathlib import Path

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.names import firm_key
from techtrends.analysis.events.records import Amount
from techtrends.analysis.events.reports import ReportReader
from training.data import read_labels, titles
from training.parties.data import FOLDER, parties_of


def main(data: Path) -> None:
    companies = shipped_companies()
    linker, reader, known = Linker(companies), ReportReader(), titles(data)
    ids = {
        firm_key(name): company.id
        for company in companies
        for name in (company.name, *company.aliases, *company.former_names)
    }
    names = {company.id: company.name for company in companies}

    def firm(name: str) -> str:
        return ids.get(firm_key(name), firm_key(name))

    counts: Counter[str] = Counter()
    for row in read_labels(FOLDER / "evaluation.csv"):
        if row["is_event"] == "0":
            counts["no event"] += 1
            continue
        title = known["hackernews", row["id"]].text
        report = reader.read(row["event"], title, linker.link(title)[0])
        found = {firm(names.get(p.company or "", p.name)): str(p.role) for p in report.parties}
        true = {firm(name): role for name, role in parties_of(row["parties"]).items()}
        amount = Amount(int(row["dollars"]), "USD") if row["dollars"] else None
        figures = (amount, int(row["headcount"]) if row["headcount"] else None)
        is_right = found == true and (report.amount, report.headcount) == figures
        counts["events"] += 1
        counts["right firms"] += found.keys() == true.keys()
        counts["right firms, roles and figures"] += is_right
        if not is_right:
            print(title, found, report.amount, report.headcount, sep=" | ")
    print(*(f"{count:4} {what}" for what, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
