"""Write rows as CSV, JSON or Parquet."""

from pathlib import Path

from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.engines.duckdb.session import exportable
from liftsql.query.sql import Sql, bind, identifier, join, raw

# The sheets for people, which follow a workbook's table.
SUMMARY_SHEET, DEFINITIONS_SHEET = "Summary", "Definitions"
_COPY_OPTIONS = {
    "csv": "FORMAT csv, HEADER",
    "tsv": "FORMAT csv, HEADER, DELIMITER '\t'",
    "json": "FORMAT json, ARRAY",
    "jsonl": "FORMAT json",
    "parquet": "FORMAT parquet",
}
# What a spreadsheet would run as a formula, or what looks as if it had been guarded already.
_FORMULA = "^'*[-=+@\t\r]"
_PLAIN_NUMBER = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"


def write_rows(engine: DuckDBEngine, query: str, form: str, path: Path) -> int:
    """Return the number of rows written."""
    rows = raw(query)
    columns = engine.columns(query)
    if form == "parquet":
        exact = join(raw(exportable(name, type_name)) for name, type_name in columns.items())
        rows = bind("SELECT $exact FROM ($rows)", exact=exact, rows=rows)
    else:
        cell = _json_cell if form.startswith("json") else _csv_cell
        headers = list(columns) if form.startswith("json") else _guarded_headers(engine, list(columns))
        cells = (
            bind("$cell AS $header", cell=cell(identifier(name), columns[name]), header=identifier(header))
            for name, header in zip(columns, headers, strict=True)
        )
        rows = bind("SELECT $cells FROM ($rows)", cells=join(cells), rows=rows)
    copy = bind(
        "COPY ($rows) TO $path ($options)", rows=rows, path=str(path), options=raw(_COPY_OPTIONS[form])
    )
    return int(engine.execute(copy.text()).fetchall()[0][0])


def is_nested(column_type: str) -> bool:
    return column_type.endswith("]") or column_type.startswith(("STRUCT", "MAP"))


def _json_cell(column: Sql, column_type: str) -> Sql:
    # JSON has no infinity.
    return (
        bind("CASE WHEN isfinite($c) THEN $c END", c=column) if column_type in ("DOUBLE", "FLOAT") else column
    )


def _csv_cell(column: Sql, column_type: str) -> Sql:
    if is_nested(column_type):
        return bind("to_json($column)", column=column)
    return _guarded(column) if column_type == "VARCHAR" else column


def _guarded(text: object) -> Sql:
    return bind(
        "CASE WHEN regexp_matches($text, $formula) AND NOT regexp_full_match($text, $number)"
        " THEN '''' || $text ELSE $text END",
        text=text,
        formula=_FORMULA,
        number=_PLAIN_NUMBER,
    )


def _guarded_headers(engine: DuckDBEngine, names: list[str]) -> list[str]:
    query = bind(
        "SELECT list_transform($names, lambda name: $guarded) AS headers",
        names=names,
        guarded=_guarded(raw("name")),
    )
    return list(engine.fetch(query.text())[0]["headers"])
