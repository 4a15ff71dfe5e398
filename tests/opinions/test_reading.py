import random

import pytest

from techtrends.analysis.opinions.lexicon import lexicon
from techtrends.analysis.opinions.reader import OpinionReader
from techtrends.analysis.opinions.word_row import plain_words


def read(text, *names):
    found = OpinionReader(names or ["Acme"]).read(text)
    return [f"{'+' if each.is_praise else '-'}{each.aspect}" for each in found]


@pytest.mark.parametrize(
    ("text", "judged"),
    [
        ("Acme is really fast.", "+speed"),
        ("acme is way too expensive", "-price"),
        ("Acme isn’t reliable.", "-reliability"),
        ("Acme never crashes.", "+reliability"),
        ("I don't think Acme is secure.", "-security"),
        ("Acme 2.1 is a mess.", "-general"),
        ("The docs for Acme are confusing.", "-documentation"),
        ("Acme's support is slow.", "-support"),
        ("Acme's compiler is slow.", "-speed"),
        ("Acme Docs is awful.", "-general"),
        ("Acme has a steep learning curve.", "-ease"),
        ("Acme's prices are very low.", "+price"),
        ("Acme is terrible for privacy.", "-privacy"),
        ("I love Acme for its speed.", "+speed"),
        ("Acme is awful in terms of usability.", "-ease"),
        ("Acme is terrible security-wise.", "-security"),
        ("Acme is great on old hardware.", "+general"),
        ("Acme is great for UI sketches.", "+general"),
        ("I love the syntax of Acme.", "+ease"),
        ("Acme's documentation effort is awful.", "-documentation"),
        ("Acme has excellent support.", "+support"),
        ("Acme has excellent support for tables.", "+features"),
        ("Acme's Unicode support is terrible.", "-features"),
        ("Acme is a solid choice.", "+general"),
        ("I can't recommend Acme enough.", "+general"),
        ("We had nothing but trouble with Acme.", "-general"),
        ("Acme is *so* well-documented.", "+documentation"),
        ("Acme is great, but it is slow.", "-speed"),
        ("Acme used to be slow, but now it is fast.", "+speed"),
        ("That said, Acme[2] is cheap.", "+price"),
        ("Acme 3 Pro has really good shortcuts.", "+general"),
        ("We run and adore Acme.", "+general"),
        ("I like that Acme starts without a login.", "+general"),
        ("I hate that Acme needs an account.", "-general"),
        ("I hate that Acme is so slow.", "-speed"),
        ("Acme is the shit.", "+general"),
        ("I am fed up with Acme moving my buttons.", "-general"),
        ("Satisfied Acme subscriber here.", "+general"),
        ("I tried Acme last week. It is wonderful.", "+general"),
    ],
)
def test_a_judgement_has_a_side_and_an_aspect(text, judged):
    assert read(text) == [judged]


@pytest.mark.parametrize(
    ("text", "of_acme", "of_redis"),
    [
        ("Acme is great but Redis is slow.", ["+general"], ["-speed"]),
        ("I love Acme but Redis is awful.", ["+general"], ["-general"]),
        ("Acme is faster than Redis.", ["+speed"], []),
        ("Unlike Acme, Redis is cheap.", [], ["+price"]),
        ("I prefer Redis to Acme.", [], ["+general"]),
        ("Acme and Redis are both excellent.", ["+general"], ["+general"]),
    ],
)
def test_each_subject_gets_only_what_is_said_of_it(text, of_acme, of_redis):
    assert (read(text), read(text, "Redis")) == (of_acme, of_redis)


