"""What ClickHouse's SQL can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from liftsql.engines.dialect import Dialect, Script
from liftsql.query.fold import Translate, cte_names, n_scans, relations_behind
from liftsql.query.sql import Relation, Sql, bind, join
from liftsql.query.steps import Steps

if TYPE_CHECKING:
    from liftsql.engines.clickhouse.statement import Context

# Planning takes a few seconds at this many.
_MOST_SCANS = 600


class ClickHouseDialect(Dialect):
    name, title = "clickhouse", "ClickHouse"
    schemes, addresses = ("clickhouse",), ("clickhouse://...",)
    driver, connection_class, connection_title = "clickhouse_connect", "Client", "a clickhouse-connect client"
    # It works a materialized CTE out once, but plans it wherever it is read.
    keeps_ctes = False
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

    def script(
        self, queries: Sequence[Sql], statement: Callable[[Sql, Mapping[Relation, str]], str]
    ) -> Script:
        """A job that is too much to plan as one statement stores its steps first."""
        if n_scans(whole := join(queries)) <= _MOST_SCANS:
            return super().script(queries, statement)
        ready: dict[Relation, str] = {}
        before = "-- These statements use temporary tables, so run them in one session.\n"
        for step, name in cte_names(relations_behind(whole, {})).items():
            if step.stored or step.shared:
                rows = bind("SELECT * FROM $rows", rows=replace(step, stored=False, shared=False))
                before += f"CREATE OR REPLACE TEMPORARY TABLE {name}_stored AS\n{statement(rows, ready)};\n"
                ready[step] = f"{name}_stored"
        after = f"DROP TEMPORARY TABLE IF EXISTS {', '.join(ready.values())};\n"
        return Script([statement(sql, ready) for sql in queries], before, after)
