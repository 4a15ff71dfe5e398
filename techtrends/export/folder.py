"""Writing Parquet files into a folder, so that it never passes for whole when it is not."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from techtrends.batches import chunked
from techtrends.errors import InvalidInput, Unavailable
from techtrends.export.schemas import SCHEMAS
from techtrends.files import flush
from techtrends.formats.export_label import ExportLabel
from techtrends.formats.parquet import label_of
from techtrends.locks import alone
from techtrends.model import Period
from techtrends.store.exporting import Batch

# A fixed name, so that a killed export's leftovers go with the next one.
_DRAFTS = ".techtrends-export"
# A row group is all in memory at once.
_GROUP_BYTES = 2**24
# Dictionaries and statistics of these would only cost time.
_PROSE = ("title", "url", "body", "extracted", "text", "html", "sentence")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives a place for `write_table`. The tables move from there once all are written."""
    is_new, drafts = not folder.exists(), folder / _DRAFTS
    if not (is_new or folder.is_dir()):
        raise InvalidInput(f"{folder} is a file; name a folder.")
    files = {name: folder / f"{name}.parquet" for name in SCHEMAS}
    try:
        _refuse_others(files.values())
        drafts.mkdir(parents=True, exist_ok=True)
        with alone(drafts / "lock") as is_alone:
            if not is_alone:
                raise Unavailable(f"Another export is writing to {folder}.")
            try:
                yield drafts
                _refuse_others(files.values())
                # posts.parquet goes first and comes last, and old tables never lie beside new ones.
                for file in files.values():
                    file.unlink(missing_ok=True)
                for name in reversed(files):
                    (drafts / name).replace(files[name])
                flush(folder)
            finally:
                shutil.rmtree(drafts, ignore_errors=True)
    except OSError as error:
        raise Unavailable(
            f"Nothing was exported to {folder}: {error.strerror or error}."
        ) from error
    finally:
        if is_new:
            with suppress(OSError):  # unless it is empty
                folder.rmdir()


def write_table(
    drafts: Path, name: str, batches: Iterable[Batch], periods: Sequence[Period] = ()
) -> int:
    """Returns the number of rows."""
    schema, rows = SCHEMAS[name], 0
    plain = [column for column in schema.names if column not in _PROSE]
    options = {"compression": "zstd", "use_dictionary": plain, "write_statistics": plain}
    tables = (_typed(batch, schema) for batch in batches)
    with (drafts / name).open("wb") as file, pq.ParquetWriter(file, schema, **options) as writer:
        for group in chunked(filter(len, tables), lambda table: table.nbytes, _GROUP_BYTES):
            writer.write_table(pa.concat_tables(group))
            rows += sum(map(len, group))
        writer.add_key_value_metadata(ExportLabel(name, rows, list(periods)).as_metadata())
    flush(drafts / name)
    return rows


def _typed(batch: Batch, schema: Any) -> Any:
    def column(field: Any) -> Any:
        # A time may come as seconds or as text, and SQLite's flags are numbers.
        if pa.types.is_timestamp(field.type) or pa.types.is_boolean(field.type):
            return pa.array(batch[field.name]).cast(field.type)
        return pa.array(batch[field.name], field.type)

    is_empty = not any(map(len, batch.values()))
    return schema.empty_table() if is_empty else pa.table([*map(column, schema)], schema=schema)


def _refuse_others(files: Iterable[Path]) -> None:
    for file in files:
        if file.exists() and not label_of(file):
            raise InvalidInput(
                f"{file} is not as an export wrote it, so it was left alone and nothing was"
                " exported. Move it, or name another folder."
            )
