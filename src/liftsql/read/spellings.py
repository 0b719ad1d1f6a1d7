"""Make one item of spellings that differ only in case, surrounding spaces or Unicode form."""

from typing import Any

from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw
from liftsql.read.cells import BLANKS, folded
from liftsql.wording import counted, shortened

# What a spreadsheet makes of a barcode: 5.01235E+12.
_ROUNDED_ID = r"\d([.,]\d+)?E\+\d\d"


def define_spellings(
    job: Job, rows: Relation, *, exact: bool = False, name: str = "item_spellings"
) -> Relation:
    item = raw("item")
    trimmed = bind("nullif(trim(item, $blanks), '')", blanks=BLANKS)
    return job.plan.table(
        "lines/item_spellings", name, rows=rows, trimmed=trimmed, folded=folded(job, item), exact=exact
    )


def merge_spellings(job: Job, rows: Relation, *, exact: bool, name: str = "item_spellings") -> Relation:
    """`rows` with each `item` under its commonest spelling, and NULL for a blank one."""
    plan = job.plan
    spellings = define_spellings(job, rows, exact=exact, name=name)
    if plan.live and not _note(job, spellings, merged=not exact):
        return rows
    return plan.view("lines/respelled", rows.name, rows=rows, spellings=spellings)


def note_spellings_kept_apart(job: Job, items: Relation) -> None:
    """Say so if a step's text column `item` holds keys that look like one item. Give it a small step."""
    if job.live and job.plan.dialect == "duckdb" and "item_spellings" not in job.plan.scope:
        _note(job, define_spellings(job, items, exact=True, name="exact_spellings"), merged=False)


def spelling_summary(job: Job, spellings: Relation) -> dict[str, Any]:
    summary = job.plan.load("lines/spelling_summary", spellings=spellings, rounded_id=_ROUNDED_ID)
    return job.rows(summary)[0]


def _note(job: Job, spellings: Relation, *, merged: bool) -> bool:
    """Returns whether any cell changes."""
    plan = job.plan
    seen = spelling_summary(job, spellings)
    if seen["n_varied"]:
        items, example = counted(seen["n_varied"], "item"), " and ".join(map(shortened, seen["example"][:2]))
        if merged:
            plan.summary.note(
                f"Merged the spellings of {items}, such as {example}; --exact-items keeps them apart.",
                merged_items=seen["n_varied"],
            )
        else:
            plan.summary.note(
                f"Kept apart the spellings of {items} that differ only in case, spaces or Unicode form, "
                f"such as {example}.",
                unmerged_items=seen["n_varied"],
            )
    if seen["rounded_id"]:
        plan.summary.note(
            f"The item {seen['rounded_id']!r} looks like a long id that a spreadsheet has rounded, so it may "
            "stand for several. Export the column as text."
        )
    return bool(seen["changes"])
