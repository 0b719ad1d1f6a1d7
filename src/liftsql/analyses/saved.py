"""Saved rules beside new baskets."""

from liftsql.count.baskets import Baskets
from liftsql.job import Job
from liftsql.query.sql import Relation, raw
from liftsql.query.steps import Steps
from liftsql.read.saved_rules import SavedRules, comparable_segments

STEPS = Steps("analyses/saved")


def in_saved_segment(job: Job, saved: SavedRules, baskets: Baskets, segment_type: str) -> Relation:
    """The rules whose segment has baskets here, with its `segment_id`."""
    saved_segment, source_segment = comparable_segments(
        job, raw("rule.segment"), saved.segment_type, raw("named.segment"), segment_type
    )
    return STEPS.in_saved_segment(saved.rules, baskets, saved_segment, source_segment)
