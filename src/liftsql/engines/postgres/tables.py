"""Write a result into the user's tables on PostgreSQL, in one transaction.

An earlier table is refilled and not made anew, so that its grants, indexes and views stay. TRUNCATE would
show it empty to a reader with an older snapshot, so its rows are deleted.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from liftsql.engines.base import Engine
from liftsql.engines.tables import Change, Destination, Existing, Target
from liftsql.query.text import identifier_text, table_parts

if TYPE_CHECKING:
    from liftsql.engines.postgres.engine import PostgresEngine

_COLUMNS = "FROM pg_attribute WHERE attrelid = {} AND attnum > 0 AND NOT attisdropped"
_IS_TABLE = "relkind IN ('r', 'p')"
_REFILL = """
DECLARE
    target regclass := {target};
    draft regclass := {draft};
    change text;
BEGIN
    IF target IS NULL THEN
        CREATE TABLE {table} AS TABLE {draft_table};
        RETURN;
    END IF;
    IF NOT {is_ours} THEN
        RAISE EXCEPTION USING MESSAGE = {refusal};
    END IF;
    -- Readers go on; another refresh waits.
    EXECUTE format('LOCK TABLE %s IN EXCLUSIVE MODE', target);
    EXECUTE format('DELETE FROM %s', target);
    FOR change IN
        SELECT CASE
            WHEN wanted.attnum IS NULL THEN format('DROP COLUMN %I', attname)
            WHEN held.attnum IS NULL THEN format('ADD COLUMN %I %s', attname, wanted.kind)
            ELSE format('ALTER COLUMN %I TYPE %s USING NULL', attname, wanted.kind)
        END
        FROM (SELECT attname, attnum, format_type(atttypid, atttypmod) AS kind {held}) AS held
        FULL JOIN (SELECT attname, attnum, format_type(atttypid, atttypmod) AS kind {wanted}) AS wanted
            USING (attname)
        WHERE held.kind IS DISTINCT FROM wanted.kind
        ORDER BY wanted.attnum
    LOOP
        BEGIN
            EXECUTE format('ALTER TABLE %s %s', target, change);
        EXCEPTION WHEN dependent_objects_still_exist OR feature_not_supported THEN
            RAISE EXCEPTION 'liftsql: This result needs "%" on %, but other objects depend on it. %',
                change, target, 'Keep the earlier options, or change the views that read the column.';
        END;
    END LOOP;
    EXECUTE format(
        'INSERT INTO %s (%s) TABLE %s',
        target, (SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) {wanted}), draft
    );
