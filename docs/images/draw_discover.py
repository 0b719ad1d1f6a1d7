"""Draw the README's picture from a real run. Call it from the top of the checkout."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

WIDTH = 108
ARGUMENTS = ["discover", "fixtures/shop/orders.csv", "--top", "4"]

printed = subprocess.run(
    [sys.executable, "-m", "liftsql", *ARGUMENTS, "--format", "table"],
    env={**os.environ, "COLUMNS": str(WIDTH), "FORCE_COLOR": "1", "TERM": "xterm"},
    capture_output=True,
    text=True,
    check=True,
).stdout
console = Console(file=io.StringIO(), record=True, width=WIDTH)
console.print(Text.from_ansi(printed.rstrip()))
picture = console.export_svg(title=" ".join(["liftsql", *ARGUMENTS]))
# The reader's own monospace font will do, and takes no request.
Path(__file__).with_name("discover.svg").write_text(re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.S))
