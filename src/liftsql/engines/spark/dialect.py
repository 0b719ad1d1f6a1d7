"""What Spark's SQL can do."""

from liftsql.engines.dialect import Dialect


class SparkDialect(Dialect):
    name, title = "spark", "Spark"
    keeps_ctes = False
    is_distributed = True
