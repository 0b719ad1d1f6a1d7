"""Make one row of the findings that link one group of items, such as a kit or a teacup in three colours."""

from dataclasses import dataclass

from liftsql.count.baskets import Baskets
from liftsql.count.items import is_allowed, is_among
from liftsql.count.iterate import iterate
from liftsql.count.search import Allowed, Search
from liftsql.job import Job
from liftsql.query.deferred import choose, length
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.transactions import ItemList

STEPS = Steps("analyses/related")
RANKING = ["rank_by DESC", "antecedent ASC", "consequent ASC"]
# How many steps away a finding may be from the row that lists its items.
DEEPEST = 6


def find_twins(baskets: Baskets, floors: Relation, search: Search) -> Relation:
    """The items that are never apart from another one. A search needs none of those marked `is_spare`."""
    suspects = STEPS.twin_suspects(baskets, floors)
    return STEPS.twins(baskets, suspects, is_allowed(search.exclude), role=sides_named(search))


def sides_named(search: Search) -> Sql:
    """A number for the sides that the options name the column `item` for. It is 0 for neither."""
    sides = ((search.antecedent, search.antecedent_in), (search.consequent, search.consequent_in))
    return join((_is_named(*side) for side in sides), " + 2 * ")


def _is_named(required: ItemList, allowed: Allowed) -> Sql:
    listed = choose(allowed.is_limited, is_among(allowed), raw("false"))
    named = choose(length(required.keys) > 0, bind("list_contains($items, item)", items=required.sql), listed)
    return bind("CASE WHEN $named THEN 1 ELSE 0 END", named=named)


@dataclass(frozen=True)
class Grouped:
    """Each segment's `top` findings that no better one stands for, numbered by `nth_row`."""

    heads: Relation
    top: int
    members: Relation
    circles: Relation
    parents: Relation

    def with_related(self, job: Job) -> Relation:
        passed_over = STEPS.passed_over(self.parents, self.heads, self.top)
        covered = iterate(
            job,
            "covered",
            STEPS.own_rows(self.heads),
            lambda previous: STEPS.children(previous, passed_over, DEEPEST),
            rounds=lambda: DEEPEST,
        )
        return STEPS.with_related(self.heads, covered, self.circles, self.members)


def one_per_group(findings: Relation, links: Relation, twins: Relation, top: int) -> Grouped:
    """`links` has both rules of each linked pair, with their `excess`."""
    strength = STEPS.strength().sql
    ranked = STEPS.ranked(findings, strength)
    members = STEPS.members(ranked)
    circles = STEPS.circles(members, links, twins, strength)
    parents = STEPS.parents(members, circles)
    return Grouped(STEPS.heads(ranked, parents, top), top, members, circles, parents)
