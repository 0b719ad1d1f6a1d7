"""Open a sheet of a workbook as a table of text."""

import datetime
import decimal
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Row, best_header, filled, note_outline, outline, tidy
from liftsql.read.names import match_column
from liftsql.read.paths import File
from liftsql.read.table import (
    Reading,
    Table,
    basket_lists,
    first_line,
    local_engine,
    require_live,
    unique_names,
)
from liftsql.read.text.scan import cell, is_header
from liftsql.wording import listed

STEPS = Steps("read/text")

if TYPE_CHECKING:
    import pyarrow as pa
    from python_calamine import CalamineSheet, CalamineWorkbook

_SAMPLE_ROWS = 300


def open_sheets(job: Job, file: File, reading: Reading) -> dict[str, Table]:
    """The chosen sheets, by their titles."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    require_live(job, f"the workbook {file.name}")
    try:
        with file.open() as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            sheets = _choose_sheets(job, file, workbook, reading)
            return {sheet.name: _open_sheet(job, file, sheet, reading) for sheet in sheets}
    except PasswordError:
        raise LiftsqlError(f"{file.name} is locked with a password. Save a copy without one.") from None
    except CalamineError as error:
        raise LiftsqlError(
            f"{file.name} is damaged or not a workbook: {first_line(error)}. Save it again as xlsx or CSV."
        ) from None


def _open_sheet(job: Job, file: File, sheet: "CalamineSheet", reading: Reading) -> Table:
    import pyarrow as pa

    rows = sheet.to_python(skip_empty_area=True)
    _fill_merged_cells(sheet, rows)
    found = outline(file.name, _texts(rows[:_SAMPLE_ROWS]), _texts(rows[1:][-_SAMPLE_ROWS:]), reading)
    note_outline(job, file.name, found)
    for _ in found.totals:
        while not filled(_texts([rows.pop()])[0]):
            pass
    names = unique_names(found.header or [""] * len(rows[0]))
    columns = list(zip(*rows[found.skip :], strict=True)) or [()] * len(names)
    texts = pa.table([_text_column(column) for column in columns], names=[f"c{n}" for n in range(len(names))])
    frame = raw(local_engine(job, file.name).register(texts))
    header = found.header
    cells = join(map(cell, range(len(names))))
    named = join(bind("$cell AS $name", cell=cell(n), name=identifier(name)) for n, name in enumerate(names))
    step = STEPS.delimited_rows(
        columns=named if header else bind("[$cells] AS items", cells=cells),
        scan=frame,
        unwanted=bind("coalesce($cells) IS NULL OR $repeat", cells=cells, repeat=is_header(header)),
    )
    if not header:
        return basket_lists(step, file.name, found.lead)
    return Table(
        step,
        dict.fromkeys(names, "VARCHAR"),
        typed_by_people=True,
        name=file.name,
        slow=True,
        headers={name: header for name, header in names.items() if name != header},
        decimal_mark="point",
    )


def _choose_sheets(
    job: Job, file: File, workbook: "CalamineWorkbook", reading: Reading
) -> list["CalamineSheet"]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    # The reader knows no merged cells in ods.
    load = partial(workbook.get_sheet_by_name, load_merged_cells=not file.name.lower().endswith(".ods"))
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if reading.sheet not in (None, "*"):
        titles = [sheet.name for sheet in worksheets]
        if (title := match_column(str(reading.sheet), titles)) is None:
            raise LiftsqlError(
                f"--sheet: {file.name} has no sheet {reading.sheet!r}. It has {listed(titles)}."
            )
        return [load(title)]
    visible = [load(sheet.name) for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    sheets = [sheet for sheet in visible if sheet.start is not None]
    if not sheets:
        raise LiftsqlError(f"{file.name} is empty.")
    if len(sheets) == 1:
        return sheets
    tops = [_texts(list(islice(sheet.iter_rows(), _SAMPLE_ROWS))) for sheet in sheets]
    # A sheet of notes has one column, and so ranks below any table.
    scores = [best_header(top, reading)[0] for top in tops]
    merits = [
        (score > 1 if reading.transactions else score, sum(len(filled(row)) > 1 for row in top) > 1)
        for score, top in zip(scores, tops, strict=True)
    ]
    best = [sheet for sheet, merit in zip(sheets, merits, strict=True) if merit == max(merits)]
    if len(best) > 1 and reading.transactions and reading.sheet is None:
        titles = [sheet.name for sheet in best]
        raise LiftsqlError(
            f"{file.name} has several sheets of data: {listed(titles)}. "
            "Give --sheet '*' to read them all, or choose one with --sheet NAME."
        )
    best = best if reading.sheet else best[:1]
    if others := listed([sheet.name for sheet in sheets if sheet not in best]):
        read = listed([sheet.name for sheet in best])
        job.summary.note(f"Read the sheet{'s' * (len(best) > 1)} {read} of {file.name}, and not {others}.")
    return best


def _fill_merged_cells(sheet: "CalamineSheet", rows: list[list[Any]]) -> None:
    """An order number that is merged down over its lines belongs to each of them."""
    top, left = sheet.start or (0, 0)
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if top <= first < top + len(rows) and 0 <= column - left < len(rows[0]):
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]


def _texts(rows: Sequence[Sequence[Any]]) -> list[Row]:
    return [[_text(value) for value in row] for row in rows]


def _text_column(values: Sequence[Any]) -> "pa.Array":
    """Each distinct value is converted once, except among booleans, because True equals 1."""
    import pyarrow as pa

    keys: Sequence[Any] = values
    if bool in set(map(type, values)):
        keys = list(map(_text, values))
    texts = {key: text if tidy(text := _text(key)) else None for key in set(keys)}
    return pa.array(list(map(texts.__getitem__, keys)), pa.string())


def _text(value: Any) -> str:
    """A cell as the text that a clean CSV file would have. Workbooks keep the id 123 as 123.0."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else format(decimal.Decimal(repr(value)), "f")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).replace("\0", "")
