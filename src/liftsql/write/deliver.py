"""Send a command's answer where its request says."""

import io
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from liftsql.analyses.empty_results import NO_BASKETS
from liftsql.analyses.result import Document, Result
from liftsql.analyses.tracked.layout import Update
from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query
from liftsql.job import Job
from liftsql.options.explain import ExplainRequest
from liftsql.options.mining import MiningRequest, RulesRequest, ShapeOption
from liftsql.options.option import Request, flag
from liftsql.options.output import FileOptions, OutputOptions
from liftsql.options.recommend import RecommendRequest
from liftsql.options.source import SourceOptions
from liftsql.options.track import TrackRequest
from liftsql.query.sql import Sql, bind, raw
from liftsql.query.text import sources_in
from liftsql.wording import counted, harmless
from liftsql.write.documents import to_json
from liftsql.write.files import check_target, format_of, whole_file
from liftsql.write.formats import write_rows
from liftsql.write.local import local_query
from liftsql.write.report import require_extra
from liftsql.write.tables import Destination, find_destination, tracked_destination

if TYPE_CHECKING:
    import pandas as pd

_UNWRITTEN = f"{NO_BASKETS} Nothing was written, and any earlier output stays."


def check_destination(job: Job, request: Request, formats: tuple[str, ...]) -> None:
    """Refuse an output that can't be written, before the work starts."""
    if isinstance(request, FileOptions) and request.output is not None:
        if format_of(Path(request.output), formats) == "html":
            require_extra()
            if _shape(request) != "lists":
                raise LiftsqlError("--shape is for tables of rules. Leave it out for an HTML report.")
        db = [Path(request.db)] if isinstance(request, SourceOptions) and request.db else []
        check_target(
            job.engine, Path(request.output).expanduser(), request.replace, _inputs(job, request) + db
        )
    _table(job, request)


def _inputs(job: Job, request: Request) -> list[object]:
    inputs: list[object] = [request.source, request.catalog] if isinstance(request, SourceOptions) else []
    match request:
        case RecommendRequest():
            inputs += [request.rules, request.history]
        case RulesRequest(recount=other) | ExplainRequest(crosstab=other):
            inputs.append(other)
    queries = [str(given) for given in inputs if is_query(given)]
    return inputs + [source for query in queries for source in sources_in(query, job.dialect.name)]


def _shape(request: Request) -> str:
    return request.shape if isinstance(request, ShapeOption) else "lists"


def _table(job: Job, request: Request) -> Destination | None:
    if isinstance(request, TrackRequest):
        return tracked_destination(job.engine, str(request.output_table), _inputs(job, request))
    if not isinstance(request, OutputOptions) or request.output_table is None:
        return None
    return find_destination(
        job.engine,
        request.output_table,
        is_flat=_shape(request) == "flat",
        replace=request.replace,
        prints=request.sql,
        inputs=_inputs(job, request),
    )


def _has_baskets(result: Result, otherwise: Sql) -> Sql | None:
    """None for a job that needs no baskets. An audit of an empty source is still an answer."""
    query = "SELECT CASE WHEN sum(n_baskets) > 0 THEN true ELSE $otherwise END AS has_baskets FROM $rows AS s"
    return bind(query, otherwise=otherwise, rows=result.baskets.segments) if result.baskets else None


def deliver(
    job: Job, answer: Result | Document | Update | str | None, request: Request, stream: TextIO | None
) -> Any:
    """With a stream, print what isn't stored. Without, return it: a frame, a dict or text."""
    if answer is None:
        return None
    if isinstance(answer, str):
        return _print(answer, stream)
    if isinstance(answer, Update):
        return _apply(job, answer, request, wants_receipt=stream is None)
    assert isinstance(request, FileOptions)
    if isinstance(answer, Document):
        return _deliver_document(job, answer, request, stream)
    if isinstance(request, MiningRequest) and request.shape != "lists":
        from liftsql.write.shapes import reshape

        answer = reshape(answer, request)
    if isinstance(request, OutputOptions) and request.sql:
        return _print(_caveats(job) + _script(job, answer, request), stream)
    table = request.output_table if isinstance(request, OutputOptions) else None
    if table is not None or request.output is not None:
        return _store(job, answer, request, table, wants_receipt=stream is None)
    if stream is None and request.format is None:
        return _frame(job, answer)
    text = io.StringIO() if stream is None else stream
    form = request.format or ("table" if text.isatty() else "csv")
    _note_rows(job, answer, _print_rows(job, answer, form, text))
    return text.getvalue() if isinstance(text, io.StringIO) and stream is None else None


def _print(text: str, stream: TextIO | None) -> str | None:
    if stream is None:
        return text
    if stream.isatty():
        text = harmless(text, keep="\n\t")
    stream.write(text)
    return None


def _caveats(job: Job) -> str:
    return "".join(
        f"-- Written without a connection, so no {role} column was looked for."
        + f" If the source has one, name it with {flag(role)}." * (role in ("quantity", "customer"))
        + "\n"
        for role in job.summary.facts.get("not_looked_for", ())
    )


