"""Say on stderr what a job is doing, once it has run long enough for someone to wonder."""

import sys
import threading
import time
from types import TracebackType

QUIET_SECONDS = 1.5
TICK_SECONDS = 0.5
# A log gets a line when the activity changes, and else this often.
LOG_SECONDS = 15


class ProgressLine:
    """Call it with the current activity, or with "" just before printing a result."""

    def __init__(self) -> None:
        self._activity = "Reading the source"
        self._start = time.monotonic()
        self._shown, self._shown_at = "", 0.0
        self._lock = threading.Lock()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> "ProgressLine":
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._done.set()
        self("")

    def __call__(self, activity: str) -> None:
        with self._lock:
            self._activity = activity
            if not activity and self._shown and sys.stderr.isatty():
                self._write("\r\x1b[K")
                self._shown = ""

    def _tick(self) -> None:
        wait = QUIET_SECONDS
        while not self._done.wait(wait):
            wait = TICK_SECONDS
            with self._lock:
                if self._activity:
                    self._show(time.monotonic() - self._start)

    def _show(self, seconds: float) -> None:
        line = f"{self._activity}... {seconds:.0f} s"
        if sys.stderr.isatty():
            self._write(f"\r\x1b[K{line}")
        elif self._activity != self._shown or seconds - self._shown_at >= LOG_SECONDS:
            self._write(f"{line}\n")
            self._shown_at = seconds
        self._shown = self._activity

    @staticmethod
    def _write(text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()
