"""The page's table of rules, worded here and packed for its script."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from liftsql.analyses.result import Result
from liftsql.contingency import COUNTS, SIDES
from liftsql.formulas import DEFAULT_COLUMNS
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.wording import number, segment_name
from liftsql.write.changes import ANY_BASKET
from liftsql.write.glossary import VERDICTS, Term, term
from liftsql.write.report.digest import STEPS, Digest
from liftsql.write.sentences import percents

MOST_ROWS = 200_000
# A result is cut from its end, where the negative rules are. So many of those are kept.
MOST_NEGATIVE = 2000
RULE_COLUMNS = ("n_both", "confidence", "expected_confidence", "lift")
FINDING_COLUMNS = ("n_both", "confidence", "adjusted_expected_confidence", "lift")
# A finding's own entry on the page has these.
TOLD_ABOVE = ("adjusted_lift_low", "best_explanation")
CHANGE_COLUMNS = [
    f"{name}_{side}" for name in ("n_both", "confidence", "lift") for side in ("before", "after")
]


@dataclass(frozen=True)
class Table:
    terms: list[Term]
    # The notes or kinds of change that it holds, with their meanings.
    verdicts: dict[str, str]
    n_rows: int
    # JSON, gzipped and in Base64: small enough to mail, and never taken for markup.
    packed: str
    # What it lacks of the result.
    n_left_out: int = 0
    n_negative_left_out: int = 0

    @property
    def least_width(self) -> float:
        """The em that its columns need side by side. A heading breaks only between words."""
        longest_words = (max(map(len, each.heading.split()), default=0) for each in self.terms)
        return round(
            sum(
                8 if each.kind == "text" else 1 + max(3.6, 0.58 * length)
                for each, length in zip(self.terms, longest_words, strict=True)
            )
        )


def shown_measures(result: Result, were_chosen: bool) -> list[str]:
    """Of the default measures only the few that a reader needs, and every one that the user asked for."""
    unasked = () if were_chosen else (*DEFAULT_COLUMNS, *TOLD_ABOVE)
    asked = [name for name in result.context["measures"] if name not in unasked]
    always = FINDING_COLUMNS if result.view == "findings" else RULE_COLUMNS
    names = dict.fromkeys([*always, *asked, *result.context["sort"]])
    return [name for name in names if name not in SIDES]


def rule_table(digest: Digest, measures: list[str], segment_heading: str) -> Table:
    tally = digest.tally
    terms = [Term("segment", segment_heading, "", "text")] * digest.is_segmented
    terms += map(term, [*SIDES, *measures, *["note"] * (tally["n_sound"] < tally["n_rules"])])
    kept = STEPS.kept_rules(**digest.stored, most=MOST_ROWS, most_negative=MOST_NEGATIVE)
    in_table = digest.job.row(STEPS.tally(kept))
    table = _packed(
        digest.job,
        kept,
        terms,
        {"": "Baskets"},
        "antecedent_label" in digest.columns,
        segment=bind("coalesce(CAST(segment AS VARCHAR), $blank)", blank=segment_name(None)),
        related=raw("array_to_string(related_label, ', ')"),
    )
    return replace(
        table,
        n_left_out=tally["n_rules"] - in_table["n_rules"],
        n_negative_left_out=tally["n_negative"] - in_table["n_negative"],
    )


def change_table(job: Job, changes: Relation, result: Result) -> Table:
    terms = [*map(term, [*SIDES, "change", *CHANGE_COLUMNS])]
    sides = {f"_{side}": f"Baskets in {result.context[side]}" for side in ("before", "after")}
    return _packed(job, changes, terms, sides, "antecedent_label" in result.shown, related=raw("''"))


def _packed(
    job: Job,
    rules: Relation,
    terms: Sequence[Term],
    sides: Mapping[str, str],
    has_labels: bool,
    **derived: Sql,
) -> Table:
    """`sides` has the title of each 2x2 table behind a row, by the ending of its counts' names."""
    names = [*(count + ending for ending in sides for count in COUNTS), *(each.column for each in terms)]
    cells = {name: identifier(name) for name in names if name not in SIDES} | derived
    query = STEPS.table_rows(
        rules,
        figures=join(
            bind("$cell AS $name", cell=cell, name=identifier(name)) for name, cell in cells.items()
        ),
        **{f"{side}_names": raw(side + "_label" * has_labels) for side in SIDES},
        has_labels=has_labels,
        any_basket=ANY_BASKET,
    )
    rows = job.engine.arrow(job.prepare(query.sql))
    columns = {each.column: _worded(rows[each.column], each.kind) for each in terms}
    data = {
        "columns": columns,
        "ids": rows["ids"].to_pylist(),
        "related": rows["related"].to_pylist(),
        "sides": [
            {"title": title, "counts": [rows[count + ending].to_pylist() for count in COUNTS]}
            for ending, title in sides.items()
        ],
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    words = (columns.get("note") or columns.get("change") or {"texts": []})["texts"]
    verdicts = {word: meaning for word, meaning in VERDICTS.items() if word in words}
    return Table(list(terms), verdicts, rows.num_rows, base64.b64encode(packed).decode())


def _worded(cells: pa.ChunkedArray, kind: str) -> dict[str, list[object]]:
    """A column as the texts of its distinct values in rising order, and each cell's rank among them.

    So the script sorts by exact values, and never has to round one.
    """
    distinct = pc.unique(cells).drop_null().sort()
    values = distinct.to_pylist()
    if kind == "share":
        texts = [*map(percents(values).get, values)]
    else:
        texts = [_text(round(value) if kind == "count" else value) for value in values]
    return {"texts": [*texts], "ranks": pc.index_in(cells, distinct).to_pylist()}


def _text(value: object) -> str:
    return number(value).replace("inf", "∞") if isinstance(value, float) else number(value)
