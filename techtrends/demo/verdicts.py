"""What the demo's commenters say that they left, and what they praise and complain of."""

from collections.abc import Mapping
from random import Random

# How often each switch is told of. Some have a clear direction, and some none.
_SWITCHES = {
    ("Python", "Rust"): 8,
    ("C++", "Rust"): 6,
    ("Go", "Rust"): 3,
    ("Java", "Rust"): 1,
    ("Haskell", "Rust"): 1,
    ("Rust", "Go"): 3,
    ("Rust", "Zig"): 2,
    ("Python", "Go"): 4,
    ("Perl", "Python"): 2,
    ("C++", "Zig"): 1,
    ("React", "Svelte"): 5,
    ("React", "Vue"): 2,
    ("Vue", "React"): 2,
    ("Angular", "React"): 3,
    ("MySQL", "Postgres"): 6,
    ("MongoDB", "Postgres"): 4,
    ("Postgres", "SQLite"): 2,
    ("SQLite", "Postgres"): 2,
}
_TELLINGS = (
    "We moved our {thing} from {old} to {new} last year.",
    "I switched from {old} to {new} for the {thing} that I keep for {use}.",
    "My team migrated from {old} to {new}, and the {use} never noticed.",
    "We replaced {old} with {new} in our {thing} for {use}.",
)
_JUDGEMENTS = (
    "{name} is really fast, even in our {thing} for {use}.",
    "The {name} docs are excellent, which helped with the {thing}.",
    "{name} has been very reliable for our {use}.",
    "I love {name}, and so do the {use}.",
    "{name} is too slow for the {thing} that we run for {use}.",
    "{name} has a steep learning curve, as our {use} found.",
    "The {name} documentation is terrible on {aspect}.",
)
_OF_FIRMS = (*_JUDGEMENTS[2:4], "{name} is too expensive for most {use}.", _JUDGEMENTS[-1])
_SWITCH_CHANCE, _JUDGEMENT_CHANCE, _FIRM_CHANCE = 0.05, 0.06, 0.03


def verdicts(random: Random, slots: Mapping[str, str]) -> list[str]:
    """The sentences of one comment, mostly none. `slots` are the words that it is made from."""
    technology, said = slots["technology"], []
    pairs = [pair for pair, often in _SWITCHES.items() if technology in pair for _ in range(often)]
    if pairs and random.random() < _SWITCH_CHANCE:
        old, new = random.choice(pairs)
        said.append(random.choice(_TELLINGS).format(**slots, old=old, new=new))
    if random.random() < _JUDGEMENT_CHANCE:
        said.append(random.choice(_JUDGEMENTS).format(**slots, name=technology))
    if random.random() < _FIRM_CHANCE:
        said.append(random.choice(_OF_FIRMS).format(**slots, name=slots["firm"]))
    return said
