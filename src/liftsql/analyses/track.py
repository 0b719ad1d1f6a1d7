"""`track`: counts that add up, kept for each cell, and brought up to date by counting only what changed."""

from collections.abc import Callable
from datetime import date
from functools import cache, partial

from liftsql.analyses.tracked import reserve
from liftsql.analyses.tracked.cells import Source, period_start, read_source, split
from liftsql.analyses.tracked.changes import UNWRITTEN, compare_cells, read_changes, refuse_lost_history
from liftsql.analyses.tracked.layout import Stored, Update, find_stored
from liftsql.analyses.tracked.parameters import parameters_of
from liftsql.analyses.tracked.update import update_of
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.track import TrackRequest


def run(job: Job, request: TrackRequest) -> Update:
    if not job.live:
        raise LiftsqlError("track needs temporary tables, which this user or transaction may not create.")
    stored = find_stored(job, str(request.output_table))
    if "kept_by" in stored.parameters:
        raise LiftsqlError(f"{request.output_table} is kept by dbt. Choose another --output-table.")
    window = _window(request, stored)
    source = read_source(job, request, window)
    whole: Callable[[], Source] = cache(partial(_read_again, job, request)) if window else lambda: source
    if request.first_day:
        if not source.date_column:
            raise LiftsqlError("--since needs a date among the --by columns, such as --by order_date:day.")
        if update := _attempt(job, request, stored, source, request.first_day, whole):
            return update
    update = _attempt(job, request, stored, whole(), None, whole)
    assert update
    return update


def _attempt(
    job: Job,
    request: TrackRequest,
    stored: Stored,
    source: Source,
    since: date | None,
    whole: Callable[[], Source],
) -> Update | None:
    """With `since`, None if the older lines turn out to be needed. `whole` has those too."""
    parameters = parameters_of(request, source, stored)
    if since and not parameters.are_kept:
        return None
    cells = compare_cells(job, source, stored, parameters, since)
    # An empty source is a load that failed. Days without sales are not.
    if not (job.size(cells.seen) or whole().has_lines(job)):
        raise LiftsqlError(UNWRITTEN)
    if request.first_day and not since:
        refuse_lost_history(job, source, stored, cells, request.first_day)
    changes = read_changes(job, source, stored, parameters, cells)
    counted = reserve.count(job, request, changes, may_search=since is None)
    return update_of(job, request, changes, counted, whole) if counted else None


def _window(request: TrackRequest, stored: Stored) -> tuple[str, date] | None:
    """Where --since lets the reading start. That takes a real date, and a source that can be read again."""
    dated = stored.date_column
    if not (request.first_day and stored.is_usable and dated and isinstance(request.source, str)):
        return None
    is_asked = dated["name"].lower() in {split(given)[0].lower() for given in request.by}
    if dated["kind"] == "date" and is_asked and request.source != "-":
        return dated["name"], period_start(request.first_day, dated["period"])
    return None


def _read_again(job: Job, request: TrackRequest) -> Source:
    """All lines, without saying a second time how they are read."""
    notes = list(job.summary.notes)
    source = read_source(job, request)
    job.summary.notes[:] = notes
    return source
