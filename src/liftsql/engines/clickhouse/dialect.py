"""What ClickHouse's SQL can do."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from liftsql.engines.dialect import Dialect
from liftsql.query.fold import Translate
from liftsql.query.sql import Relation, Sql
from liftsql.query.steps import Steps

if TYPE_CHECKING:
    from liftsql.engines.clickhouse.statement import Context


class ClickHouseDialect(Dialect):
    name, title = "clickhouse", "ClickHouse"
    schemes, addresses = ("clickhouse",), ("clickhouse://...",)
    driver, connection_class, connection_title = "clickhouse_connect", "Client", "a clickhouse-connect client"
    steps = Steps(Path(__file__).with_name("steps.sql"))

    def translate(self, query: str, pretty: bool = False) -> str:
        return self.statement(Sql((query,)), None, str, is_whole_job=False)

    def statement(
        self,
        sql: Sql,
        ready: Mapping[Relation, str] | None,
        translate: Translate,
        is_whole_job: bool,
        context: "Context | None" = None,
    ) -> str:
        """A step is translated together with those that it reads, so `translate` goes unused."""
        from liftsql.engines.clickhouse.statement import Context, Statement

        return Statement(sql, ready or {}, context or Context(pretty=is_whole_job)).text()
