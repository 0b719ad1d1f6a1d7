"""The functions of `import liftsql`."""

from typing import TYPE_CHECKING, Any

from liftsql.door import function
from liftsql.options.audit import AuditRequest
from liftsql.options.compare import CompareRequest
from liftsql.options.explain import ExplainRequest
from liftsql.options.install import InstallRequest
from liftsql.options.measures import MeasuresRequest
from liftsql.options.mining import DiscoverRequest, ItemsetsRequest, RulesRequest
from liftsql.options.recommend import RecommendRequest

if TYPE_CHECKING:
    import duckdb
    from pandas import DataFrame
else:
    # Importing pandas takes longer than many jobs, and some never need it.
    DataFrame = object

discover = function("discover", DiscoverRequest, DataFrame)
rules = function("rules", RulesRequest, DataFrame)
itemsets = function("itemsets", ItemsetsRequest, DataFrame)
explain = function("explain", ExplainRequest, dict[str, Any])
compare = function("compare", CompareRequest, DataFrame)
recommend = function("recommend", RecommendRequest, DataFrame)
audit = function("audit", AuditRequest, DataFrame)
measures = function("measures", MeasuresRequest, DataFrame)
install = function("install", InstallRequest, type(None))


def register(con: "duckdb.DuckDBPyConnection") -> None:
    """Offer the macros under `liftsql.` and the function `chi2_pvalue` on a connection. No file changes."""
    from liftsql.macros.connection import register as register_on

    register_on(con)


def charts(rules: DataFrame) -> dict[str, Any]:
    """The report's charts for a result of `rules` or `discover`, as Altair objects by name."""
    from liftsql.write.report import require_extra

    require_extra()
    from liftsql.write.report.charts import charts as draw

    return draw(rules)
