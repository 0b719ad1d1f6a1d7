"""Weigh itemsets against each simpler explanation, the cheapest first, for `discover` and `explain`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from liftsql.analyses.evidence import adjustment
from liftsql.analyses.evidence.groups import Groups, Traits, by_groups, group_baskets, within_customers
from liftsql.analyses.evidence.significance import critical_values, log_poisson_tail
from liftsql.analyses.searching import Dataset
from liftsql.count.items import Coded
from liftsql.count.itemsets import Counts
from liftsql.count.search import Search
from liftsql.count.sets import Locator
from liftsql.formulas import with_measures
from liftsql.query.deferred import choose, either, when
from liftsql.query.sql import Relation, Sql, raw, union
from liftsql.query.steps import Steps

STEPS = Steps("analyses/evidence/explanations")
# Two items are a kit if each has the other beside it in this share of its baskets.
KIT_SHARE = 0.8
# How many third items are tried on a pair.
MOST_THIRD_ITEMS = 3
_SIDE_KEYS = ("antecedent_key", "consequent_key")


@dataclass(frozen=True)
class Weighing:
    """Rules, and how their itemsets have fared so far."""

    rules: Relation
    # The outcomes: a row for each itemset and explanation, those of the rules that were dropped too.
    outcomes: Relation

    def judged(self) -> Relation:
        """The rules with `obstacle`, which is NULL for a finding, and with `excess` and the adjusted lift."""
        return STEPS.with_verdict(self.rules, STEPS.verdicts(self.outcomes))


@dataclass(frozen=True)
class Tests:
    """What the tests of one job have in common."""

    dataset: Dataset
    search: Search
    critical_values: Relation
    support_scale: Relation
    size_moments: Relation
    groups: Groups
    # With these, a rule is dropped once it fails or its excess falls below its segment's `least_excess`.
    thresholds: Relation | None = None

    @classmethod
    def on(cls, dataset: Dataset, search: Search) -> "Tests":
        return cls(
            dataset,
            search,
            critical_values(dataset.baskets, search),
            STEPS.support_scale(dataset.baskets, dataset.slots),
            adjustment.STEPS.size_moments(dataset.slots, longest=search.max_length),
            group_baskets(dataset, Traits.of(dataset)),
        )

    def dropping(self, coded: Coded) -> "Tests":
        """The same tests, which drop a rule once it fails."""
        anything = coded.thresholds.select("SELECT segment_id, 0 AS least_excess FROM $rows AS threshold")
        return replace(self, thresholds=anything)

    def locator(self, counts: Counts, *rules: Relation) -> Locator:
        return Locator.of(counts.coded, counts.itemsets, self.dataset.slots, rules)

    def prepared(self, rules: Relation, tail: str) -> Relation:
        """`tail` is SQL: 1 where more baskets than expected are sought, and -1 where fewer are."""
        rules = with_measures(rules, ["cross_difference", "chance_both"])
        return STEPS.to_weigh(rules, self.critical_values, self.support_scale, raw(f"({tail})"), KIT_SHARE)

    def weighed(self, expectations: Sequence[Relation]) -> Relation:
        return STEPS.weighed(
            union("expectations", expectations),
            self.search,
            log_rise=log_poisson_tail("shifted", "variance"),
            log_fall=log_poisson_tail("observed", "mean"),
        )

    def against(self, rules: Relation, expectations: Sequence[Relation], *earlier: Relation) -> Weighing:
        outcomes = self.weighed(expectations)
        if self.thresholds is not None:
            rules = STEPS.survivors(rules, outcomes, self.thresholds)
        return Weighing(rules, union("outcomes", [*earlier, outcomes]))

    def against_chance(self, rules: Relation) -> Weighing:
        """`rules` are `prepared`, and hold every one-item cut of their itemsets."""
        return self.against(rules, [_by_column(rules, "chance", "chance_both")])

    def against_shorter(self, weighing: Weighing, counts: Counts) -> Weighing:
        by_shorter = _by_column(STEPS.shorter_sets(weighing.rules, counts), "shorter_rule", "by_shorter")
        return self.against(weighing.rules, [by_shorter], weighing.outcomes)

    def as_pairs(self, weighing: Weighing, locator: Locator) -> Weighing:
        """The tests of size and of groups."""
        return self._against_groups(self._against_size(weighing, locator), locator)

    def as_longer(self, weighing: Weighing, counts: Counts, locator: Locator) -> Weighing:
        """The same, and that of shorter rules among baskets of one size."""
        shorter = STEPS.shorter_sets(weighing.rules, counts)
        sets = locator.sets(shorter, "antecedent_key", "shorter_key", "rest_key")
        sized = STEPS.shorter_by_size(shorter, sets, self.size_moments)
        weighing = self._against_size(weighing, locator, _by_column(sized, "shorter_rule", "by_shorter"))
        return self._against_groups(weighing, locator)

    def against_third_items(
        self, weighing: Weighing, links: Relation, locator: Locator
    ) -> tuple[Weighing, Relation]:
        """A third item is sought among the `links`, the pairs that beat chance. Also gives those tried."""
        overall = ("pair.n_antecedent", "pair.n_consequent", "one.n_consequent", "one.n_both", "other.n_both")
        via = STEPS.via(*map(raw, (*overall, "pair.n_baskets"))).sql
        thirds = STEPS.third_items(weighing.rules, links, via, MOST_THIRD_ITEMS)
        sets = locator.sets(thirds, *_SIDE_KEYS, "third_key", "one_key", "other_key")
        tried = STEPS.by_third_item(thirds, sets, locator.slots, weighing.outcomes, via_third_item())
        return replace(
            weighing, outcomes=union("outcomes", [weighing.outcomes, self.weighed([tried])])
        ), tried

    def as_substitutes(self, rules: Relation, counts: Counts, customers: Groups) -> Weighing:
        """Pairs marked `by_customer` must fall short within their customers. Others must do so overall."""
        seldom, swapped = self.against_chance(rules.where("NOT by_customer")), rules.where("by_customer")
        locator = self.locator(counts, seldom.rules, swapped)
        outcomes = self._against_groups(self._against_size(seldom, locator), locator).outcomes
        weighing = self.against(rules, [within_customers(swapped, customers, locator)], outcomes)
        found = STEPS.survivors(rules, weighing.outcomes, self.thresholds)
        sets = locator.sets(found, "key", *_SIDE_KEYS)
        by_stratum = when(
            self.dataset.has_strata, lambda: adjustment.with_strata(found, sets, locator.slots), found
        )
        return replace(weighing, rules=by_stratum)

    def _against_groups(self, weighing: Weighing, locator: Locator) -> Weighing:
        def against_groups() -> Weighing:
            # Two items may be seldom together although the same customers buy both.
            relevant = by_groups(weighing.rules, self.groups, locator).where(
                "tail > 0 OR explanation <> 'customer'"
            )
            return self.against(weighing.rules, [relevant], weighing.outcomes)

        return when(self.groups.may_exist, against_groups, weighing)

    def _against_size(self, weighing: Weighing, locator: Locator, *more: Relation) -> Weighing:
        by_stratum, rules = self.dataset.has_strata, weighing.rules
        sets = either(
            by_stratum,
            lambda: locator.sets(rules, "key", *_SIDE_KEYS),
            lambda: locator.sets(rules, *_SIDE_KEYS),
        )
        stratified = when(
            by_stratum, lambda: adjustment.with_strata(rules, sets, locator.slots).held(), rules
        )
        sized = adjustment.STEPS.by_size(stratified, sets, self.size_moments).held()
        levelled = STEPS.with_size_alpha(sized, self.groups.names)
        by_size = _by_column(
            levelled, "basket_size", "expected_by_size", "is_sized OR tail < 0", "size_log_alpha"
        )
        both = union("expectations", [by_size, _by_column(sized, "stratum", "expected_by_stratum")])
        return self.against(sized, [choose(by_stratum, both, by_size), *more], weighing.outcomes)


def via_third_item() -> Sql:
    """What a third item expects of a pair, from columns that are named as the step's inputs."""
    return STEPS.via(*map(raw, STEPS.via.inputs)).sql


def _by_column(
    rules: Relation, explanation: str, mean: str, applies: str = "true", log_alpha: str = "log_alpha"
) -> Relation:
    return STEPS.by_column(rules, explanation, raw(mean), raw(applies), raw(log_alpha))
