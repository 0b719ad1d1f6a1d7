"""Turn a request's thresholds and constraints into a search, with the defaults that depend on each other."""

from collections.abc import Mapping

from liftsql.commands.lines import Lines, add_lines
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.mining import SupportOptions
from liftsql.options.option import flag
from liftsql.options.source import ResourceOptions, SourceOptions
from liftsql.plan.baskets import add_baskets
from liftsql.plan.search import ANY_LENGTH, Search
from liftsql.query.sql import Sql, bind, join
from liftsql.read.reader import note_similar_items

DEFAULT_MIN_SUPPORT = 0.01
# A segment of a few dozen baskets would otherwise give a rule for every pair that ever met.
SEGMENT_MIN_COUNT = 5
SEGMENT_MAX_LENGTH = 2


def read_baskets(job: Job, request: SourceOptions, roles: Mapping[str, str | None]) -> Lines:
    """Define the steps from the source to `segments` and `item_rows`."""
    lines = add_lines(job, request, {role: column for role, column in roles.items() if column})
    add_baskets(job.plan, segmented=bool(roles.get("segment")))
    note_similar_items(job, lines, job.plan.step("item_rows"))
    return lines


def search_for(
    job: Job,
    request: SupportOptions,
    lines: Lines,
    *,
    shortest: int = 2,
    default_support: float = DEFAULT_MIN_SUPPORT,
    default_length: int = ANY_LENGTH,
) -> Search:
    """Options that the request doesn't have keep their defaults."""
    summary, segmented = job.summary, job.plan.scope["segmented"]
    sides = {side: _items(request, side, lines) for side in ("antecedent", "consequent", "exclude")}
    _check_apart(sides)
    max_consequent = getattr(request, "max_consequent", 1) or max(1, len(sides["consequent"]))
    if len(sides["consequent"]) > max_consequent:
        raise LiftsqlError(
            f"A consequent must hold every --consequent item, but may have only {max_consequent} here."
        )
    needed = max(1, len(sides["antecedent"])) + max(1, len(sides["consequent"])) if shortest > 1 else 1
    max_length = request.max_length or max(needed, SEGMENT_MAX_LENGTH if segmented else default_length)
    if max_length < needed:
        raise LiftsqlError(f"These rules have at least {needed} items. Raise --max-length to that.")
    if request.max_length is None and max_length < ANY_LENGTH:
        summary.note(f"Searched up to {max_length} items at a time (--max-length).", max_length=max_length)
    if segmented and request.min_count is None:
        summary.note(f"In a segment, a result needs at least {SEGMENT_MIN_COUNT} baskets (--min-count).")
    given_support = request.min_support is not None or request.min_count is not None
    return Search(
        min_support=(request.min_support or 0.0) if given_support else default_support,
        min_count=request.min_count or (SEGMENT_MIN_COUNT if segmented else 1),
        max_length=min(max_length, ANY_LENGTH),
        max_consequent=min(max_consequent, ANY_LENGTH),
        min_confidence=getattr(request, "min_confidence", 0.0),
        min_lift=getattr(request, "min_lift", None),
        alpha=getattr(request, "alpha", Search.alpha),
        max_results=min(getattr(request, "max_results", ResourceOptions.max_results), 10**18),
        antecedent=_as_list(sides["antecedent"]),
        consequent=_as_list(sides["consequent"]),
        exclude=_as_list(sides["exclude"]),
    )


def _items(request: SupportOptions, option: str, lines: Lines) -> list[Sql]:
    values = (lines.item_value(given, flag(option)) for given in getattr(request, option, ()))
    return list(dict.fromkeys(values))


def _check_apart(sides: Mapping[str, list[Sql]]) -> None:
    seen: dict[Sql, str] = {}
    for option, items in sides.items():
        for item in items:
            if seen.setdefault(item, option) != option:
                raise LiftsqlError(
                    f"The same item is given to {flag(seen[item])} and {flag(option)}; no rule can be."
                )


def _as_list(items: list[Sql]) -> Sql | None:
    return bind("[$items]", items=join(items)) if items else None
