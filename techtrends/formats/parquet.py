"""Rows from Parquet, a slice at a time. A row's number stands for its line."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from techtrends.errors import InvalidInput
from techtrends.formats.export_label import ExportLabel
from techtrends.formats.records import CHUNK_ROWS, CHUNK_SIZE, BadRow, FileRow, column_name

# Nothing is made from these, and `words` is 40% of the whole-site dump.
_NEVER_READ = ("words", "kids", "parts", "poll")
_DAMAGE = (pa.ArrowException, OSError)


class Slice(NamedTuple):
    """Rows that are still columns, in which form they pass cheaply to another process."""

    first: int
    batch: Any
    # In our own export, an empty text is not a missing one.
    is_export: bool

    def rows(self) -> Iterator[FileRow | BadRow]:
        names = list(map(column_name, self.batch.schema.names))
        try:
            plain = _as_exported if self.is_export else _plain
            columns = [plain(column).to_pylist() for column in self.batch.columns]
        except (ValueError, OverflowError, pa.ArrowException) as error:
            yield from self._by_halves(error)
            return
        for line, cells in enumerate(zip(*columns, strict=True), self.first):
            yield FileRow(line, dict(zip(names, cells, strict=False)))

    def _by_halves(self, error: Exception) -> Iterator[FileRow | BadRow]:
        if half := len(self.batch) // 2:
            yield from Slice(self.first, self.batch[:half], self.is_export).rows()
            yield from Slice(self.first + half, self.batch[half:], self.is_export).rows()
        else:
            yield BadRow(self.first, f"a value cannot be read ({error})")


def column_names(path: Path) -> list[str]:
    with _open(path) as file:
        return list(map(column_name, file.schema_arrow.names))


def label_of(path: Path) -> ExportLabel | None:
    """None for any file but a table as `export` wrote it."""
    try:
        with _open(path) as file:
            return ExportLabel.among(file.metadata.metadata or {}, file.metadata.num_rows)
    except InvalidInput:
        return None


def slices(path: Path, advance: Callable[[int], None] | None) -> Iterator[Slice | BadRow]:
    """Damage costs the rest of its row group, and no more."""
    size, done, is_export = path.stat().st_size, 0, label_of(path) is not None
    with _open(path) as file:
        wanted = [name for name in file.schema_arrow.names if column_name(name) not in _NEVER_READ]
        for number in range(file.num_row_groups):
            group = file.metadata.row_group(number)
            end = done + group.num_rows
            fitting = CHUNK_SIZE * group.num_rows // max(group.total_byte_size, 1)
            rows = max(1, min(CHUNK_ROWS, fitting))
            try:
                for batch in file.iter_batches(rows, [number], wanted, use_threads=False):
                    yield Slice(done + 1, batch, is_export)
                    done += len(batch)
                    if advance:
                        advance(size * len(batch) // file.metadata.num_rows)
            except _DAMAGE as error:
                yield BadRow(done + 1, f"the file is damaged from here to row {end} ({error})")
            done = end


def _open(path: Path) -> Any:
    try:
        # Without a buffer, a column's whole row group is read at once.
        return pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False)
    except _DAMAGE as error:
        raise InvalidInput(f"this Parquet file is damaged or cut short ({error})") from error


def _as_exported(column: Any) -> Any:
    """The column as an export in JSON Lines has it."""
    return column.cast(_with_times_as_text(column.type))


def _with_times_as_text(kind: Any) -> Any:
    if pa.types.is_list(kind):
        return pa.list_(_with_times_as_text(kind.value_type))
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, _with_times_as_text(field.type)) for field in kind])
    return pa.string() if pa.types.is_timestamp(kind) else kind


def _plain(column: Any) -> Any:
    """The column as JSON would give it: times in seconds, and null for what is empty."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    kind = column.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return column.cast(pa.timestamp("s"), safe=False).cast(pa.int64())
    if pa.types.is_list(kind):
        return column.cast(_with_times_as_text(kind))
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return _null_for(float("nan"), column.cast(pa.float64()))
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        return _null_for("", column.cast(pa.string()))
    return column


def _null_for(empty: str | float, column: Any) -> Any:
    return pc.if_else(pc.is_in(column, pa.array([empty])), None, column)
