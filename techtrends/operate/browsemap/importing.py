"""Loading logs of activity from files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from techtrends.analysis.browsemap import keys
from techtrends.batches import batched
from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.records import BadRow, FileRow
from techtrends.formats.rows import RowFile
from techtrends.store.browsemap import activity
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.workspace import Workspace

_COLUMNS = ("visitor", "entity", "key", "action", "time")
_ROWS_AT_ONCE = 25_000


@dataclass
class Imported:
    added: int = 0
    # Stored already, or erased by their visitor.
    known: int = 0
    too_old: int = 0


def import_file(
    workspace: Workspace,
    path: Path,
    now: int,
    report: Callable[[BadRow], None],
    advance: Callable[[int], None],
) -> Imported:
    oldest = workspace.settings.activity.oldest_kept(now) or 0
    outcome = Imported()

    def rows_to_keep() -> Iterator[ActivityRow]:
        for row in _rows(path, advance):
            if isinstance(row, BadRow):
                report(row)
            elif row.time < oldest:
                outcome.too_old += 1
            else:
                yield row

    rows = rows_to_keep()
    for batch in batched(rows, _ROWS_AT_ONCE):
        with workspace.activity_db.write() as connection:
            added = activity.add_imported(connection, batch)
        outcome.added += added
        outcome.known += len(batch) - added
    return outcome


def _rows(path: Path, advance: Callable[[int], None]) -> Iterator[ActivityRow | BadRow]:
    file = RowFile(path, _COLUMNS)
    if file.header and (absent := [name for name in _COLUMNS if name not in file.header.names]):
        raise InvalidInput(f"the header has no column {', '.join(absent)}")
    for row in file.rows(advance):
        try:
            yield row if isinstance(row, BadRow) else _parse(file, row)
        except InvalidInput as error:
            yield BadRow(row.line, str(error))


def _parse(file: RowFile, row: FileRow) -> ActivityRow:
    entity = keys.checked_entity(values.required_text(row, "entity"))
    return ActivityRow(
        keys.checked_visitor(values.required_text(row, "visitor")),
        entity,
        keys.checked_key(entity, values.required_text(row, "key")),
        keys.checked_action(values.required_text(row, "action")),
        file.required_time(row, "time"),
    )
