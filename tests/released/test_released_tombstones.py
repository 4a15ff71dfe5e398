"""The release noted no cause of an erasure, but some could only be the operator's."""

import sqlite3
from contextlib import closing

from tests.released.test_released_data import unpack

RECORD = """
DELETE FROM removed_sites;
DELETE FROM tombstones;
INSERT INTO tombstones VALUES ('reddit', 'a'), ('feeds', 'b'), ('imported', 'c');
INSERT OR REPLACE INTO state (key, value) VALUES ('health.reddit', '{}'), ('health.feeds', '{}');
"""


def test_what_only_the_operator_can_have_erased_outlasts_a_lifting_of_the_rest(cli, data):
    with closing(sqlite3.connect(unpack("folder.tar.gz", data) / "techtrends.db")) as connection:
        connection.executescript(RECORD)
    cli("remove", "--undo", "--unexplained")
    assert cli("remove", "--list").stdout.splitlines() == [
        "feeds:b\tremoved",
        "imported:c\tremoved",
    ]
