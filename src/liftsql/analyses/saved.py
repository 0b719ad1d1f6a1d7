"""Saved rules beside new baskets."""

import re
from collections.abc import Mapping

from liftsql.count.baskets import Baskets
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.deferred import each, is_deferred, joined
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.dates import CUT_FORMS
from liftsql.read.names import as_flags, match_column
from liftsql.read.saved_rules import SavedRules, comparable_segments
from liftsql.read.segments import parts_of
from liftsql.wording import counted, listed

STEPS = Steps("analyses/saved")


def in_saved_segment(job: Job, saved: SavedRules, baskets: Baskets, types: Mapping[str, str]) -> Relation:
    """The rules whose segment has baskets here, with its `segment_id`. `types` are those of the source."""

    def is_same(ours: str, theirs: str) -> Sql:
        saved_part, part = raw(f"rule.{ours}"), raw(f"named.{theirs}")
        saved_value, value = comparable_segments(
            job, saved_part, saved.segment_types[ours], part, types[theirs]
        )
        return STEPS.is_same(saved_part, saved_value, part, value).sql

    if is_deferred(saved.segment_names):
        parts = parts_of(saved.segment_names)
        same = raw(joined(each(parts, lambda one: f"rule.{one} IS NOT DISTINCT FROM named.{one}"), " AND "))
    else:
        same = join((is_same(*pair) for pair in _paired_parts(saved, baskets).items()), " AND ")
    return STEPS.in_saved_segment(saved.rules, baskets, same)


def note_segments_without_rules(
    job: Job, baskets: Baskets, placed_rules: Relation, saved: SavedRules
) -> None:
    seen = job.row(STEPS.segments_without_rules(placed_rules, baskets))
    if seen["n_baskets"] == baskets.totals["n_baskets"] > 0:
        _refuse_uncut_dates(job, baskets, saved)
    if seen["n_baskets"]:
        job.summary.note(
            f"{saved.name} has no rules for {counted(seen['n_segments'], 'segment')} of the source,"
            f" with {counted(seen['n_baskets'], 'basket')}."
        )


def _paired_parts(saved: SavedRules, baskets: Baskets) -> dict[str, str]:
    """The source's part for each saved one: that of the same name, and the others in their order."""
    here = dict(zip(baskets.by, parts_of(baskets.by), strict=True))
    found = [match_column(name, here) for name in saved.segment_names]
    others = [name for name in here if name not in found]
    if None in found and len(others) != found.count(None):
        raise LiftsqlError(
            f"The rules of {saved.name} were saved by {listed(saved.segment_names)}, and --by gives"
            f" {listed(baskets.by)}. Give --by once for each saved column."
        )
    parts = parts_of(saved.segment_names)
    return {part: here[name or others.pop(0)] for part, name in zip(parts, found, strict=True)}


def _refuse_uncut_dates(job: Job, baskets: Baskets, saved: SavedRules) -> None:
    by, example = dict(zip(parts_of(baskets.by), baskets.by, strict=True)), None
    first = "SELECT min(CAST($part AS VARCHAR)) AS value FROM $rows AS seen"
    for ours, theirs in _paired_parts(saved, baskets).items():
        was, now = (
            job.row(bind(first, part=raw(part), rows=rows))["value"] or ""
            for part, rows in ((ours, saved.rules), (theirs, baskets.segment_names))
        )
        for cut, form in CUT_FORMS.items():
            if re.fullmatch(form, was) and not re.fullmatch(form, now):
                example, by[theirs] = (was, by[theirs]), f"{by[theirs]}:{cut}"
    if example:
        raise LiftsqlError(
            f"The rules of {saved.name} are for segments such as {example[0]}, which the source's"
            f" {example[1]} doesn't have. Give {as_flags(('by', name) for name in by.values())}."
        )
