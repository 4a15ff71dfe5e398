"""Made-up articles and pages."""

import random

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import documents

_SYLLABLES = ["ba", "ke", "lo", "mi", "nu", "ra", "so", "ti", "ve", "zu", "dor", "fen", "gal"]

PARAGRAPHS = [
    "The harbour authority has replaced its tide tables with a small program that runs on a"
    " single board computer, and the pilots say that it has already saved them hours.",
    "Earlier versions needed a server room, but the new one reads its gauges over radio and"
    " keeps twenty years of measurements on a memory card the size of a fingernail.",
    "Its author, who works in the café by the lock, plans to publish the source next spring,"
    " once the part that predicts storm surges has been through another winter.",
]


def prose(seed, words=300):
    draw = random.Random(seed)
    sentences = (
        " ".join("".join(draw.choices(_SYLLABLES, k=3)) for _ in range(15)).capitalize() + "."
        for _ in range(words // 15)
    )
    return " ".join(sentences)


def edited(text, seed, share=0.05):
    words = text.split()
    for place in random.Random(seed).sample(range(len(words)), int(share * len(words))):
        words[place] = f"other{place}"
    return " ".join(words)


def page(paragraphs=PARAGRAPHS, title="Tides on a chip", head=""):
    menu = "".join(f'<li><a href="/{number}">Section {number}</a></li>' for number in range(8))
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"""<!doctype html><html><head><title>{title}</title>{head}
        <style>p {{ color: teal }}</style><script>track("reader")</script></head>
        <body><nav><ul>{menu}</ul></nav><article><h1>{title}</h1>{body}</article>
        <div id="comments"><p>Great, I would love to see the wiring of the gauges.</p></div>
        <footer><p>Copyright Harbour News. All rights reserved.</p></footer></body></html>"""


def run_stage(workspace, full=False, **run):
    """The documents afterwards, by title."""
    run_stages(Run(workspace, full, **run), "links", "extraction")
    with workspace.db.read() as connection:
        found = documents.by_ids(connection, documents.all_ids(connection))
    return {document.title: document for document in found}
