"""Turn a text file into UTF-8, which is all that DuckDB reads."""

import codecs
import io
from dataclasses import dataclass
from itertools import filterfalse

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.sources.paths import File, scratch_path
from liftsql.sources.table import require_live

_CHUNK = 1 << 20
_SAMPLE = 1 << 16
# Bytes whose absence from a whole file lets reading skip work.
_WATCHED = b"\0\"' \t=\r\x1a"

# What exports come in. Among all encodings, a few accented letters fit several equally well.
_LIKELY = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1251",
    "cp932",
    "gb18030",
    "cp949",
]


@dataclass(frozen=True)
class Text:
    """A UTF-8 file, and what one pass over its bytes showed."""

    file: File
    is_ascii: bool
    watched: frozenset[str]
    tail: bytes

    def may_hold(self, characters: str) -> bool:
        return not self.watched.isdisjoint(characters)


def decode(job: Job, file: File, encoding: str | None) -> Text:
    text, telling = _survey(file)
    if encoding is None and (not text.is_ascii or text.may_hold("\0")):
        encoding = _detect(file, telling)
    if encoding is None:
        return text
    codec = _codec(encoding)
    if codec in ("utf-8", "utf-8-sig"):
        _copy(file, codec, None)
    else:
        require_live(job, f"{file.name}, which is in the encoding {codec}")
        copy = File(scratch_path(job), file.name)
        with copy.path.open("w", encoding="utf-8", newline="") as target:
            _copy(file, codec, target)
        text, _ = _survey(copy)
        job.plan.summary.note(f"Read {file.name} as --encoding {codec}.", encoding=codec)
    if text.may_hold("\0"):
        raise LiftsqlError(
            f"{file.name} holds NUL bytes, so it is damaged or not {codec} text. Check --encoding."
        )
    return text


def _survey(file: File) -> tuple[Text, bytes]:
    """The file's traits, and the lines of it that say most about its encoding."""
    watched: set[str] = set()
    telling = tail = b""
    is_ascii = True
    with file.open() as stream:
        while chunk := stream.read(_CHUNK):
            watched.update(chr(byte) for byte in _WATCHED if chr(byte) not in watched and byte in chunk)
            if not tail and "\0" in watched:
                telling = chunk
            is_ascii &= (plain := chunk.isascii())
            if not plain and "\0" not in watched and len(telling) < _SAMPLE:
                chunk += stream.readline(_CHUNK)
                watched.update(chr(byte) for byte in _WATCHED if byte in chunk)
                telling += b"".join(filterfalse(bytes.isascii, chunk.splitlines(keepends=True)))
            tail = (tail + chunk[-_SAMPLE:])[-_SAMPLE:]
    return Text(file, is_ascii, frozenset(watched), tail), telling


def _detect(file: File, telling: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(telling, cp_isolation=_LIKELY, preemptive_behaviour=False).best()
    if match is None or not telling:
        raise LiftsqlError(f"{file.name} is not text in any usual encoding. If it is text, give --encoding.")
    return match.encoding


def _codec(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise LiftsqlError(f"--encoding {encoding!r} is unknown. Try utf-8, cp1252 or utf-16.") from None


def _copy(file: File, codec: str, target: io.TextIOBase | None) -> None:
    """Decode the whole file, into `target` if there is one."""
    try:
        with file.open() as stream, io.TextIOWrapper(stream, codec, newline="") as source:  # type: ignore[type-var]
            while text := source.read(_CHUNK):
                if target:
                    target.write(text)
    except UnicodeError:
        raise LiftsqlError(
            f"{file.name} is not {codec} throughout. Give its encoding with --encoding."
        ) from None
