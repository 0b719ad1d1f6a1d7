"""The figures of the heat map: how often each two of the leading items meet, and how often they should."""

from collections.abc import Iterable

from liftsql.analyses.evidence import adjustment
from liftsql.count.baskets import Baskets
from liftsql.count.sets import basket_slots
from liftsql.engines.base import Row
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, join
from liftsql.write.report.digest import STEPS, Digest

# A lift says little where both the baskets seen and those expected are fewer than this.
FEWEST_BASKETS = 5


def counted_pairs(job: Job, baskets: Baskets, items: Iterable[object]) -> list[Row]:
    """Every pair of these items, against what chance or the sizes of the baskets predict."""
    slots = basket_slots(job, baskets, size=True)
    held = STEPS.held(baskets, slots, _listed(items))
    size_moments = adjustment.STEPS.size_moments(slots, longest=2)
    return _telling(job, STEPS.counted_pairs(held, STEPS.item_cells(held), size_moments, baskets))


def listed_pairs(digest: Digest) -> list[Row]:
    """The pairs that the rules themselves tell of, for when the baskets are out of reach."""
    return _telling(digest.job, STEPS.listed_pairs(digest.stored["rules"], _listed(digest.items)))


def _listed(items: Iterable[object]) -> Sql:
    return join(list(items) or [None])


def _telling(job: Job, pairs: Relation) -> list[Row]:
    return job.rows(STEPS.telling_pairs(pairs, FEWEST_BASKETS))