def _script(job: Job, result: Result, request: Request) -> str:
    if (table := _table(job, request)) is None:
        (query,), before, after = job.dialect.script([result.query(ordered=True)], job.engine.statement)
        # dbt and BI tools put a server's query inside one of their own, where a semicolon is an error.
        return before + query + ";" * bool(job.dialect.is_native or after) + "\n" + after
    queries = {"": result.query(ordered=True), **result.companions}
    check = _has_baskets(result, bind("error($message)", message=_UNWRITTEN))
    texts, before, after = job.dialect.script(
        [*queries.values(), *filter(None, [check])], job.engine.statement
    )
    return (
        before + table.script(dict(zip(queries, texts, strict=False)), texts[-1] if check else None) + after
    )


def _frame(job: Job, result: Result) -> "pd.DataFrame":
    from liftsql.write.frames import fetch_frame

    frame: pd.DataFrame = result.finish_frame(fetch_frame(job, result))
    _note_rows(job, result, len(frame))
    frame.attrs.update(job.summary.attrs())
    return frame


def _print_rows(job: Job, result: Result, form: str, stream: TextIO) -> int:
    if form == "table":
        from liftsql.write.terminal.preview import show_result

        return show_result(job, result, stream)
    with local_query(job, result.query(ordered=True), ordered=True) as (engine, query):
        path = engine.scratch_folder() / f"rows.{form}"
        n_rows = write_rows(engine, query, form, path)
        job.progress("")
        with path.open(encoding="utf-8", newline="") as text:
            if stream.isatty():
                _print(text.read(), stream)
            else:
                shutil.copyfileobj(text, stream)
    return n_rows


def _store(
    job: Job, result: Result, request: FileOptions, table: str | None, wants_receipt: bool
) -> "pd.DataFrame | None":
    check = _has_baskets(result, raw("false"))
    if check is not None and not job.rows(check)[0]["has_baskets"]:
        raise LiftsqlError(_UNWRITTEN)
    if table is not None:
        where = f"the table {table}"
        queries = {"": result.query(), **result.companions}
        statements = {suffix: job.prepare(sql) for suffix, sql in queries.items()}
        job.progress("Writing the result")
        # Checked again, because the counting may have taken long.
        destination = _table(job, request)
        assert destination
        with job.engine.tuned(preserve_insertion_order=result.comes_ordered):
            n_rows = destination.write(statements)
    else:
        where = str(request.output)
        with whole_file(Path(where).expanduser(), request.replace) as draft:
            n_rows = _write_file(job, result, request, draft)
    _note_rows(job, result, n_rows)
    job.summary.note(f"Wrote {counted(n_rows, result.noun)} to {where}.")
    return _receipt(job, output=table or where, rows=n_rows) if wants_receipt else None


def _apply(job: Job, update: Update, request: Request, wants_receipt: bool) -> "pd.DataFrame | None":
    job.progress("Writing the tables")
    destination = _table(job, request)
    assert destination
    with job.engine.tuned(preserve_insertion_order=True):
        destination.change(update.changes, update.check)
    job.summary.note(update.report, **update.facts)
    return _receipt(job, output=destination.targets[""].name, **update.facts) if wants_receipt else None


def _receipt(job: Job, **cells: object) -> "pd.DataFrame":
    import pandas as pd

    receipt = pd.DataFrame([cells])
    receipt.attrs.update(job.summary.attrs())
    return receipt


def _write_file(job: Job, result: Result, request: Request, path: Path) -> int:
    form = path.suffix.removeprefix(".")
    if form == "html":
        from liftsql.write.report.page import write_report

        assert isinstance(request, MiningRequest)
        return write_report(job, result, request, path)
    if form == "xlsx":
        from liftsql.write.workbook.book import write_workbook

        return write_workbook(job, result, path)
    ordered = form != "parquet" or result.comes_ordered
    with local_query(job, result.query(ordered), ordered) as (engine, query):
        return write_rows(engine, query, form, path)


def _note_rows(job: Job, result: Result, n_rows: int) -> None:
    job.summary.facts["n_results"] = n_rows
    if n_rows == 0 and result.why_empty is not None and job.live:
        job.summary.note(reason := result.why_empty(), why_empty=reason)


def _deliver_document(job: Job, document: Document, request: FileOptions, stream: TextIO | None) -> Any:
    form, output = request.format, request.output
    if output is not None:
        with whole_file(Path(output).expanduser(), request.replace) as draft:
            draft.write_text(to_json(document.data), encoding="utf-8")
        job.summary.note(f"Wrote {output}.")
    if stream is None and form is None:
        return document.data
    if output is not None:
        return None
    if form == "json":
        return _print(to_json(document.data), stream)
    from liftsql.write.terminal.preview import show_document

    job.progress("")
    text = io.StringIO() if stream is None else stream
    show_document(document, text)
    return text.getvalue() if isinstance(text, io.StringIO) and stream is None else None
