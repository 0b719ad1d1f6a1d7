"""Rules whose items are all variants of one product."""

from liftsql.count.items import Coded
from liftsql.query.deferred import choose, given, when
from liftsql.query.sql import Relation, bind
from liftsql.query.steps import Steps
from liftsql.read.transactions import Transactions

STEPS = Steps("analyses/evidence/family")


def keep_by_family(rules: Relation, transactions: Transactions, coded: Coded, inside: bool) -> Relation:
    rules = rules.held("Making rules")
    return STEPS.by_family(rules, inside, one_family=within_a_family(rules, transactions, coded))


def within_a_family(rules: Relation, transactions: Transactions, coded: Coded) -> Relation:
    """The keys of the rules whose items are all of one family: by a column if there is one, else by name."""
    members = STEPS.family_members(rules)
    ids = Relation("item_names", bind("SELECT item, item AS label FROM $items AS known", items=coded.items))
    return when(
        given(transactions.names.get("family")),
        lambda: STEPS.of_one_family(members, item_families=transactions.families),
        STEPS.named_alike(members, names=choose(transactions.has_labels, transactions.labels, ids)),
    )