END
"""


def existing(engine: Engine, name: str) -> Iterator[Existing]:
    for row in engine.fetch(
        f"""
        SELECT nspname, relname, {_IS_TABLE} AS is_table,
            ARRAY(SELECT attname::text {_COLUMNS.format("pg_class.oid")}) AS columns
        FROM pg_class JOIN pg_namespace AS n ON n.oid = relnamespace WHERE pg_class.oid = {_relation(name)}
        """
    ):
        yield Existing((row["nspname"], row["relname"]), row["is_table"], row["columns"])


def write(destination: Destination, queries: Mapping[str, str]) -> int:
    engine = cast("PostgresEngine", destination.engine)
    *place, _ = table_parts(destination.targets[""].name)
    # IF NOT EXISTS would ask for the right to create a schema even where it does exist.
    if place and not any(existing(engine, destination.targets[""].name)):
        schema = _quoted(place[-1])
        if engine.fetch(f"SELECT to_regnamespace({_text(schema)}) IS NULL AS is_new")[0]["is_new"]:
            engine.execute(f"CREATE SCHEMA {schema}")
    counts = []
    for suffix, query in queries.items():
        if any(existing(engine, destination.targets[suffix].name)) and destination.replace:
            draft = _quoted(*(["pg_temp"] if engine.can_store else place), engine.scratch_name("draft"))
            statements = _refill(destination, suffix, query, draft)
        else:
            statements = [f"CREATE TABLE {destination.quoted(suffix)} AS\n{query}"]
        counts.append([engine.execute(statement).rowcount for statement in statements][0])  # noqa: RUF015
    if destination.stale:
        engine.execute(_removal(destination))
    engine.keep_changes()
    return counts[0]


def change(destination: Destination, changes: Mapping[str, Change], check: Callable[[], None]) -> None:
    engine = cast("PostgresEngine", destination.engine)
    if tables := [one.table for one in changes.values() if one.table]:
        # Readers go on; another refresh waits.
        engine.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
    check()
    if whole := {suffix: one.added for suffix, one in changes.items() if one.is_whole}:
        write(destination, whole)
    for suffix, one in changes.items():
        for statement in () if one.is_whole else one.statements(engine):
            engine.execute(statement)
        if one.key and one.table is None:
            engine.execute(f"CREATE INDEX ON {destination.quoted(suffix)} ({one.key})")
        if one.is_whole:
            engine.execute(f"ANALYZE {one.table or destination.quoted(suffix)}")
    engine.keep_changes()


def replacement(destination: Destination, queries: Mapping[str, str], checks: Sequence[str]) -> list[str]:
    """A failed check aborts the transaction, so nothing changes even if the client goes on."""
    statements = list(checks)
    for suffix, query in queries.items():
        statements += _refill(destination, suffix, query, "pg_temp.liftsql_draft")
    if "_runs" in destination.unused:
        statements.append(_removal(destination))
    return ["BEGIN", *statements, "COMMIT"]


def _refill(destination: Destination, suffix: str, query: str, draft: str) -> list[str]:
    target = destination.targets[suffix]
    refill = _REFILL.format(
        target=_relation(target.name),
        table=destination.quoted(suffix),
        draft=_text(draft),
        draft_table=draft,
        is_ours=_is_ours(target),
        refusal=_text(f"liftsql: {target.refusal}"),
        held=_COLUMNS.format("target"),
        wanted=_COLUMNS.format("draft"),
    )
    return [f"CREATE TABLE {draft} AS\n{query}", _block(refill), f"DROP TABLE {draft}"]


def _removal(destination: Destination) -> str:
    """Drop the companions of an earlier flat result. `_runs` comes last, as it vouches for both."""
    runs = _is_ours(destination.unused["_runs"])
    drops = "".join(
        f"    IF {runs}\n    AND {_is_ours(target)} THEN\n"
        f"        EXECUTE format('DROP TABLE %s', {_relation(target.name)});\n    END IF;\n"
        for target in destination.unused.values()
    )
    return _block(f"\nBEGIN\n{drops}END\n")


def _is_ours(target: Target) -> str:
    table = f"(SELECT oid FROM pg_class WHERE oid = {_relation(target.name)} AND {_IS_TABLE})"
    return f"(SELECT {target.signature.condition('attname')}\n    {_COLUMNS.format(table)})"


def _relation(name: str) -> str:
    """What CREATE would collide with, as typed or else in lower case. The search path plays no part."""
    schema = "quote_ident(current_schema()) || '.' || " if len(table_parts(name)) == 1 else ""
    spellings = (_text(_quoted(*table_parts(spelling))) for spelling in dict.fromkeys((name, name.lower())))
    return f"coalesce({', '.join(f'to_regclass({schema}{spelling})' for spelling in spellings)})"


def _quoted(*parts: str) -> str:
    return identifier_text(*parts, dialect="postgres")


def _text(value: str) -> str:
    """A constant that reads the same whatever standard_conforming_strings is."""
    return "E'" + value.replace("\\", "\\\\").replace("'", "''") + "'"


def _block(body: str) -> str:
    tag = "liftsql"
    while f"${tag}$" in body:
        tag += "_"
    return f"DO ${tag}${body}${tag}$"
