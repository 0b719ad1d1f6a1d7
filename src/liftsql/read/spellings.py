"""Make one item of spellings that differ only in case, surrounding spaces or Unicode form."""

from liftsql.engines.base import Row
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import BLANKS, ROUNDED_ID, folded
from liftsql.read.vocabulary import names_product
from liftsql.wording import counted, shortened

STEPS = Steps("read/spellings")


def spellings_of(
    rows: Relation, *, exact: bool = False, ids: bool = False, labelled: bool = False
) -> Relation:
    """`ids` may differ in case alone, so two of them are one item only if their labels agree."""
    trimmed = bind("nullif(trim(item, $blanks), '')", blanks=BLANKS)
    typed = STEPS.typed_items(rows, raw("label" if labelled else "NULL"), folded(raw("as_typed")))
    return STEPS.item_spellings(typed, exact, ids, trimmed, folded(raw("item")))


def merge_spellings(
    job: Job, rows: Relation, *, exact: bool, column: str = "", labelled: bool = False
) -> tuple[Relation, Relation | None]:
    """`rows` with each `item` under its commonest spelling, or NULL if blank; and the merged spellings."""
    spellings = spellings_of(rows, exact=exact, ids=names_product(column, by_id=True), labelled=labelled)
    if not job.live or note_spellings(job, spellings)["changes"]:
        rows = STEPS.respelled(rows, spellings)
    return rows, None if exact else spellings


def spelling_summary(job: Job, spellings: Relation) -> Row:
    return job.row(STEPS.spelling_summary(spellings=spellings, rounded_id=ROUNDED_ID))


def note_spellings(job: Job, spellings: Relation) -> Row:
    seen = spelling_summary(job, spellings)
    merged, apart = (" and ".join(map(shortened, (seen[kind] or [])[:2])) for kind in ("merged", "apart"))
    if seen["n_merged"]:
        job.summary.note(
            f"Merged the spellings of {counted(seen['n_merged'], 'item')}, such as {merged}; "
            "--exact-items keeps them apart.",
            merged_items=seen["n_merged"],
        )
    if seen["n_apart"]:
        job.summary.note(
            f"Kept apart the spellings of {counted(seen['n_apart'], 'item')} that differ only in case, "
            f"spaces or Unicode form, such as {apart}.",
            unmerged_items=seen["n_apart"],
        )
    if seen["rounded_id"]:
        job.summary.note(
            f"The item {seen['rounded_id']!r} looks like a long id that a spreadsheet has rounded, so it may "
            "stand for several. Export the column as text."
        )
    return seen
