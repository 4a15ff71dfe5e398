"""What the demo's texts are made of. The technologies are real; every firm and site is invented."""

from typing import NamedTuple

from techtrends.model import Company


def _listed(text: str) -> list[str]:
    return text.split(", ")


class Niche(NamedTuple):
    # Each technology's weight on the first day and on the last.
    technologies: dict[str, tuple[float, float]]
    things: list[str]
    aspects: list[str]


FIELDS = (
    Niche(
        {"Rust": (2, 18), "Python": (16, 9), "Go": (5, 5), "Zig": (0.5, 3), "C++": (4, 2)}
        | {"C#": (2, 2)},
        _listed("compiler, parser, debugger, linter, interpreter, allocator, profiler, emulator"),
        _listed("generics, macros, closures, error handling, type inference, concurrency, modules"),
    ),
    Niche(
        {"React": (6, 3), "Vue": (2, 2), "Svelte": (1, 3)},
        _listed("dashboard, date picker, router, storefront, form library, design system, editor"),
        _listed("components, hydration, animations, accessibility, stylesheets, state, bundling"),
    ),
    Niche(
        {"Postgres": (3, 6), "MySQL": (3, 1), "SQLite": (2, 4), "Kubernetes": (4, 2)},
        _listed("job queue, ledger, backup tool, query planner, cache, cluster, audit log"),
        _listed("replication, indexes, migrations, transactions, sharding, failover, latency"),
    ),
    Niche(
        {"AI": (2, 10), "crypto": (5, 1)},
        _listed("chatbot, wallet, tutor, marketplace, classifier, translator, forecaster"),
        _listed("benchmarks, privacy, datasets, energy use, hype, fairness, evaluation"),
    ),
)
USES = _listed(
    "beekeepers, lighthouses, bakeries, orchestras, telescopes, libraries, greenhouses, ferries,"
    " museums, classrooms, vineyards, observatories, bicycles, aquariums, theatres, orchards,"
    " allotments, potteries, windmills, canals, choirs, campsites, archives, harbours, dairies,"
    " puppeteers, cartographers, florists, locksmiths, birdwatchers, climbers, weavers"
)
QUALITIES = _listed(
    "tiny, fast, boring, portable, friendly, reliable, minimal, frugal, quiet, sturdy, modular,"
    " readable, playful, careful, modest, tidy"
)
TITLES = (
    "Writing a {quality} {thing} in {technology} for {use}",
    "{technology} {aspect}: lessons from a {quality} {thing} for {use}",
    "How {use} use {technology} for a {quality} {thing}",
    "A {quality} guide to {aspect} in {technology}, with {use}",
    "We rebuilt our {thing} for {use} with {technology} {aspect}",
    "Notes on {aspect} from a {technology} {thing} for {use}",
)
PLAIN_TITLES = (
    "What {use} taught me about {quality} {aspect}",
    "The case for a {quality} {thing} at {use}",
    "Why {aspect} matter to {use} with a {thing}",
    "A {quality} {thing} for {use}, without {aspect}",
)
SENTENCES = (
    "This made-up article describes a {quality} {thing} that was written in {technology}.",
    "It began as a weekend project for {use}, and most of the work went into {aspect}.",
    "The first version was slow, but a closer look at {aspect} made the {thing} easy to keep.",
    "The authors say that they would choose {technology} again for anything this {quality}.",
)
REMARKS = (
    "I wrote a {quality} {thing} in {technology} last year, and the hard part was {aspect}.",
    "We moved our {thing} to {technology} and have not looked back.",
    "How does {technology} cope with {aspect} once the {thing} grows?",
    "After two years with {technology}, I still trip over {aspect}.",
    "The tooling around {technology} is more {quality} than people expect.",
    "This matches what I saw when I worked with {use}.",
    "I am not convinced. A {quality} {thing} would have been enough for most {use}.",
    "Has anyone measured this? The part about {aspect} sounds too good.",
    "Thanks for the write-up, it is refreshingly {quality}.",
    "{firm} tried something like it for {use}, and gave up.",
    "The trouble starts when {use} need two of them.",
    "Fair point, though I would go with whatever is most {quality}.",
)
# No title names it.
RISING_REMARK = "These days I would load it all into DuckDB and be done by lunch."
SPIKING_REMARK = "After last week, I am not sure that I want Kubernetes anywhere near it."
ASIDES = (
    "There is a longer account at https://{site}/{page}",
    "The numbers are here: https://{site}/notes/{page}",
    "Ours came down to this:\n\n  for job in queue:\n      if job.age < limit:\n          run(job)",
)
SITES = [
    f"{name}.example"
    for name in _listed("notebook, bitgarden, slowcode, wiremill, dailydiff, fieldnotes, hexpress")
]

# Days before today on which a subject takes off, for how many days, and its most posts in a day.
BURSTS = (
    (610, 12, 7, "Rust"),
    (330, 9, 6, "Python"),
    (5, 6, 7, "Quokkabase"),
    (4, 5, 5, "tidal scheduling"),
    (3, 3, 7, "Moonquill"),
    (9, 10, 4, "origami caching"),
    (1, 2, 9, "Glimmerlang"),
    (18, 12, 4, "Pebblenet"),
    (6, 7, 4, "Thimbleworm"),
)

FIRMS = [
    Company(name.lower(), name, sector, f"{name.lower()}.example")
    for sector, names in {
        "Software": "Snorkelsoft, Fennelbyte, Quillomatic, Marzipandata",
        "Hardware": "Plumvoltix, Wobblegear, Ottertronic",
        "Internet": "Nimbuskite, Zorbleworks, Puffinpost",
    }.items()
    for name in _listed(names)
]
# Each piece of news as different sites would put it.
NEWS = (
    (
        "{firm} lays off {number} employees in its {thing} division",
        "{firm} to lay off {number} employees from {thing} division",
        "Layoffs at {firm}: {number} employees cut in {thing} division",
    ),
    (
        "{firm} acquires {other} for ${number}M",
        "{firm} to acquire {other} in ${number}M deal",
        "{firm} buys rival {other} for ${number}M",
    ),
    (
        "{firm} launches a {quality} {thing} for {use}",
        "{firm} announces its new {thing} for {use}",
        "{firm} unveils {quality} {thing} aimed at {use}",
    ),
    (
        "{firm} sues {other} over {thing} patents",
        "{firm} files lawsuit against {other} over {thing} patents",
    ),
    (
        "{firm} is shutting down its {thing} service for {use}",
        "{firm} to shut down {thing} service used by {use}",
    ),
    (
        "{firm} CEO steps down after {thing} delays",
        "{firm} CEO resigns following {thing} delays",
    ),
    (
        "{firm} raises ${number}M to build a {thing} for {use}",
        "{firm} raises ${number}M for its {thing}",
        "{firm} secures ${number}M in funding for its {thing}",
    ),
    (
        "{firm} agrees to buy {other} for ${number}M",
        "{firm} to acquire {other}, maker of a {thing}",
        "{firm} abandons its ${number}M acquisition of {other}",
    ),
    (
        "{firm} to buy {other} for ${number}M",
        "{firm} is acquiring {other} and its {thing}",
        "{firm} completes ${number}M acquisition of {other}",
    ),
)
NEWS_TEXT = (
    "{title}. Like everything in this demo, the report is made up. People who rely on the {thing}"
    " from {firm}, among them many {use}, expect to hear more about {aspect} in the coming weeks."
)
SEARCHES = (
    ("rust", "zig", "go", "memory allocator"),
    ("python", "rust", "interpreter"),
    ("postgres", "sqlite", "replication"),
    ("react", "svelte", "vue"),
)
