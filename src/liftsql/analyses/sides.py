"""The items that --antecedent-in and --consequent-in allow on a side."""

from collections.abc import Sequence

from liftsql.count.search import ANY_ITEM, Allowed
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.deferred import choose, each, given, joined, length, lower, matches, replaced, without
from liftsql.query.sql import Relation, bind, join
from liftsql.query.steps import Steps
from liftsql.read.transactions import Transactions

STEPS = Steps("analyses/sides")
_ANY_VALUE = r"=\*$"


def allowed_items(job: Job, typed: Sequence[object], option: str, transactions: Transactions) -> Allowed:
    """Each of those `typed` is an item, `COLUMN=*` for categorical data, or `CATALOG_COLUMN=VALUE`."""
    if given(typed) is False:
        return ANY_ITEM
    names, groups = _apart_from_groups(each(typed, "{}".format), option, transactions)  # type: ignore[arg-type]
    patterns = without(each(names, lambda name: choose(matches(_ANY_VALUE, name), name, "")), [""])
    items = transactions.find_items(without(names, patterns), option)
    listed = Relation("named_items", bind("SELECT unnest($items) AS item", items=items.sql))
    named = choose(length(items.keys) > 0, listed, transactions.lines.where("false"))
    matching = STEPS.matching_items(
        transactions.lines, prefixes=each(patterns, lambda name: lower(replaced(r"\*$", "", name)))
    )
    if not job.live or patterns:
        all_match = bind(
            "(SELECT count(DISTINCT prefix) FROM $rows AS found) = $n", rows=matching, n=length(patterns)
        )
        problem = (
            f"{option}: not each of {joined(patterns, ', ')} is a column of categorical data with values."
        )
        checked = job.require(matching, all_match, LiftsqlError(problem))
        named = choose(length(patterns) > 0, _all_of([named, checked]), named)
    return Allowed(_all_of([named, *groups]).held(), given(typed))


def _apart_from_groups(
    names: list[str], option: str, transactions: Transactions
) -> tuple[list[str], list[Relation]]:
    """The names that aren't a column of the catalog with a value, and the items of those that are."""
    if transactions.catalog_items is None:
        return names, []
    pairs = {name: name.partition("=") for name in names if "=" in name}
    groups = {name: transactions.catalog_items(pair[0], pair[2], option) for name, pair in pairs.items()}
    return [name for name in names if not groups.get(name)], list(filter(None, groups.values()))


def _all_of(parts: Sequence[Relation]) -> Relation:
    selects = (bind("SELECT item FROM $part AS part", part=part) for part in parts)
    return Relation("allowed_items", join(selects, " UNION "))
