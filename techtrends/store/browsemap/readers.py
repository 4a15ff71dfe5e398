"""How many readers and addresses are behind the latest activity."""

from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.times import DAY

_LATEST_ROWS = 5000


class Crowd(NamedTuple):
    readers: int
    # On the day that had most, since hashes of different days can't be compared.
    addresses: int


def crowd(connection: Connection) -> Crowd:
    """Imported rows have no address, and are left out."""
    row = connection.exec_driver_sql(
        """
        WITH latest AS (
            SELECT * FROM (SELECT visitor, time, address FROM activity ORDER BY id DESC LIMIT ?)
            WHERE address != 0
        )
        SELECT (SELECT count(DISTINCT visitor) FROM latest), coalesce(max(addresses), 0)
        FROM (SELECT count(DISTINCT address) AS addresses FROM latest GROUP BY time / ?)
        """,
        (_LATEST_ROWS, DAY),
    )
    return Crowd(*row.one())
