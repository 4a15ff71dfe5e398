import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from techtrends.errors import InvalidInput
from techtrends.operate.delivery.addresses import check_address, kind_of
from techtrends.operate.delivery.attempt import attempt
from techtrends.operate.delivery.markup import DiscordMarkup, InertMarkup, SlackMarkup
from techtrends.operate.delivery.message import SpikeFigures, WatchMessage
from techtrends.operate.delivery.over_http import webhook_body
from techtrends.operate.delivery.wording import headed, heading, length_of
from techtrends.store.watches.letters import Recipient
from techtrends.times import DAY
from tests.delivery.items import a_comment, a_post
from tests.standins.receivers import Discord, MailServer, Receiver, Slack
from tests.standins.web import Response

HOSTILE = [
    *("<!channel>", "<@U1>", "<@&12>", "<#C1>", "@everyone", "@here", "&lt;!here&gt;", "@**all**"),
    *("<https://evil.example|bank>", "[bank](https://evil.example)", "<a href=x>", "*", "**"),
    *("`", "```", "_", "||", "~~", "\\", "\n# ", "\r\nBcc: x@evil.example", "\u202e", "😀", " "),
    "=?utf-8?q?=0D=0ABcc:_x?=",
]
hostile = st.lists(st.sampled_from(HOSTILE), max_size=40).map("".join)


def message(*results, kind="match", **fields):
    return WatchMessage("ours", "zorblax", kind, list(results), **fields)


def strangers(text, count=1):
    url = f"https://blog.example/{text}"
    post = a_post(title=text, snippet=f"A {text}", url=url, source="rss", channel=text)
    return message(post, *(a_comment(100 + n, 1, text, author=text) for n in range(count)))


def send(address, told):
    receipt = attempt(Recipient(1, "ours", check_address(address), "", 0, None), "msg_1", told)
    assert receipt.error is None


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("s3cret@example.org", "scheme"),
        ("hooks.slack.com/services/T/B/s3cret", "scheme"),
        ("https:///s3cret", "host"),
        ("https://a.example:99999/s3cret", "port"),
        ("https://[s3cret/", "host"),
        ("https://a.example/s3cret https://b.example", "space"),
        ("https://a.example/s3cret\nHost: b", "line break"),
        ("https://hooks.slack.com/services/s3cret", "Slack"),
        ("https://app.slack.com/client/T1/s3cret", "Slack"),
        ("https://discord.com/channels/1/s3cret", "Discord"),
        ("ftp://me:s3cret@a.example", "no known service"),
        ("tgram://s3cret", "Telegram"),
        ("mailto://me:s3cret@a.example?to=nobody", "E-Mail"),
        ("ntfy://", "ntfy"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(address, cause, caplog):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        check_address(address)
    assert "s3cret" not in f"{refusal.value} {caplog.text}"


def test_only_the_host_tells_a_service():
    for host in ("hooks.slack.com.a.example", "hooks.slack.com@a.example", "a.example/discord.com"):
        assert kind_of(f"https://{host}/services/T/B/x") == "webhook"


@pytest.mark.parametrize("host", ["hooks.slack.com", "hooks.slack-gov.com", "HOOKS.Slack.com:443"])
def test_slack_reads_a_thread_together(serve, host):
    slack = serve(Slack(), *Slack.HOSTS)
    send(f" https://{host}/services/T/B/x\n", message(a_post(), a_post(2, "Other"), a_comment()))
    item = "https://news.ycombinator.com/item?id="
    assert slack.taken[0].split("\n\n")[:2] == [
        "*ours: 3 new matches*",
        "*Zorblax 2.0 is out*\n"
        f"on Hacker News · 120 votes · 1 comment · <{item}1|thread>"
        " · <https://blog.example/1|blog.example>\n"
        f"> We run zorblax at work.\nby ada · <{item}100|read it>",
    ]


@pytest.mark.parametrize(
    "address",
    [
        "discord.com/api/webhooks/1/x?thread_id=7",
        "discordapp.com/api/webhooks/1/x?wait=false&thread_id=7",
        "ptb.discord.com/api/v10/webhooks/1/x/slack?thread_id=7",
        "canary.discordapp.com/api/webhooks/1/x/?thread_id=7",
    ],
)
def test_discord_works_as_pasted(serve, address):
    discord = serve(Discord(), address.partition("/")[0])
    send(f"https://{address}", message(a_post()))
    assert discord.requests[0].query == {"thread_id": "7", "wait": "true"}
    assert discord.taken[0]["allowed_mentions"] == {"parse": []}


@given(hostile, st.integers(0, 30))
def test_strangers_cannot_mark_up_slack(text, count):
    written = headed(strangers(text, count), SlackMarkup(), 3999)
    assert length_of(written) < 4000 and "thread>" in written
    ours = r"<https://[^\s|<>]+\|(thread|read it|blog\.example)>|^> |&(amp|lt|gt);|^\*|\*$"
    assert not re.search(r"[<>&*`~]|@\w", re.sub(ours, "", written, flags=re.MULTILINE))


@given(hostile, st.integers(0, 30))
def test_strangers_cannot_mark_up_discord(text, count):
    written = headed(strangers(text, count), DiscordMarkup(), 2000)
    assert length_of(written) <= 2000 and not re.search(r"@[\w&]|\|\|", written)
    page = MarkdownIt().enable("strikethrough").render(written)
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "strong", "a", "blockquote"}
    assert page.count("<strong>") == 2
    assert set(re.findall(r">([^<]*)</a>", page)) <= {"thread", "read it", "blog.example"}


