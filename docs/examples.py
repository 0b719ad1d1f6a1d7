"""Run the manual's examples. `python -m docs.examples [PAGE...]` rewrites the output shown under them."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path

import duckdb

import liftsql

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block with a further word after its language needs a server or a download, and is run elsewhere.
EXAMPLE = re.compile(
    r"(^```(sh|python|sql)\n((?:(?!```).*\n)*)```\n)(\n```text output\n(?:(?!```).*\n)*```\n)?", re.MULTILINE
)
PROGRESS_OR_STYLE = re.compile(r"\r\x1b\[K[^\r]*(?=\r\x1b\[K)|\x1b\[[0-9;]*[mK]|\r")
WIDTH = 100


def in_terminal(script: str) -> str:
    """What a shell script leaves on the screen."""
    screen, terminal = os.openpty()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with subprocess.Popen(
        ["bash", "-euo", "pipefail", "-c", script],
        stdin=subprocess.DEVNULL,
        stdout=terminal,
        stderr=terminal,
        env={**os.environ, "PATH": path, "COLUMNS": str(WIDTH), "TERM": "xterm"},
    ) as shell:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    text = PROGRESS_OR_STYLE.sub("", shown.decode())
    if shell.returncode:
        raise RuntimeError(f"{script}\n{text}")
    return text


def with_fresh_output(page: Path) -> str:
    """The page after its examples have run in order, in a folder that holds only the fixtures."""
    names: dict[str, object] = {}

    def run(example: re.Match[str]) -> str:
        block, language, code, old_output = example.groups()
        with redirect_stdout(io.StringIO()) as printed:
            if language == "sh":
                print(in_terminal(code))
            elif language == "python":
                exec(compile(code, page.name, "exec"), names)
            elif (rows := console.sql(code)) is not None:
                rows.show(max_width=WIDTH + 20)
        lines = "".join(f"{line.rstrip()}\n" for line in printed.getvalue().rstrip().splitlines())
        return f"{block}\n```text output\n{lines}```\n" if old_output else block

    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder), duckdb.connect() as console:
        shutil.copytree(ROOT / "fixtures", "fixtures")
        if "```sql\n" in text:
            liftsql.register(console)
        return EXAMPLE.sub(run, text)


if __name__ == "__main__":
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        page.write_text(with_fresh_output(page), encoding="utf-8")
