"""Write a result as one HTML file that needs nothing else."""

from itertools import groupby
from pathlib import Path
from typing import Any

import altair as alt
import jinja2
import vl_convert

from liftsql.analyses.audit import run_checks
from liftsql.analyses.result import Result
from liftsql.analyses.tracked.slices import SliceBaskets
from liftsql.contingency import ITEM_CHANGES
from liftsql.engines.base import Row
from liftsql.job import Job
from liftsql.options.mining import DiscoverRequest, MiningRequest
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.version import __version__
from liftsql.wording import counted, harmless, item_names, number, segment_name
from liftsql.write.changes import without_mirrors, worded_changes
from liftsql.write.local import local_query
from liftsql.write.report.charts import NEEDED, draw
from liftsql.write.report.command import command_of, source_name
from liftsql.write.report.digest import (
    MOST_FINDINGS,
    MOST_IN_A_SEGMENT,
    MOST_PANELS,
    MOST_SEGMENTS,
    OPTIONAL,
    STEPS,
    Digest,
    digest_rules,
)
from liftsql.write.report.heat_map import MOST_ON_A_PHONE
from liftsql.write.report.network import drawn_findings
from liftsql.write.report.pairs import FEWEST_BASKETS, counted_pairs, listed_pairs
from liftsql.write.report.style import NARROW, WIDE, isolated, title_of
from liftsql.write.report.table import change_table, rule_table, shown_measures
from liftsql.write.sentences import account

Content = dict[str, Any]


def write_report(job: Job, result: Result, request: MiningRequest, path: Path) -> int:
    """Return the number of rows in the result."""
    is_comparison = result.view == "compare"
    content = _changes(job, result) if is_comparison else _rules(job, result, request)
    table = content["table"]
    n_rows: int = table.n_rows + table.n_left_out
    page = _template("changes.html" if is_comparison else "rules.html").render(
        **content,
        why_empty=result.why_empty() if not n_rows and result.why_empty and job.live else "",
        notes=job.summary.notes,
        source=source_name(request),
        command=command_of("discover" if result.view == "findings" else result.view, request),
        version=__version__,
    )
    path.write_text(page, encoding="utf-8", errors="backslashreplace")
    if table.n_left_out:
        job.summary.note(f"The report's table has {table.n_rows:,} of the rules. Other formats have all.")
    return n_rows


def _rules(job: Job, result: Result, request: MiningRequest) -> Content:
    transactions, baskets = result.transactions, result.baskets
    assert transactions and baskets
    measures, heading = (
        shown_measures(result, "measures" in request.given()),
        ", ".join(result.segment_headings),
    )
    optional = [name for name in OPTIONAL if name in result.shown] + ["segment"] * bool(heading)
    with local_query(job, _numbered(result, [*NEEDED, *optional, *measures]), True) as (engine, query):
        digest = digest_rules(engine, query)
        table = rule_table(digest, measures, heading)
        # Tracked counts hold no baskets to audit or to count pairs in.
        has_baskets = not isinstance(baskets, SliceBaskets)
        pairs = counted_pairs(job, baskets, digest.items) if has_baskets else listed_pairs(digest)
    segments = job.rows(STEPS.segment_sizes(baskets)) if heading else []
    return {
        "digest": digest,
        "table": table,
        "totals": baskets.totals,
        "segment_column": heading,
        "segments": [list(rows) for _, rows in groupby(digest.findings, key=lambda row: row["segment"])],
        "quiet_segments": [row for row in segments if row["segment"] not in digest.segments_with_findings],
        "substitutes": isinstance(request, DiscoverRequest) and request.substitutes,
        "checks": {check.check: check for check in run_checks(job, transactions)} if has_baskets else {},
        "charts": _drawings(job, digest, pairs),
        "drawn": drawn_findings(digest),
    }


def _changes(job: Job, result: Result) -> Content:
    before, after = result.context["before"], result.context["after"]
    with local_query(job, _numbered(result, list(result.shown)), True) as (engine, query):
        local, changes = Job(engine), Relation("changes", raw(query), stored=True)

        def first(*kinds: str) -> list[Row]:
            rows = local.rows(STEPS.first_changes(changes, join(kinds), most=2 * MOST_FINDINGS))
            return worded_changes(rows, before, after)

        return {
            "table": change_table(local, changes, result),
            "before": before,
            "after": after,
            "facts": job.summary.facts,
            "tally": {row["change"]: row["n"] for row in local.rows(STEPS.change_tally(changes))},
            "rules": [rule for rule, _ in without_mirrors(first("stronger", "weaker"))][:MOST_FINDINGS],
            "items": {kind: first(kind)[:MOST_FINDINGS] for kind in ITEM_CHANGES},
        }


def _numbered(result: Result, columns: list[str]) -> Sql:
    return bind(
        "SELECT $cells, row_number() OVER (ORDER BY $order) AS place FROM $rows AS result",
        cells=join(bind("result.$name", name=identifier(name)) for name in dict.fromkeys(columns)),
        order=result.order,
        rows=result.rows,
    )


def _drawings(job: Job, digest: Digest, pairs: list[Row]) -> dict[str, list[str]]:
    """Each chart for a wide page and for a phone, as SVG, which needs no script in a mail or on paper."""
    job.progress("Drawing the charts")
    version = alt.SCHEMA_VERSION.rpartition(".")[0]
    has_marks = {"network": digest.findings, "confidence": digest.plotted, "heat_map": pairs}
    sizes = [draw(digest, pairs, width) for width in (WIDE, NARROW)]
    return {
        name: [
            vl_convert.vegalite_to_svg(charts[name].to_dict(validate=False), version, allowed_base_urls=[])
            for charts in sizes
        ]
        for name, marks in has_marks.items()
        if marks
    }


def _template(name: str) -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("liftsql.write.report", "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers: list[Any] = [account, counted, harmless, isolated, item_names, number, segment_name, title_of]
    pages.filters.update({helper.__name__: helper for helper in helpers})
    pages.globals.update(
        most_in_a_segment=MOST_IN_A_SEGMENT,
        most_panels=MOST_PANELS,
        most_segments=MOST_SEGMENTS,
        most_on_a_phone=MOST_ON_A_PHONE,
        fewest_baskets=FEWEST_BASKETS,
    )
    return pages.get_template(name)
