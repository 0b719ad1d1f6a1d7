"""What a rule's count would be if only the customer, the store or the date linked its sides."""

from dataclasses import dataclass

from liftsql.analyses.searching import Dataset
from liftsql.count.sets import Locator
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps
from liftsql.read import dates

STEPS = Steps("analyses/evidence/groups")
# A period has at least this many baskets on average. Smaller ones would cost much of the evidence.
FEWEST_IN_PERIOD = 100


@dataclass(frozen=True)
class Traits:
    """Whether the baskets may have each."""

    customer: bool
    store: bool
    date: bool

    @classmethod
    def of(cls, dataset: Dataset) -> "Traits":
        return cls(*map(dataset.transactions.may_have, ("customer", "store", "date")))


@dataclass(frozen=True)
class Groups:
    """The baskets of each customer, store and period."""

    may_exist: bool
    names: Relation
    memberships: Relation
    strata: Relation


def group_baskets(dataset: Dataset, known: Traits, within_strata: bool = False) -> Groups:
    """A group lies in one segment, and `within_strata` also in one value of --adjust-for."""
    baskets, slots, date = dataset.baskets, dataset.slots, raw("date")
    periods = STEPS.periods(slots, dates.STEPS.week(date).sql, dates.STEPS.month(date).sql, FEWEST_IN_PERIOD)
    traits = STEPS.traits(
        slots, periods, baskets, raw("stratum_id" if within_strata else "segment_id"), known
    )
    names = STEPS.group_names(traits)
    memberships = STEPS.memberships(traits, names, baskets)
    strata = STEPS.strata(memberships, names, tastes=STEPS.tastes(memberships, baskets, slots))
    return Groups(known.customer | known.store | known.date, names, memberships, strata)


def moments(n_links: str) -> dict[str, Sql]:
    """The `mean` and `variance` of the baskets that the sides `one` and `other` share in a stratum."""
    counts = {"one": raw("one.n"), "other": raw("coalesce(other.n, 0)")}
    return {"mean": STEPS.mean(**counts, links=raw(n_links)).sql, "variance": STEPS.variance(**counts).sql}


def by_groups(rules: Relation, groups: Groups, locator: Locator, is_sized: str = "is_sized") -> Relation:
    """What each trait expects of these rules, as `explanations.sql` describes it."""
    cuts = STEPS.cuts(rules, raw(is_sized))
    sets = locator.sets(cuts, "key", "antecedent_key", "consequent_key")
    set_strata = STEPS.set_strata(STEPS.set_baskets(cuts, sets, locator.item_slots), groups.memberships)
    return STEPS.by_groups(cuts, STEPS.group_sums(cuts, set_strata, groups.strata, **moments("cut.n_links")))


def within_customers(pairs: Relation, groups: Groups, locator: Locator) -> Relation:
    """What returning customers' tastes expect of pairs that may be substitutes."""
    return by_groups(pairs, groups, locator, is_sized="true").where("explanation = 'customer'")
