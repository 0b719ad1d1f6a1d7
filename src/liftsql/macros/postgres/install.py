"""Store the functions in PostgreSQL or remove them, over a connection or by a script."""

from typing import TYPE_CHECKING

from liftsql.macros.postgres.functions import FUNCTIONS, functions, installation, removal
from liftsql.macros.script import NOT_INSTALLED, SCHEMA, installed, removed
from liftsql.wording import counted

if TYPE_CHECKING:
    from liftsql.engines.postgres.engine import PostgresEngine

_SETTINGS = {"search_path": "pg_catalog, pg_temp", "standard_conforming_strings": "on"}


def script(uninstall: bool) -> str:
    settings = "".join(f"SET LOCAL {name} = {value};\n" for name, value in _SETTINGS.items())
    body = removal() if uninstall else installation()
    return f"BEGIN;\nSET LOCAL client_encoding = 'UTF8';\n{settings}{body}COMMIT;\n"


def install(engine: "PostgresEngine") -> str:
    before = _versions(engine)
    engine.execute(installation())
    engine.keep_changes()
    return installed(counted(len(functions()), "function"), set(before))


def uninstall(engine: "PostgresEngine") -> str:
    if not (before := _versions(engine)):
        return NOT_INSTALLED
    engine.execute(removal())
    engine.keep_changes()
    is_gone = engine.fetch(f"SELECT to_regnamespace('{SCHEMA}') IS NULL AS is_gone")[0]["is_gone"]
    return removed(counted(len(before), "function"), is_gone)


def _versions(engine: "PostgresEngine") -> list[str]:
    """That of each function of ours."""
    engine.set_for_job(_SETTINGS)
    return [row["version"] for row in engine.fetch(FUNCTIONS.text()) if row["version"]]
