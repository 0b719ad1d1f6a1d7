"""Act on a job from outside while it runs."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def running(*arguments):
    """The command line as a process of its own."""
    command = [sys.executable, "-m", "liftsql", *map(str, arguments)]
    # A test run in the background has inherited an order to ignore Ctrl-C.
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("The condition never came true.")
