"""The tracked tables as dbt models."""

from pathlib import Path

from liftsql.analyses.tracked import months
from liftsql.analyses.tracked.layout import CELLS, COUNTS, STEPS, TABLE_FORMAT, table_rows
from liftsql.macros.postgres.queries import DIALECT
from liftsql.query.fold import fold
from liftsql.query.sql import raw
from liftsql.version import __version__


def track_models() -> str:
    cells, counts = (table_rows(f'{{{{ ref(name ~ "{suffix}") }}}}') for suffix in (CELLS, COUNTS))
    sums = months.closed(months.by_month(counts, cells), cells).sql
    fillings = {
        "ID_OF": STEPS.id_of(raw("{{ text }}"), raw("{{ n_digits }}")).sql.text(),
        "MONTHS_ON_DUCKDB": fold(sums),
        "MONTHS_ON_POSTGRES": DIALECT.statement(sums, None, DIALECT.translate, True),
        "TABLE_FORMAT": str(TABLE_FORMAT),
        "VERSION": __version__,
    }
    jinja = Path(__file__).with_suffix(".jinja").read_text(encoding="utf-8")
    for name, text in fillings.items():
        jinja = jinja.replace(name, text)
    return jinja
