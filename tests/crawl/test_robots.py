import pytest

from techtrends.crawler.robots import Rules


@pytest.mark.parametrize(
    ("robots", "path", "allowed"),
    [
        ("\ufeffUser-agent: *\nDisallow: /", "/a", False),
        ("User-agent: *\nDisallow: /\nAllow: /open", "/open/a", True),
        ("User-agent: *\nDisallow: /a\nAllow: /a", "/a", True),
        ("User-agent: *\n\nDisallow: /*.php$", "/x/y.php", False),
        ("User-agent: *\nDisallow: /*.php$", "/x/y.php?z", True),
        ("User-agent: *\nDisallow: /\nUser-agent: techtrendsBOT/1.0\nDisallow:", "/a", True),
        ("User-agent: tech\nAllow: /\nUser-agent: *\nDisallow: /", "/a", False),
        ("User-agent: TechTrendsBot\nUser-agent: x\nDisallow: /a # no", "/a", False),
        (
            "User-agent: *\nDisallow: /a\nUser-agent: x\nAllow: /\nUser-agent: *\nAllow: /b",
            "/a",
            False,
        ),
        ("User-agent: *\nDisallow: /d/\nAllow: /d/index.html", "/d/", False),
        ("User-agent: *\nDisallow: /d/\nAllow: /d/index.html", "/d/index.html", True),
        ("User-agent: *\nCrawl-delay: 10\nUser-agent: Other\nDisallow: /", "/a", False),
        ("User-agent: *\nSitemap: /s\nDisplay: x\nUser-agent: Other\nDisallow: /", "/a", False),
        ("User-agent: *\nDisallow:\nCrawl-delay: 1\nUser-agent: Other\nDisallow: /", "/a", True),
        ("User-agent: *\rDissallow: /a", "/a", False),
        ("#" * 499_000 + "\nUser-agent: *\nDisallow: /", "/a", False),
        ("<html>A page that is no robots.txt</html>", "/a", True),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_robots_rules(robots, path, allowed):
    assert Rules(robots.encode()).allow(f"http://a.test{path}") is allowed


def test_a_crawl_delay_is_for_the_agents_above_it():
    assert Rules(b"User-agent: *\nCrawl-delay: 10\nUser-agent: x\nDisallow: /x").delay == 10
    assert Rules(b"User-agent: x\nCrawl-delay: 10\nUser-agent: *\nDisallow: /x").delay == 0
