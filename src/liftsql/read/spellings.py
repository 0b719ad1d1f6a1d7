"""Make one item of spellings that differ only in case, surrounding spaces or Unicode form."""

from liftsql.engines.base import Row
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import BLANKS, folded
from liftsql.wording import counted, shortened

STEPS = Steps("read/spellings")

# What a spreadsheet makes of a barcode: 5.01235E+12.
_ROUNDED_ID = r"\d([.,]\d+)?E\+\d\d"


def spellings_of(rows: Relation, *, exact: bool = False) -> Relation:
    trimmed = bind("nullif(trim(item, $blanks), '')", blanks=BLANKS)
    return STEPS.item_spellings(rows, exact, trimmed, folded(raw("item")))


def merge_spellings(job: Job, rows: Relation, *, exact: bool) -> tuple[Relation, Relation | None]:
    """`rows` with each `item` under its commonest spelling, or NULL if blank; and the merged spellings."""
    spellings = spellings_of(rows, exact=exact)
    if not job.live or note_spellings(job, spellings, merged=not exact):
        rows = STEPS.respelled(rows, spellings)
    return rows, None if exact else spellings


def spelling_summary(job: Job, spellings: Relation) -> Row:
    return job.row(STEPS.spelling_summary(spellings=spellings, rounded_id=_ROUNDED_ID))


def note_spellings(job: Job, spellings: Relation, *, merged: bool) -> bool:
    """Returns whether any cell changes."""
    seen = spelling_summary(job, spellings)
    if seen["n_varied"]:
        items, example = counted(seen["n_varied"], "item"), " and ".join(map(shortened, seen["example"][:2]))
        if merged:
            job.summary.note(
                f"Merged the spellings of {items}, such as {example}; --exact-items keeps them apart.",
                merged_items=seen["n_varied"],
            )
        else:
            job.summary.note(
                f"Kept apart the spellings of {items} that differ only in case, spaces or Unicode form, "
                f"such as {example}.",
                unmerged_items=seen["n_varied"],
            )
    if seen["rounded_id"]:
        job.summary.note(
            f"The item {seen['rounded_id']!r} looks like a long id that a spreadsheet has rounded, so it may "
            "stand for several. Export the column as text."
        )
    return bool(seen["changes"])
