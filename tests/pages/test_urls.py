import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.preprocess.urls import canonical_key, site_of

SAME = [
    "https://a.example https://a.example/?hn https://a.example/?source=hn https://a.example?s=hn"
    " https://a.example/?ref=a-digest https://a.example/?src=show-hn-2 https://a.example/?reddit"
    " https://a.example/?via=ann https://a.example/?hn=2 https://a.example/?from=HN",
    "https://a.example/tides https://a.example/tides?hn2 https://a.example/tides?rdt_cid=4&ttclid=x"
    " https://a.example/tides?src=r%2Fprogramming https://a.example/tides?via=b.example"
    " https://a.example/tides?s=09 https://a.example/tides?si=aB3dEf6hIj9lMn_p",
    "https://a.example/why-we-moved https://a.example/why-we-moved?gi=0123456789ab"
    f" https://a.example/why-we-moved?source=friends_link&sk={'0f' * 16}"
    " https://a.example/why-we-moved?mod=hp_lead https://a.example/why-we-moved?reddit=rust"
    " https://a.example/why-we-moved?s=r https://a.example/why-we-moved?source=user_profile---4",
    "https://a.example/posts/tides https://a.example/posts/tides/?ref=rp",
    "https://a.example/read.php?id=4 https://a.example/read.php?id=4&source=rss",
    "https://github.com/ann/tool https://github.com/ann/tool?hn https://github.com/ann/tool?src=hn",
    "https://ann.medium.com/why-we-moved-0a1b https://ann.medium.com/why-we-moved-0a1b?new=1",
    "https://a.example/post/ https://a.example/post/?ref=news.example http://WWW.a.example:80/post",
    "https://a.example/p?id=1&b=2 https://a.example/p?b=2&utm_source=x&id=1&fbclid=y#comments",
    "https://a.example/ https://m.a.example/index.html https://a.example#:~:text=a%20b",
    "https://a.example/café https://a.example/caf%c3%a9 https://user@a.example./caf%C3%A9?",
    "https://bücher.example/~x https://xn--bcher-kva.example/%7Ex",
    "https://a.example/why-we-moved https://a.example/why-we-moved/amp/"
    " https://amp.a.example/why-we-moved?amp=1 https://a.example/why-we-moved?source=rss"
    " https://www.google.com/amp/s/a.example/why-we-moved.amp"
    " https://a-example.cdn.ampproject.org/c/s/a.example/amp/why-we-moved",
    "https://arxiv.org/abs/1706.03762 http://arxiv.org/pdf/1706.03762v5.pdf",
    "https://youtu.be/aB_c-123456?t=9 https://m.youtube.com/watch?list=L&v=aB_c-123456"
    " https://www.youtube.com/shorts/aB_c-123456",
    "https://github.com/Ann/Tool https://github.com/ann/tool.git"
    " https://github.com/ann/tool?tab=readme-ov-file#usage",
    "https://mobile.twitter.com/ann/status/12?s=20 https://x.com/Ann/status/12",
    "https://old.reddit.com/r/rust/comments/ab1/a_title/ https://reddit.com/comments/ab1",
    "https://en.m.wikipedia.org/wiki/Tide https://en.wikipedia.org/wiki/Tide#History",
    "https://open.substack.com/pub/ann/p/tides?r=1 https://ann.substack.com/p/tides",
    "https://a.example/ https://a.example/#top https://a.example/#section-2 https://a.example/#!/",
    "https://a.example/b/c https://a.example/b/./x/../c https://a.example/b/c?output=amp",
    "https://a.example/paper.pdf https://a.example/paper.pdf#page=3",
    "https://arxiv.org/abs/2301.00001 https://doi.org/10.48550/arXiv.2301.00001",
    "https://redd.it/ab1 https://reddit.com/comments/ab1",
    "https://en.wikipedia.org/wiki/C%2B%2B https://en.wikipedia.org/wiki/C++#/media/File:A.png",
    "https://openreview.net/pdf?id=a https://openreview.net/forum?id=a",
    "https://player.vimeo.com/video/12 https://vimeo.com/12",
    "https://dl.acm.org/doi/pdf/10.1145/1.2 https://dl.acm.org/doi/10.1145/1.2",
    "https://biorxiv.org/content/10.1101/20.1v2.full.pdf https://biorxiv.org/content/10.1101/20.1",
]
DIFFERENT = [
    "https://a.example/ https://a.example/?s=search https://a.example/?s=reddit"
    " https://a.example/?s=hnsw https://a.example/?s=go https://a.example/?source=file.c"
    " https://a.example/?src=https://b.example https://a.example/?hn=41002195"
    " https://a.example/?mod=forum https://a.example/?ref=main https://a.example/?source=nasa",
    "https://a.example/how-it-works https://a.example/how-it-works?source=file.c"
    " https://a.example/how-it-works?source=rss.c https://a.example/how-it-works?s=search"
    " https://a.example/how-it-works?ref=v2 https://a.example/how-it-works?cid=39"
    " https://a.example/how-it-works?from=2020-01-01 https://a.example/how-it-works?sk=wall",
    "https://a.example/f https://a.example/f?ref=branch https://a.example/f?si=2",
    "https://git.example/?ref=branch https://git.example/?ref=other",
    "https://a.example/a-b-c/-/raw/f?ref=branch https://a.example/a-b-c/-/raw/f?ref=rss-fix",
    "https://a.example/a-b-c/index.php?mod=forum https://a.example/a-b-c/index.php?mod=wiki",
    "https://a.example/tag/a-b-c?source=reddit https://a.example/tag/a-b-c?source=lobsters",
    "https://a.example/convert?from=rss https://a.example/convert?from=email",
    "https://a.example/#rfc8200 https://a.example/#rfc7540 https://a.example/#tides https://a.example",
    "https://a.example/app#page=a https://a.example/app#page=b https://a.example/app#F!a",
    "https://a.example/notes#5047 https://a.example/notes#8422 https://a.example/notes",
    "https://mobile.blogspot.com/ https://m.blogspot.com/ https://amp.blogspot.com/",
    "https://a.example/.well-known/a https://a.example/well-known/a https://a.example/.a",
    "https://openreview.net/pdf?id=a https://openreview.net/pdf?id=b",
    "https://g.example/forum/#!topic/a/1 https://g.example/forum/#!topic/a/2 https://g.example/forum",
    "https://a.example/#/one https://a.example/#/two https://a.example/#id=3 https://a.example/",
    "https://a.example/#First%20post https://a.example/#Second%20post",
    "https://a.example/?p=1 https://a.example/?p=2 https://a.example/?P=1",
    "https://a.example/A https://a.example/a https://a.example:8443/a https://b.a.example/a",
    "https://a.example/a%2Fb https://a.example/a/b",
    "https://a.example/?x=1&x=2 https://a.example/?x=2&x=1 https://a.example/?x=1%26x=2",
    "https://git.example/f?ref=main https://git.example/f?ref=v1.x https://git.example/f?ref=rss-fix",
    "https://a.example/list?source=reddit https://a.example/list?source=lobsters",
    "https://a.example/tags/amp https://a.example/tags https://a.example/amp https://a.example",
    "https://amp.dev/x https://m.dev/x https://m.github.io/x https://amp.github.io/x",
    "https://github.com/ann/a-b-c/amp https://github.com/ann/a-b-c",
    "https://github.com/ann/tool/blob/main/A.md https://github.com/ann/tool/blob/main/a.md",
    "https://youtu.be/abcdefghijk https://youtu.be/Abcdefghijk",
    "https://youtube.com/embed/videoseries?list=1 https://youtube.com/embed/videoseries?list=2",
    "https://reddit.com/r/a/comments/ab1/t/ https://reddit.com/r/a/comments/ab1/t/c9/",
]