@pytest.mark.parametrize(
    "text",
    [
        "Acme's competitor is awful.",
        "I love how Acme loses my drafts.",
        "I like the idea of Acme.",
        "I hate that Acme gets no credit.",
        "I hate that Acme doesn't get more love.",
        "I hate how Acme has been treated.",
        "I hate that Acme never caught on.",
        "I love that Acme is dying.",
        "I love that Acme lost in court.",
        "Acme being slow is a myth.",
        "Acme is slow, they said.",
        "Acme is a good way to lose your job.",
        "Former happy Acme customer here.",
        "The Acme article is bad.",
        "The talk about Acme was terrible.",
        "My Acme code is terrible.",
        "Acme-based tools are slow.",
        "Acme support is bad.",
        "Acme code was mostly just slow.",
        "The Acme CSI drivers are easy to write.",
        "Acme's dominance is baffling.",
        "Anything but Acme is awful.",
        "Acme is so reliable that it only crashed three times today.",
        "I moved from Acme to Redis and it is great.",
        "Acme is a good example of this.",
        "Acme used to be great.",
        "Acme was great until May.",
        "Acme is great, until it rains.",
        "Acme is slow, according to the article.",
        "Acme is not bad.",
        "Acme is slow to innovate.",
        "Acme took too long to add tabs.",
        "Acme is easy to fool.",
        "Acme has become too powerful.",
        "So Acme is slow?",
        "If Acme is slow, add an index.",
        "Acme would be great with types.",
        "My boss says Acme is terrible.",
        "I never said that Acme is slow.",
        'He wrote: "No. Acme is awful. Really."',
        "> Acme is awful.\n\nWhy?",
        "> Acme is awful.It depends.",
        "Run it:\n\n  Acme is great",
        "```\nAcme is great\n```",
        'Acme is "fast".',
        "Acme is so reliable. /s",
        "Acme is so reliable.\n\n/s",
        "Acme is great at losing my files.",
        "Acme is great if you like waiting.",
        "Acme is great" + ", and so on" * 40,
    ],
)
def test_what_is_unclear_or_not_the_writers_own_is_left_out(text):
    assert read(text) == []


def test_a_product_is_no_part_of_its_maker():
    assert read("google docs is excellent.", "Google") == ["+general"]


def test_a_company_answers_for_what_bears_its_name():
    [found] = OpinionReader(["Acme"], is_company=True).read("Acme support is bad.")
    assert (found.is_praise, found.aspect) == (False, "support")


@pytest.mark.parametrize(
    "more", ["https://example.com/a", "[1] https://example.com", "2) The rest"]
)
def test_a_link_or_an_item_that_ran_into_a_sentence_is_not_quoted(more):
    [found] = OpinionReader(["Acme"]).read(f"Acme is great.{more}")
    assert found.sentence == "Acme is great."


def test_a_reply_that_ran_into_its_quotation_is_read():
    [found] = OpinionReader(["Acme"]).read("> Acme is awful.Honestly Acme is great.See below.")
    assert found.sentence == "Honestly Acme is great."


@pytest.mark.parametrize("name", ["C++", "C#", ".NET", "Node.js", "GPT-5", "Visual Studio", "微信"])
def test_any_name_is_found_and_marked(name):
    [found] = OpinionReader([name, "Visual"]).read(f"Well. I think {name} is easy to use.")
    marked = [found.sentence[start:end] for start, end in (found.name, found.judging)]
    assert marked == [name, "easy to use"]


def test_a_name_inside_another_is_not_the_subject():
    assert read("C++ is great. Objective-C is great. C# is great.", "C") == []


def test_the_lexicon_is_written_as_sentences_are_read():
    phrases = {phrase for listed in lexicon().glosses.values() for phrase in listed}
    assert [each for each in phrases if plain_words(" ".join(each)) != each] == []


def test_any_text_gives_only_verbatim_sentences():
    chance, reader, found = random.Random(0), OpinionReader(["Acme"]), 0
    words = [" ".join(phrase) for listed in lexicon().glosses.values() for phrase in listed]
    common = ["Acme", "Acme is", "Acme's", "I", "it", "but", "great", "has", *".,-()\"'*\n\xadİß🙂"]
    for _ in range(3000):
        parts = (chance.choice(chance.choice([words, common, common])) for _ in range(9))
        text = "".join(part + chance.choice([" ", " ", " ", ""]) for part in parts)
        for each in reader.candidates(text):
            found += 1
            assert each.sentence in text
            assert each.sentence[slice(*each.name)] == "Acme"
            assert each.name[1] <= each.judging[0] or each.judging[1] <= each.name[0]
            assert 0 < each.clarity < 1
    assert found > 20
