"""The cells of an xlsx workbook, as text."""

import datetime
import io
import warnings
import zipfile
from contextlib import closing
from itertools import zip_longest
from typing import Any

from bot.files.delimited import unguarded
from rules.errors import Malformed, Refusal
from rules.reading.tables.header import MAX_COLUMNS

MAX_UNPACKED = 10 * 2**20
MAX_TABS = 20
# Formatting alone makes rows exist, so many more are looked through than may be filled.
_ROWS_SEARCHED = 5000

Cells = list[list[str]]


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> dict[str, Cells]:
    """Each visible tab by its title, the one that was open first."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            results, formulas = _tabs(data, results=True), _tabs(data, results=False)
    except Refusal:
        raise
    except Exception as fault:
        # openpyxl passes on whatever its zip, XML and number readers raise.
        raise Malformed("That workbook is damaged. Save it again as xlsx or CSV.") from fault
    return {title: _merged(results[title], formulas[title]) for title in results}


def _check_archive(data: bytes) -> None:
    """By the sizes that the archive states: `zipfile` never unpacks a part past its own."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Malformed(f"That file unpacks to more than {MAX_UNPACKED // 2**20} MB.")
        usual = all(
            part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts
        )
        if not usual or not any(part.filename.startswith("xl/") for part in parts):
            raise Malformed("That archive is not an xlsx workbook. Save it as xlsx or CSV.")
        for part in parts:
            with archive.open(part) as packed:
                content = packed.read(part.file_size + 1)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise Malformed("That workbook defines XML entities, which no spreadsheet does.")


def _tabs(data: bytes, *, results: bool) -> dict[str, Cells]:
    import openpyxl  # Late: it is slow to load, and few servers ever send a workbook.

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )
    with closing(book):
        visible = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        if len(visible) > MAX_TABS:
            raise Malformed(f"That workbook has more than {MAX_TABS} tabs.")
        tabs = {}
        for tab in sorted(visible, key=lambda tab: tab is not book.active):
            # Some programs state the wrong size for a tab.
            tab.reset_dimensions()
            rows = tab.iter_rows(max_row=_ROWS_SEARCHED, max_col=MAX_COLUMNS + 1)
            tabs[tab.title] = [_cells(row) for row in rows]
        return tabs


def _cells(row: tuple[Any, ...]) -> list[str]:
    # Every gap is the same object, and most rows are nothing but gaps.
    filled = len(set(map(id, row))) > 1
    cells = [_text(cell.value, cell.data_type) for cell in row] if filled else []
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object, kind: str) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return f"the date {value:%Y-%m-%d}"
    if value is None:
        # A formula whose result is empty text has been worked out, and must not look otherwise.
        return " " if kind == "str" else ""
    return unguarded(str(value))


def _merged(results: Cells, formulas: Cells) -> Cells:
    """A formula that was never worked out stays as it is, to be refused as a bad cell."""
    width = max(map(len, formulas), default=0)
    return [
        [result or formula for result, formula, _ in zip_longest(*pair, range(width), fillvalue="")]
        for pair in zip(results, formulas, strict=True)
    ]