@pytest.mark.parametrize("urls", SAME)
def test_addresses_of_one_page_share_a_key(urls):
    keys = set(map(canonical_key, urls.split()))
    assert len(keys) == 1
    assert None not in keys


@pytest.mark.parametrize("urls", DIFFERENT)
def test_different_pages_never_merge(urls):
    assert len(set(map(canonical_key, urls.split())) - {None}) == len(urls.split())


@pytest.mark.parametrize(
    "url",
    [
        "",
        "/relative",
        "javascript:alert(1)",
        "ftp://a.example/x",
        "http://",
        "http://a.example:99999/",
        "http://a.example/\ud800",
        "http://a.example/" + "x" * 9000,
    ],
    ids=range(8),
)
def test_unusable_addresses_have_no_key(url):
    assert canonical_key(url) is None


def test_site_is_the_host_without_www():
    assert site_of("HTTPS://someone@WWW.A.Example:8080/x") == "a.example"


PIECES = st.sampled_from([*"/?#&=%.:@[]!; é\\", "amp", "a-b-c", "%2f", "ref", "watch", "v=", "abs"])


@given(
    st.sampled_from(["a.example", "youtu.be", "github.com", "doi.org", "x.substack.com", ""]),
    st.lists(PIECES | st.text(max_size=3)).map("".join),
)
def test_any_text_is_keyed_alike_under_both_schemes(host, rest):
    assert canonical_key(f"http://{host}/{rest}") == canonical_key(f"https://{host}/{rest}")
