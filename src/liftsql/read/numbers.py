"""Read numbers that were typed as text, in whichever way the column writes them."""

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind
from liftsql.query.steps import Steps
from liftsql.read.cells import BLANKS
from liftsql.wording import shortened

STEPS = Steps("read/typed")

# How programs write a missing number or date. As an item, each of these is just a name.
PLACEHOLDERS = [
    *("", "-", "\u2013", "\u2014", "na", "n/a", "nan", "nat", "null", "none", "\\n"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"),
]


class NotNumbersError(LiftsqlError):
    """A column holds something other than numbers."""


def typed_number(
    job: Job, rows: Relation | Sql, cell: Sql, what: str, mark: str | None, usual: str | None
) -> Sql:
    """`cell` as a DOUBLE, after checking it in all of `rows`.

    `mark` is the user's --decimal-mark. `usual` is the file's, for a column that could be read either way.
    """
    if not job.dialect.is_native:
        if mark == "comma":
            raise LiftsqlError(
                f"{what} holds numbers as text, and --decimal-mark comma needs DuckDB."
                " Name a view that turns them into numbers."
            )
        # ClickHouse would turn what it can't cast to NULL, if the text itself could be NULL.
        return bind("CASE WHEN $cell IS NOT NULL THEN CAST(coalesce($cell, '0') AS DOUBLE) END", cell=cell)

    def digits(cell: Sql) -> Sql:
        return STEPS.number_digits(cell=cell, blanks=BLANKS, placeholders=PLACEHOLDERS).sql

    forms = STEPS.number_forms(rows=rows, cell=cell, digits=digits(bind("typed")))
    seen = job.row(forms)
    if seen["not_number"] is not None:
        raise NotNumbersError(f"{what} holds {shortened(seen['not_number'])}, which is not a number.")
    if seen["missing"] is not None:
        example = f"cells such as {shortened(seen['missing'])}" if seen["missing"] else "blank cells"
        job.summary.note(f"{what} has {example}, which count as no number.")
    fitting = [name for name in ([mark] if mark else ["point", "comma"]) if seen[f"not_{name}"] is None]
    if not fitting and mark:
        raise LiftsqlError(
            f"{what} holds {shortened(seen[f'not_{mark}'])}, which doesn't fit --decimal-mark {mark}."
        )
    if not fitting:
        raise LiftsqlError(
            f"{what} holds both {shortened(seen['not_comma'])} and {shortened(seen['not_point'])}. "
            "Write all its numbers with one decimal mark."
        )
    if len(fitting) == 2 and seen["marked"] is not None:
        if usual is None:
            raise LiftsqlError(
                f"{what} holds {shortened(seen['marked'])}, whose mark may separate decimals or thousands. "
                "Give --decimal-mark point or --decimal-mark comma."
            )
        fitting = [usual]
        if usual == "comma" or "," in seen["marked"]:
            job.summary.note(
                f"{what} holds {shortened(seen['marked'])}: read as with --decimal-mark {usual}."
            )
    if fitting[0] == "comma":
        return bind("TRY_CAST(replace(replace($digits, '.', ''), ',', '.') AS DOUBLE)", digits=digits(cell))
    if seen["all_plain"]:
        return bind("TRY_CAST($cell AS DOUBLE)", cell=cell)
    return bind("TRY_CAST(replace($digits, ',', '') AS DOUBLE)", digits=digits(cell))
