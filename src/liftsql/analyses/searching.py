"""From a request to its baskets and its search, with the defaults that depend on each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from liftsql.analyses.sides import allowed_items
from liftsql.count.baskets import Baskets
from liftsql.count.items import code_items
from liftsql.count.itemsets import Counts, count_itemsets
from liftsql.count.search import ANY_LENGTH, Search
from liftsql.count.sets import Slots, basket_slots
from liftsql.job import Job
from liftsql.options.mining import JudgingRequest, MiningRequest, RuleSearchRequest
from liftsql.options.option import as_tuple, flag
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import choose, coalesce, given, greatest, isnt, least, length, overlap, refuse
from liftsql.read.reader import note_similar_items, read_transactions
from liftsql.read.transactions import Roles, Transactions

DEFAULT_MIN_SUPPORT = 0.01
# A segment of a few dozen baskets would otherwise give a rule for every pair that ever met.
SEGMENT_MIN_COUNT = 5
SEGMENT_MAX_LENGTH = 2
BASKET_SIZE = "basket-size"
SIMILAR_NAMES = "similar-names"
# The columns that `discover` and `explain` look for by name.
TRAITS = ("customer", "store", "date")


@dataclass(frozen=True)
class Dataset:
    """Baskets with whatever else is known of each."""

    transactions: Transactions
    baskets: Baskets
    slots: Slots
    has_strata: bool
    has_customers: bool


def read_baskets(
    job: Job,
    request: SourceOptions,
    roles: Roles,
    *,
    recognise: Sequence[str] = (),
    shows_baskets: bool = False,
) -> tuple[Transactions, Baskets]:
    transactions = read_transactions(job, request, roles, recognise=recognise, shows_baskets=shows_baskets)
    baskets = Baskets(job, transactions.lines, given(transactions.segment_names), transactions.segment_names)
    baskets.note_totals()
    note_similar_items(job, transactions, baskets.item_rows)
    return transactions, baskets


def stratum_column(adjust_for: str | None) -> str | None:
    return choose(adjust_for == BASKET_SIZE, None, adjust_for)


def read_dataset(
    job: Job, request: JudgingRequest, with_sizes: bool, recognise: Sequence[str] = ()
) -> Dataset:
    stratum = stratum_column(request.adjust_for)
    roles = {"segment": request.by, "stratum": stratum, "customer": request.customer, "value": request.value}
    family = choose(request.family == SIMILAR_NAMES, None, request.family)
    transactions, baskets = read_baskets(job, request, {**roles, "family": family}, recognise=recognise)
    has_strata = given(stratum)
    known = {role: transactions.may_have(role) for role in TRAITS}
    slots = basket_slots(
        job, baskets, size=with_sizes, stratum=has_strata, value=given(request.value), **known
    )
    return Dataset(transactions, baskets, slots, has_strata, given(request.customer))


def itemset_search(
    job: Job,
    request: MiningRequest,
    transactions: Transactions,
    *,
    shortest: int = 1,
    default_support: float = DEFAULT_MIN_SUPPORT,
    default_length: int = ANY_LENGTH,
) -> Search:
    segmented = given(request.by)
    usual_length = choose(segmented, least(SEGMENT_MAX_LENGTH, default_length), default_length)
    max_length = coalesce(request.max_length, greatest(shortest, usual_length))
    refuse(max_length < shortest, f"These rules have at least {shortest} items. Raise --max-length to that.")
    if job.live and request.max_length is None and max_length < ANY_LENGTH:
        job.summary.note(
            f"Searched up to {max_length} items at a time (--max-length).", max_length=max_length
        )
    if job.live and segmented and request.min_count is None:
        job.summary.note(f"In a segment, a result needs at least {SEGMENT_MIN_COUNT} baskets (--min-count).")
    return Search(
        min_support=coalesce(
            request.min_support, choose(isnt(given(request.min_count)), default_support, 0.0)
        ),
        min_count=coalesce(request.min_count, choose(segmented, SEGMENT_MIN_COUNT, 1)),
        max_length=least(max_length, ANY_LENGTH),
        # A job that leaves an item out must not break on a day when nobody bought it.
        exclude=transactions.find_items(as_tuple(request.exclude), "--exclude", must_exist=False),
        max_results=least(request.max_results, 10**18),
    )


def rule_search(
    job: Job,
    request: RuleSearchRequest,
    transactions: Transactions,
    max_consequent: int | None,
    *,
    default_support: float = DEFAULT_MIN_SUPPORT,
    default_length: int = ANY_LENGTH,
) -> Search:
    antecedent = transactions.find_items(as_tuple(request.antecedent), "--antecedent")
    consequent = transactions.find_items(as_tuple(request.consequent), "--consequent")
    n_antecedent, n_consequent = (greatest(1, length(side.keys)) for side in (antecedent, consequent))
    widest = coalesce(max_consequent, n_consequent)
    refuse(
        widest < n_consequent,
        f"A consequent must hold every --consequent item, but may have only {widest} here.",
    )
    search = itemset_search(
        job,
        request,
        transactions,
        shortest=n_antecedent + n_consequent,
        default_support=default_support,
        default_length=default_length,
    )
    named = {"antecedent": antecedent, "consequent": consequent, "exclude": search.exclude}
    for one, other in combinations(named, 2):
        refuse(
            overlap(named[one].keys, named[other].keys),
            f"The same item is given to {flag(one)} and {flag(other)}; no rule can be.",
        )
    return replace(
        search,
        max_consequent=least(widest, ANY_LENGTH),
        min_confidence=request.min_confidence,
        min_lift=coalesce(request.min_lift, 0.0),
        alpha=request.alpha,
        antecedent=antecedent,
        consequent=consequent,
        antecedent_in=allowed_items(job, request.antecedent_in, "--antecedent-in", transactions),
        consequent_in=allowed_items(job, request.consequent_in, "--consequent-in", transactions),
    )


def count_frequent(job: Job, baskets: Baskets, search: Search) -> Counts:
    thresholds = baskets.thresholds(search.min_count, search.min_support)
    return count_itemsets(job, code_items(baskets, thresholds, search), search)


def may_flood(top: int | None, limit: int) -> bool:
    return coalesce(top, limit + 1) > limit
