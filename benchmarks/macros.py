"""Time the `rules` macro beside `liftsql.rules`, and `register`.

    python -m benchmarks.macros [WORKLOAD ...]

Both jobs end with every rule in a pandas frame. By default the workloads are those under 2 million rows.
"""

import statistics
import subprocess
import sys

import duckdb

import liftsql
from benchmarks.timing import print_header, print_row, side_by_side
from benchmarks.workloads import EXTRA, WORKLOADS, Workload
from liftsql.write.frames import to_frame

MEMORY_LIMIT = "6GB"
REGISTER = """
import time, duckdb
{imports}
con = duckdb.connect()
start = time.perf_counter()
liftsql.register(con)
print(time.perf_counter() - start)
"""


def time_workload(con: duckdb.DuckDBPyConnection, workload: Workload) -> list[object]:
    source = str(workload.path)
    arguments = workload.options
    call = f"FROM liftsql.rules(?, {', '.join(f'{name} := ?' for name in arguments)})"
    sizes = set()

    def function() -> None:
        sizes.add(len(liftsql.rules(source, con=con, **workload.options)))

    def macro() -> None:
        sizes.add(len(to_frame(con.sql(call, params=[source, *arguments.values()]).to_arrow_table())))

    seconds = side_by_side({"python": function, "macro": macro}, 1 if isinstance(workload.data, int) else 5)
    (n_rules,) = sizes
    assert workload.n_rules in (None, n_rules)
    return [n_rules, seconds["python"], seconds["macro"], seconds["macro"] / seconds["python"]]


def time_register(imports: str) -> float:
    command = [sys.executable, "-c", REGISTER.format(imports=imports)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(5))


def main(names: list[str]) -> None:
    con = duckdb.connect(config={"memory_limit": MEMORY_LIMIT})
    con.execute("SET enable_progress_bar = false")
    liftsql.register(con)
    print_header(["workload", "rules", "Python, s", "macro, s", "ratio"])
    for name in names or [name for name, workload in WORKLOADS.items() if isinstance(workload.data, str)]:
        print_row([name, *time_workload(con, (WORKLOADS | EXTRA)[name])])
    if not names:
        print()
        print_header(["first register in a process, after", "s"])
        for imports in ("import liftsql.macros.connection, pandas", "import liftsql"):
            print_row([f"`{imports}`", time_register(imports)])


if __name__ == "__main__":
    main(sys.argv[1:])
