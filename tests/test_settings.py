import pytest

from techtrends.errors import InvalidInput
from techtrends.settings.root import load_settings


def test_the_environment_overrides_one_key_of_the_file(data, monkeypatch):
    text = "[fetch]\r\nmax_age_days = 3\r\nhost_delay_seconds = 4\r\n"
    (data / "techtrends.toml").write_text(text, encoding="utf-8-sig")
    monkeypatch.setenv("TECHTRENDS_FETCH__MAX_AGE_DAYS", "9")
    fetch = load_settings().fetch
    assert (fetch.max_age_days, fetch.host_delay_seconds) == (9, 4)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[fetch]\nmax_age = 3", "fetch.max_age"),
        ("[fetsh]\nmax_age_days = 3", "fetsh"),
        ("[popularity]\nvotes = -1", "popularity.votes"),
        ("[cache]\nmemcached = 'nowhere'", "cache.memcached"),
        ("[fetch", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_file_is_named(data, cli, text, named):
    (data / "techtrends.toml").write_text(text)
    assert named in cli("status", status=1).stderr


@pytest.mark.parametrize(
    ("name", "named"),
    [("FETCH__DELAY", "fetch.delay"), ("FETSH__DELAY", "TECHTRENDS_FETSH__DELAY")],
)
def test_a_mistake_in_the_environment_is_named(monkeypatch, name, named):
    monkeypatch.setenv(f"TECHTRENDS_{name}", "1")
    with pytest.raises(InvalidInput, match=named):
        load_settings()
