"""Put transactions into a plan's scope."""

from collections.abc import Mapping

from liftsql.job import Job
from liftsql.options.source import SourceOptions
from liftsql.query.sql import Sql
from liftsql.read.reader import read_transactions
from liftsql.read.transactions import Transactions


class Lines(Transactions):
    @property
    def item_type(self) -> str:
        return self.types["item"]

    def item_value(self, given: object, option: str) -> Sql:
        return Sql(self.find_items([given], option).sql.parts[1:-1])


def add_lines(job: Job, request: SourceOptions, roles: Mapping[str, str] = {}) -> Lines:
    named = {role: name for role, name in roles.items() if role != "basket_ids"}
    read = read_transactions(job, request, named, shows_baskets="basket_ids" in roles)
    job.plan.scope["lines"] = read.lines
    if read.has_labels:
        job.plan.scope["item_labels"] = read.labels
    if read.families:
        job.plan.scope["item_families"] = read.families
    return Lines(**vars(read))