@pytest.mark.parametrize("markup", [SlackMarkup(), DiscordMarkup(), InertMarkup()])
@pytest.mark.parametrize(
    ("link", "written"),
    [
        ("https://uni.example/~ada/_b_/@c", "https://uni.example/%7Eada/%5Fb%5F/%40c"),
        ("https://wiki.example/Kiln(oven)#top", "https://wiki.example/Kiln%28oven%29#top"),
        ("https://b\u0430nk.example/login", "https://xn--bnk-6cd.example/login"),
        ("https://bank.example@evil.example", "https:\u200b//bank.example@\u200bevil.example"),
    ],
)
def test_a_quoted_link_leads_where_it_seems_to(markup, link, written):
    assert markup.text(f"See {link}, or not.") == f"See {written}, or not."


@given(hostile)
def test_inert_text_is_no_markup(text):
    written = InertMarkup().text(" ".join(text.split()))
    assert not re.search(r"@\w|[<>]|&\w+;", written)
    assert set(re.findall(r"<(\w+)", MarkdownIt().renderInline(written))) == set()


@pytest.mark.parametrize(
    ("host", "address", "limit"),
    [
        ("discord.com", "discord://1/x", 2000),
        ("discord.com", "discord://1/x?format=markdown", 2000),
        ("hooks.slack.com", "slack://T0/B0/x", 35000),
        ("hooks.slack.com", "slack://T0/B0/x?blocks=yes", 3000),
        ("api.telegram.org", "tgram://123456789:abcdefg_hijklmnop/12345", 4096),
        ("ntfy.sh", "ntfy://topic", 4096),
    ],
)
def test_apprise_services_get_no_mention_and_no_more_than_they_take(serve, host, address, limit):
    service = serve(Receiver(Response("ok" if "slack" in host else "{}")), host)
    send(address, strangers("я" * 50 + "".join(HOSTILE), 40))
    [taken] = [json.loads(request.body) for request in service.requests]
    texts = [json.loads(each) for each in re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(taken))]
    assert not re.search(r"@[\w&]|<[!@#]|<a |<https://evil|\]\(https://evil", " ".join(texts))
    assert "item?id" in (longest := max(texts, key=len)).replace("\\", "")
    assert len(longest.encode() if host == "ntfy.sh" else longest) <= limit
    assert "allow_mentions" not in taken


def test_a_refusal_by_ntfy_is_named_by_its_status(serve):
    serve(Receiver(Response('{"code": 42908, "error": "daily quota"}', status=429)), "ntfy.sh")
    receipt = attempt(Recipient(1, "ours", "ntfy://topic", "", 0, None), "1", message(a_post()))
    assert receipt.error == "ntfy answered with HTTP status 429."


def test_an_e_mail_keeps_its_text_and_gains_no_header(serve):
    server, title = serve(MailServer()), "Vec<T> in café\r\nBcc: x@evil.example =?utf-8?q?=0A?="
    send(server.address, message(a_post(title=title), a_comment(snippet="Write to a@b.example")))
    [mail] = server.taken
    assert server.envelopes[0].rcpt_tos == ["team@example.org"] and "Bcc" not in mail
    assert mail["Subject"].startswith("ours: 2 new matches – Vec") and "\n" not in mail["Subject"]
    assert mail.get_content_type() == "text/plain"
    for part in ("Vec<T> in café", "a@b.example", "120 votes", "item?id=1\n", "item?id=100"):
        assert part in mail.get_content().replace("\r", "")


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://bank.example@evil.example", "//"])
def test_an_address_that_is_not_plainly_a_page_is_not_linked(url):
    assert "<" not in headed(message(a_post(url=url, discussion=url)), SlackMarkup(), 3999)


def test_what_is_left_out_is_counted():
    posts = [a_post(n, f"Post {n}", snippet="語" * 300) for n in range(100)]
    flood = message(a_post(title="x" * 30_000), *posts, kind="flood", more=899)
    data = json.loads(body := webhook_body(flood))["data"]
    assert 18_000 < len(body) < 20_000 and len(data["results"]) + data["more"] == 1000
    written = headed(flood, DiscordMarkup(), 2000)
    assert written.startswith("**ours: a flood of 1,000 matches**")
    assert written.endswith(f"…and {1000 - written.count('[thread]')} more.")


@pytest.mark.parametrize("filler", ["word ", "語語語語語"])
@pytest.mark.parametrize("before", [0, 30, 60])
def test_a_shortened_passage_keeps_the_match(filler, before):
    text = filler * before + "zorblax " + filler * (60 - before)
    comment = a_comment(snippet=text, highlights=[(5 * before, 5 * before + 7)])
    written = headed(message(comment), SlackMarkup(), 400)
    assert "zorblax" in written and "…" in written


def test_a_spike_states_its_figures():
    spike = message(a_post(), kind="spike", spike=SpikeFigures(40, 3.2, 0, DAY))
    assert heading(spike) == "ours: a spike of 40 matches on 1970-01-01, where about 3 is usual"
    assert json.loads(webhook_body(spike))["data"]["spike"]["count"] == 40
