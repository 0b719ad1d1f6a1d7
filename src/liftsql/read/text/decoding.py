"""Turn a text file into UTF-8, which is all that DuckDB reads."""

import codecs
import io
import re
import shutil
from dataclasses import dataclass

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.read.paths import File, scratch_path
from liftsql.read.table import Reading, require_live
from liftsql.wording import shortened

_CHUNK = 1 << 20
_SAMPLE = 1 << 16
# Bytes whose absence from a whole file lets reading skip work.
_WATCHED = b"\0\"' \t=+\x1a"
# What exports come in, by the bytes that a word in them has. A stray letter fits any encoding equally well.
_LIKELY = {
    rb"\0": ["utf_16", "utf_16_le", "utf_16_be", "utf_32"],
    rb"[\x80-\xff]": ["cp1252"],
    rb"[\xc0-\xff]{3}": ["cp1251"],
    rb"[\x80-\xff]{3}|([\x81-\x9f].){3}": ["cp932", "gb18030"],
}


@dataclass(frozen=True)
class Text:
    file: File
    is_ascii: bool
    watched: frozenset[str]
    tail: bytes

    def may_hold(self, characters: str) -> bool:
        return not self.watched.isdisjoint(characters)


def decode(job: Job, file: File, reading: Reading) -> Text:
    text, foreign = _read_through(file)
    given = reading.encoding or (reading.companion_encoding if foreign else None)
    if not (given or foreign):
        return text
    try:
        codec = io.TextIOWrapper(io.BytesIO(), codecs.lookup(given or _detect(file, foreign)).name).encoding
    except LookupError:
        raise LiftsqlError(f"--encoding {given!r} is unknown. Try utf-8, cp1252 or utf-16.") from None
    if not foreign and codec.startswith("utf-8"):
        return text
    require_live(job, f"{file.name}, which is in the encoding {codec}")
    text, still_foreign = _read_through(transcoded(job, file, codec))
    if still_foreign:
        raise LiftsqlError(f"{file.name} holds NUL bytes. Remove them, or if it is UTF-16 give --encoding.")
    # A wrong guess shows in the words that aren't ASCII.
    words = re.findall(r"\w{0,20}[^\0-\x7f\ufeff]+\w*", foreign.decode(codec, errors="ignore"))
    shown = ", ".join(map(shortened, list(dict.fromkeys(words))[:3]))
    example = f", which gives {shown}" if shown and not given else ""
    job.summary.note(f"Read {file.name} as --encoding {codec}{example}.", encoding=codec)
    return text


def transcoded(job: Job, file: File, codec: str) -> File:
    """A copy in UTF-8, with plain line ends and no byte-order mark."""
    copy = File(scratch_path(job), file.name)
    try:
        with file.open() as stream, copy.path.open("w", encoding="utf-8", newline="") as target:
            shutil.copyfileobj(io.TextIOWrapper(stream, codec), target)  # type: ignore[type-var]
    except UnicodeError:
        raise LiftsqlError(f"{file.name} is not {codec} throughout. Give its --encoding.") from None
    return copy


def _read_through(file: File) -> tuple[Text, bytes]:
    """Also gives lines from the first part of the file that isn't UTF-8, if there is one."""
    watched: set[str] = set()
    tail, is_ascii = b"", True
    with file.open() as stream:
        # Whole lines, so that no character is cut in two.
        while chunk := stream.read(_CHUNK) + stream.readline():
            watched.update(chr(byte) for byte in _WATCHED if byte in chunk)
            tail, is_ascii = (tail + chunk[-_SAMPLE:])[-_SAMPLE:], is_ascii and chunk.isascii()
            if "\0" in watched or not (is_ascii or _is_utf8(chunk)):
                lines = chunk.splitlines(keepends=True)
                first = next((n for n, line in enumerate(lines) if not _is_utf8(line)), 0)
                foreign = (
                    chunk[:_SAMPLE] if "\0" in watched else b"".join(lines[max(first - 500, 0) :][:2000])
                )
                return Text(file, False, frozenset(watched), tail), foreign
    return Text(file, is_ascii, frozenset(watched), tail), b""


def _is_utf8(data: bytes) -> bool:
    return len(data.decode(errors="ignore").encode()) == len(data)


def _detect(file: File, foreign: bytes) -> str:
    from charset_normalizer import from_bytes

    lines = [line for line in foreign.splitlines() if not line.isascii()]
    odd = [line for line in lines if not _is_utf8(line)]
    if b"\0" not in foreign and 3 * len(odd) <= 2 * len(lines):
        line = shortened(odd[0].decode(errors="replace"))
        raise LiftsqlError(f"{file.name} is UTF-8 in part, but not in the line {line}. Save it all as UTF-8.")
    likely = [codec for sign, group in _LIKELY.items() if re.search(sign, foreign) for codec in group]
    match = from_bytes(foreign, threshold=1, cp_isolation=likely, preemptive_behaviour=False).best()
    if match is None:
        raise LiftsqlError(f"{file.name} is not text in a known encoding. If it is text, give --encoding.")
    return match.encoding
