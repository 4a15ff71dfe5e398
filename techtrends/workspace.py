"""One data folder: its settings, its database and where everything else in it lives."""

from functools import cached_property
from pathlib import Path

from techtrends.settings.root import Settings, load_settings
from techtrends.store.database import Database
from techtrends.trends.topics import Topics, load_topics

DEMO_MARKER = "DEMO"
# Each schema and its file. Activity has its own, so that an import never holds up a reader.
DATABASES = {"main": "techtrends.db", "activity": "activity.db"}


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.snapshots = settings.data / "snapshots"

    @classmethod
    def open(cls, data: Path | None = None) -> "Workspace":
        return cls(load_settings(data))

    @cached_property
    def db(self) -> Database:
        return Database(self.settings.data / DATABASES["main"])

    @cached_property
    def activity_db(self) -> Database:
        return Database(self.settings.data / DATABASES["activity"], schema="activity")

    @property
    def topics(self) -> Topics:
        """Follows edits to the operator's file; an unchanged list is not parsed again."""
        return load_topics(self.settings.topics.file)

    @property
    def is_demo(self) -> bool:
        """Whether the posts here are made up."""
        return (self.settings.data / DEMO_MARKER).exists()

    def lock_file(self, name: str) -> Path:
        folder = self.settings.data / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{name}.lock"
