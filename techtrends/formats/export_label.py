"""What a table of a Parquet export says of itself, in its file's metadata."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from techtrends.errors import InvalidInput
from techtrends.model import Period

# The others are worked out from these by a build.
IMPORTED_TABLES = ("posts", "comments")
_KEY = b"techtrends"


@dataclass
class ExportLabel:
    table: str
    # Other programs copy metadata along with any part of the rows, of which it is not true.
    rows: int
    # Those that its posts or comments were collected for. They travel with the rows, so that no
    # order or choice of files can bring in one without the other.
    periods: list[Period]

    def as_metadata(self) -> dict[bytes, bytes]:
        return {_KEY: TypeAdapter(ExportLabel).dump_json(self)}

    @staticmethod
    def among(metadata: Mapping[bytes, bytes], rows: int) -> "ExportLabel | None":
        try:
            label = TypeAdapter(ExportLabel).validate_json(metadata.get(_KEY, b""))
        except ValidationError:
            return None
        return label if label.rows == rows else None


def files_to_import(folder: Path) -> list[Path]:
    files = [folder / f"{table}.parquet" for table in IMPORTED_TABLES]
    if missing := [file.name for file in files if not file.is_file()]:
        raise InvalidInput(
            f"{folder} is no whole export, as it lacks {' and '.join(missing)}. To import other"
            " files, name them."
        )
    return files
