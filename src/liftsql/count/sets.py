"""Find given sets of items in the baskets, for whatever needs more than a set's total count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from liftsql.count.baskets import Baskets
from liftsql.count.items import Coded
from liftsql.job import Job
from liftsql.query.deferred import choose
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps

STEPS = Steps("count/sets")


@dataclass(frozen=True)
class Slots:
    """Each basket with what a job needs to know about it, and with a bit of its own in a cell's words."""

    facts: Relation
    cells: Relation
    baskets: Relation
    may_repeat_items: Callable[[], bool]

    @cached_property
    def distinct(self) -> Sql:
        """The word that drops repeated lines. It takes longer than most steps, so clean data goes without."""
        return raw("DISTINCT" if self.may_repeat_items() else "")


@dataclass(frozen=True)
class Sets:
    """Some itemsets, with the baskets that hold each."""

    members: Relation
    item_words: Relation
    words: Relation
    cells: Relation
    occurrences: Relation

    def words_of(self, rows: Relation) -> Relation:
        """The `words` of just the sets whose `key` is in `rows`."""
        members = self.members.where("key IN (SELECT key FROM $named AS named)", named=rows)
        return STEPS.set_words(members, self.item_words)


def basket_slots(
    job: Job,
    baskets: Baskets,
    *,
    size: bool = False,
    stratum: bool = False,
    customer: bool = False,
    store: bool = False,
    date: bool = False,
    value: bool = False,
) -> Slots:
    """The flags say what is to be known. All but the size are columns of the lines."""
    # A basket whose lines disagree takes the first value in text order.
    facts = STEPS.basket_facts(
        baskets,
        basket_size=choose(size, raw("count(DISTINCT item)"), raw("CAST(1 AS BIGINT)")),
        basket_stratum=choose(stratum, raw("min(CAST(stratum AS VARCHAR))"), raw("NULL")),
        basket_customer=choose(customer, raw("min(CAST(customer AS VARCHAR))"), raw("NULL")),
        basket_store=choose(store, raw("min(store)"), raw("NULL")),
        basket_date=choose(date, raw("min(date)"), raw("NULL")),
        basket_value=choose(value, STEPS.exact_sum().sql, raw("NULL")),
    )
    cells = STEPS.cells(facts)
    # In one statement a cluster numbers the baskets at each use, and must come to the same numbers.
    lane, order = (
        ("(hash(basket) & 255)", "size ASC, basket ASC") if job.dialect.is_distributed else ("0", "size ASC")
    )
    slots = STEPS.basket_slots(facts, cells, baskets, lane=raw(lane), order=raw(order))

    def may_repeat_items() -> bool:
        return not (job.live and size and job.row(STEPS.repeats(facts, baskets))["n_repeats"] == 0)

    return Slots(facts, cells, slots, may_repeat_items)


def locate_sets(coded: Coded, itemsets: Relation, slots: Slots, rows: Relation, *key_columns: str) -> Sets:
    """The sets that these columns of `rows` name. `itemsets` has the `key`, `ids` and `length` of each."""
    members = _members(itemsets, [rows], key_columns)
    return _sets(members, STEPS.item_words(coded.lines_of(members), slots, coded.baskets), slots)


@dataclass(frozen=True)
class Locator:
    """Locates any sets of some items, with one pass over the lines for them all."""

    itemsets: Relation
    slots: Slots
    item_slots: Relation
    item_words: Relation

    @classmethod
    def of(cls, coded: Coded, itemsets: Relation, slots: Slots, rules: Sequence[Relation]) -> "Locator":
        """For the items of these rules."""
        lines = coded.lines_of(_members(itemsets, rules, ["key"]))
        item_slots = STEPS.item_slots(lines, slots, coded.baskets)
        return cls(itemsets, slots, item_slots, STEPS.slot_words(item_slots))

    def sets(self, rows: Relation, *key_columns: str) -> Sets:
        return _sets(_members(self.itemsets, [rows], key_columns), self.item_words, self.slots)


def _members(itemsets: Relation, sources: Sequence[Relation], key_columns: Sequence[str]) -> Relation:
    keys = (
        bind("SELECT $key FROM $rows AS named", key=raw(column), rows=rows)
        for rows in sources
        for column in key_columns
    )
    return STEPS.members(itemsets, keys=join(keys, " UNION ALL "))


def _sets(members: Relation, item_words: Relation, slots: Slots) -> Sets:
    words = STEPS.set_words(members, item_words)
    return Sets(members, item_words, words, STEPS.set_cells(words), STEPS.occurrences(words, slots))
