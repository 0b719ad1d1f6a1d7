"""The examples in docs/engines.md that need a server."""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb

from tests.engines.stores import ON_SPARK
from tests.support import FIXTURES, ROOT, SHOP

EXAMPLE = re.compile(r"^```(sh|python) server\n(.*?)^```", re.MULTILINE | re.DOTALL)


@ON_SPARK
def test_examples_run(postgres, stores, tmp_path, monkeypatch):
    spark, server = stores["spark"], postgres.con.info
    postgres.con.execute("CREATE SCHEMA manual")
    postgres.put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table(), "manual.orders")
    variables = {"HOST": server.host, "PORT": server.port, "USER": server.user, "PASSWORD": server.password}
    for name, value in (variables | {"DATABASE": server.dbname, "OPTIONS": "-c search_path=manual"}).items():
        monkeypatch.setenv(f"PG{name}", str(value))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    (tmp_path / "fixtures").symlink_to(FIXTURES)
    monkeypatch.chdir(tmp_path)

    namespace = {}
    for language, code in EXAMPLE.findall((ROOT / "docs" / "engines.md").read_text()):
        if language == "python":
            # The JVM keeps the folder that it started in.
            exec(code.replace("fixtures/", f"{FIXTURES}/"), namespace)
        else:
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", code], capture_output=True, text=True)
            assert done.returncode == 0 and done.stdout, f"{code}\n{done.stderr}"
    assert namespace["pairs"]["n_both"].max() == 10_000
    namespace["client"].close()
    assert len(namespace["rules"]) > 0 and postgres.rows("SELECT count(*) > 0 FROM analytics.rules") == [
        (True,)
    ]
    assert spark.rows("SELECT max(n_both) FROM basket_rules WHERE antecedent = array('diapers')") == [
        (10_000,)
    ]
