"""Write a result as one HTML file that needs nothing else."""

from itertools import groupby
from pathlib import Path
from typing import Any

import altair as alt
import jinja2
import vl_convert

from liftsql.analyses.audit import run_checks
from liftsql.analyses.result import Result
from liftsql.count.baskets import Baskets
from liftsql.job import Job
from liftsql.options.mining import DiscoverRequest, MiningRequest
from liftsql.query.sql import Sql, bind, identifier, join
from liftsql.version import __version__
from liftsql.wording import counted, harmless, item_names, number, segment_name
from liftsql.write.local import local_query
from liftsql.write.report.charts import NEEDED, draw
from liftsql.write.report.command import command_of, source_name
from liftsql.write.report.digest import MOST_IN_A_SEGMENT, OPTIONAL, Digest, counted_pairs, digest_rules
from liftsql.write.report.heat_map import FEWEST_BASKETS, telling_pairs
from liftsql.write.report.style import title_of
from liftsql.write.report.table import pack_table, shown_measures
from liftsql.write.sentences import account


def write_report(job: Job, result: Result, request: MiningRequest, path: Path) -> int:
    """Return the number of rules in the result."""
    measures = shown_measures(result, "measures" in request.given())
    with local_query(job, _numbered(result, measures), ordered=True) as (engine, query):
        digest = digest_rules(engine, query)
        table = pack_table(digest, measures)
    n_rules = int(digest.tally["n_rules"])
    assert result.transactions and result.baskets
    page = _template().render(
        digest=digest,
        segments=[list(rows) for _, rows in groupby(digest.findings, key=lambda row: row["segment"])],
        segment_column=", ".join(result.segment_headings),
        substitutes=isinstance(request, DiscoverRequest) and request.substitutes,
        why_empty=result.why_empty() if not n_rules and result.why_empty and job.live else "",
        checks={check.check: check for check in run_checks(job, result.transactions)},
        charts=_drawings(job, result.baskets, digest) if n_rules else {},
        most_in_a_segment=MOST_IN_A_SEGMENT,
        fewest_baskets=FEWEST_BASKETS,
        table=table,
        notes=job.summary.notes,
        source=source_name(request),
        command=command_of("discover" if digest.is_discovered else "rules", request),
        version=__version__,
    )
    path.write_text(page, encoding="utf-8", errors="backslashreplace")
    if table.n_rows < n_rules:
        job.summary.note(f"The report's table has {table.n_rows:,} of the rules. Other formats have all.")
    return n_rules


def _numbered(result: Result, measures: list[str]) -> Sql:
    optional = [name for name in OPTIONAL if name in result.columns.values()]
    optional += ["segment"] * bool(result.segment_names)
    names = dict.fromkeys([*NEEDED, *optional, *measures])
    return bind(
        "SELECT $cells, row_number() OVER (ORDER BY $order) AS place FROM $rows AS result",
        cells=join(bind("result.$name", name=identifier(name)) for name in names),
        order=result.order,
        rows=result.rows,
    )


def _drawings(job: Job, baskets: Baskets, digest: Digest) -> dict[str, str]:
    """The charts as SVG, which a mail preview or a printer shows without running a script."""
    pairs = counted_pairs(job, baskets, digest.items)
    job.progress("Drawing the charts")
    version = alt.SCHEMA_VERSION.rpartition(".")[0]
    has_marks = {"network": digest.findings, "confidence": digest.plotted, "heat_map": telling_pairs(pairs)}
    return {
        name: vl_convert.vegalite_to_svg(chart.to_dict(validate=False), version, allowed_base_urls=[])
        for name, chart in draw(digest, pairs).items()
        if has_marks[name]
    }


def _template() -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("liftsql.write.report", "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers: list[Any] = [account, counted, harmless, item_names, number, segment_name, title_of]
    pages.filters.update({helper.__name__: helper for helper in helpers})
    return pages.get_template("page.html")
