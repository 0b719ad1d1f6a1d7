"""Open JSON and JSON Lines files."""

import re

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.kinds import kind_of
from liftsql.read.paths import File
from liftsql.read.table import Reading, Table, first_line, require_live, try_out, unique_names
from liftsql.read.text.decoding import decode, transcoded
from liftsql.read.vocabulary import roles_named

STEPS = Steps("read/text")
_BOM = b"\xef\xbb\xbf"
# Types that DuckDB makes of strings, of mixed values and of ids too long for an integer: all are read as
# text. The pattern passes over quoted field names.
_RETYPED = re.compile(
    r'"(?:[^"]|"")*"(?= )|(?<![\w(])(?<!, )'
    r'(JSON|DOUBLE|UUID|DATE|TIME\w*(?: WITH TIME ZONE)?|"NULL")(?=[\[,)]|$)'
)
_KEYED_BY_ROW = re.compile(rb'\{\s*"[^"]*"\s*:\s*\{\s*"\d+"\s*:')
_LEAST_OBJECT_SIZE = 1 << 24


def open_json(job: Job, file: File, reading: Reading) -> Table:
    file = _without_bom(job, decode(job, file, reading).file)
    start = file.start(4096).lstrip()
    if not start or re.fullmatch(rb"\[\s*\]\s*|\{\s*\}\s*", start):
        raise LiftsqlError(f"{file.name} is empty.")
    try:
        query, columns = _records(job, file, start)
        if _KEYED_BY_ROW.match(start) and all(kind_of(name) == "nested" for name in columns.values()):
            query, columns = _from_columns_keyed_by_row(job, file, list(columns))
        elif list(columns) == ["items"] and start.startswith(b"["):
            query, columns = _under_first_list(job, query, columns)
        if reading.transactions and start.startswith(b"{") and _is_one_object_of_lists(job, query, columns):
            query = _from_object_of_lists(job, file, query, columns)
            columns = _describe(job, query)
    except duckdb.Error as error:
        cause = re.sub(r' in file ".*?"', "", first_line(error)).partition(". ")[0]
        raise LiftsqlError(f"{file.name} is not valid JSON or JSON Lines: {cause}.") from None
    step = Relation("file", query, native=True)
    return Table(step, columns, typed_by_people=True, name=file.name, slow=True, decimal_mark="point")


def _describe(job: Job, query: Sql) -> dict[str, str]:
    return {row[0]: row[1] for row in try_out(job, bind("DESCRIBE $query", query=query))}


def _options(file: File) -> Sql:
    size = file.path.stat().st_size * (20 if file.gzipped else 1)
    # One object may be the whole file, unless the file has one to a line.
    whole = file.suffix not in (".jsonl", ".ndjson")
    return bind(
        "$path, compression = $compression, hive_partitioning = false, maximum_object_size = $most",
        path=file.pattern,
        compression="gzip" if file.gzipped else "uncompressed",
        most=min(max(size + 1, _LEAST_OBJECT_SIZE), 1 << 30) if whole else _LEAST_OBJECT_SIZE,
    )


def _records(job: Job, file: File, start: bytes) -> tuple[Sql, dict[str, str]]:
    """Types are taken from the whole file, and a string stays a string."""
    is_list_per_line = re.match(rb"\[[^\[{\n]*\][ \t\r]*\n\s*\[", start)
    options = bind(
        "$options, case_insensitive_keys = true, format = $form",
        options=_options(file),
        form="newline_delimited" if is_list_per_line else "auto",
    )
    detected = _describe(
        job,
        bind("FROM read_json($options, sample_size = -1, field_appearance_threshold = 0)", options=options),
    )
    columns = {
        name: _RETYPED.sub(lambda found: "VARCHAR" if found[1] else found[0], type_name)
        for name, type_name in detected.items()
    }
    query = bind(
        "SELECT * FROM read_json($options, records = $records, columns = {$columns})",
        options=options,
        records="false" if list(columns) == ["json"] else "true",
        columns=join(bind("$name: $type", name=name, type=type_name) for name, type_name in columns.items()),
    )
    try_out(job, bind("SELECT count(COLUMNS(*)) FROM ($query)", query=query))
    if list(columns) == ["json"] and kind_of(columns["json"]) == "list":
        return bind("SELECT json AS items FROM ($query)", query=query), {"items": columns["json"]}
    return query, columns


def _from_columns_keyed_by_row(job: Job, file: File, names: list[str]) -> tuple[Sql, dict[str, str]]:
    """What pandas writes by default: an object for each column, from row number to cell."""
    types = join(bind("$name: 'MAP(VARCHAR, VARCHAR)'", name=name) for name in names)
    scan = bind(
        "read_json($options, records = 'true', columns = {$types})", options=_options(file), types=types
    )
    keys = join(bind("map_keys($name)", name=identifier(name)) for name in names)
    if try_out(job, bind("SELECT 1 FROM $scan WHERE len(list_distinct([$keys])) > 1", scan=scan, keys=keys)):
        raise LiftsqlError(f"The columns of {file.name} have different rows. Save it as a list of records.")
    cells = join(bind("unnest(map_values($name)) AS $name", name=identifier(name)) for name in names)
    return bind("SELECT $cells FROM $scan", cells=cells, scan=scan), dict.fromkeys(names, "VARCHAR")


def _under_first_list(job: Job, query: Sql, columns: dict[str, str]) -> tuple[Sql, dict[str, str]]:
    """Lists are baskets, unless the first is a header."""
    header = try_out(job, bind("SELECT items FROM ($query) LIMIT 1", query=query))[0][0]
    if columns["items"] != "VARCHAR[]" or roles_named(filter(None, header or ())) < 2:
        return query, columns
    names = unique_names(header)
    cells = join(bind("items[$n] AS $name", n=n, name=identifier(name)) for n, name in enumerate(names, 1))
    rows = bind("SELECT $cells FROM ($query) WHERE items <> $header", cells=cells, query=query, header=header)
    return rows, dict.fromkeys(names, "VARCHAR")


def _is_one_object_of_lists(job: Job, query: Sql, columns: dict[str, str]) -> bool:
    lists = all(re.fullmatch(r"\w+\[\]|MAP\(VARCHAR, \w+\[\]\)", type_name) for type_name in columns.values())
    several = len(columns) > 1 or "json" in columns
    return lists and several and try_out(job, bind("SELECT count(*) FROM ($query)", query=query))[0][0] == 1


def _from_object_of_lists(job: Job, file: File, query: Sql, columns: dict[str, str]) -> Sql:
    """Either a list for each column, or a list of items for each basket."""
    if roles_named(columns) > 1:
        cells = join(bind("unnest($name) AS $name", name=identifier(name)) for name in columns)
        return bind("SELECT $cells FROM ($query)", cells=cells, query=query)
    whole_numbers = all(re.fullmatch(r"(MAP\(VARCHAR, )?BIGINT\[\]\)?", name) for name in columns.values())
    return STEPS.json_baskets(
        options=_options(file), item_type=raw("BIGINT" if whole_numbers else "VARCHAR")
    ).sql


def _without_bom(job: Job, file: File) -> File:
    if file.start(3) != _BOM:
        return file
    require_live(job, f"{file.name}, which starts with a byte-order mark", "Save it without one")
    return transcoded(job, file, "utf-8-sig")
