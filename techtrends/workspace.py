"""One data folder: its settings, its database and where everything else in it lives."""

from functools import cached_property
from pathlib import Path

from techtrends.analysis.topics.tagger import Topics
from techtrends.analysis.topics.topic_list import TopicList
from techtrends.errors import Unavailable
from techtrends.settings.root import Settings, load_settings
from techtrends.store.damage import QUICKLY_READ_BYTES, Damage
from techtrends.store.database import Database
from techtrends.store.holdings import Holdings
from techtrends.store.privacy import make_private

DEMO_MARKER = "DEMO"
# Each schema and its file. Activity has its own, so that an import never holds up a reader.
DATABASES = {"main": "techtrends.db", "activity": "activity.db"}


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.snapshots = settings.data / "snapshots"
        self.topic_list = TopicList(settings.topics.file, settings.data)
        self.holdings = Holdings(settings.data / DATABASES["main"], self.snapshots)
        make_private(settings.data, settings.data / DATABASES["main"])

    @classmethod
    def open(cls, data: Path | None = None) -> "Workspace":
        return cls(load_settings(data))

    @cached_property
    def db(self) -> Database:
        self.holdings.check_file()
        db = Database(self.settings.data / DATABASES["main"])
        try:
            self.holdings.check(db)
        except Unavailable:
            db.close()
            raise
        return db

    @cached_property
    def activity_db(self) -> Database:
        """Only its uses fail if it is damaged, so that everything else can go on without it."""
        return Database(self.settings.data / DATABASES["activity"], "activity", lazy=True)

    def close(self) -> None:
        """Let go of the databases that are open. Their next use opens them again."""
        for opened in vars(self).values():
            if isinstance(opened, Database):
                opened.close()

    def check(self) -> None:
        """Raise `Unavailable` if the main database is known to be damaged or lost. It is cheap."""
        if self.holdings.known_loss():
            self.check_holdings()
        self.db.check()

    def check_holdings(self) -> None:
        """Count the posts, and raise `Unavailable` if many have gone that were not removed."""
        self.holdings.check_file()
        self.holdings.check(self.db)

    def look_for_damage(self, whatever_the_size: bool = False) -> None:
        """Read every page of both databases, and note the result for every other process."""
        for path in (self.settings.data / name for name in DATABASES.values()):
            size = path.stat().st_size if path.exists() else 0
            if size and (whatever_the_size or size <= QUICKLY_READ_BYTES):
                Damage(path).look()

    def activity_problem(self) -> str | None:
        """Why activity.db can't be used, and what to do about it."""
        try:
            with self.activity_db.read():
                self.activity_db.check()
        except Unavailable as error:
            return str(error)
        return None

    @property
    def topics(self) -> Topics:
        return self.topic_list.topics()

    @property
    def is_demo(self) -> bool:
        """Whether the posts here are made up."""
        return (self.settings.data / DEMO_MARKER).exists()

    def lock_file(self, name: str) -> Path:
        folder = self.settings.data / "locks"
        self.settings.data.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        return folder / f"{name}.lock"
