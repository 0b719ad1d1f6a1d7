"""Turn a text file into UTF-8, which is all that DuckDB reads."""

import codecs
import io
import re
from dataclasses import dataclass

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.read.paths import File, scratch_path
from liftsql.read.table import Reading, require_live
from liftsql.wording import shortened

_CHUNK = 1 << 20
_SAMPLE = 1 << 16
_CONTEXT = 1 << 11
# Bytes whose absence from a whole file lets reading skip work.
_WATCHED = b"\0\"' \t=\x1a"
# What exports come in. Among all encodings, a few accented letters fit several equally well.
_LIKELY = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]


@dataclass(frozen=True)
class Text:
    """A file, and what one pass over its bytes showed."""

    file: File
    is_ascii: bool
    watched: frozenset[str]
    tail: bytes
    # Some of the lines that aren't UTF-8 text, after the first lines of the file; empty if there are none.
    foreign: bytes

    def may_hold(self, characters: str) -> bool:
        return not self.watched.isdisjoint(characters)


def decode(job: Job, file: File, reading: Reading) -> Text:
    text = _survey(file)
    encoding = reading.encoding or (reading.companion_encoding if text.foreign else None)
    if encoding is None and not text.foreign:
        return text
    codec = _codec(encoding or _detect(text))
    if not text.foreign and codec in ("utf-8", "utf-8-sig"):
        return text
    require_live(job, f"{file.name}, which is in the encoding {codec}")
    decoded = _survey(_transcoded(job, file, codec))
    if decoded.foreign:
        raise LiftsqlError(f"{file.name} holds NUL bytes. Remove them, or if it is UTF-16 give --encoding.")
    # A wrong guess shows in the first word that isn't ASCII.
    word = re.search(r"\w{0,20}[^\0-\x7f\ufeff]+\w*", text.foreign.decode(codec, errors="ignore"))
    example = f", which gives {shortened(word[0])}" if word and not encoding else ""
    job.summary.note(f"Read {file.name} as --encoding {codec}{example}.", encoding=codec)
    return decoded


def _survey(file: File) -> Text:
    watched: set[str] = set()
    foreign = tail = b""
    is_ascii = True
    with file.open() as stream:
        # Whole lines, so that no character is cut in two.
        while chunk := stream.read(_CHUNK) + stream.readline(16 * _CHUNK):
            watched.update(chr(byte) for byte in _WATCHED if chr(byte) not in watched and byte in chunk)
            tail = (tail + chunk[-_SAMPLE:])[-_SAMPLE:]
            if "\0" in watched:
                return Text(file, False, frozenset(watched), tail, chunk[:_SAMPLE])
            if not chunk.isascii():
                is_ascii = False
                if len(foreign) < _SAMPLE and not _is_utf8(chunk):
                    foreign += b"".join(line for line in chunk.splitlines(True) if not line.isascii())
    context = b"".join(file.start(_CONTEXT).splitlines(keepends=True)[:-1]) if foreign else b""
    return Text(file, is_ascii, frozenset(watched), tail, context + foreign)


def _is_utf8(chunk: bytes) -> bool:
    try:
        codecs.utf_8_decode(chunk, "strict", chunk.endswith(b"\n") or len(chunk) < _CHUNK)
    except UnicodeError:
        return False
    return True


def _detect(text: Text) -> str:
    from charset_normalizer import from_bytes

    lines = [line for line in text.foreign.splitlines() if not line.isascii()]
    if not text.may_hold("\0") and 3 * sum(map(_is_utf8, lines)) >= len(lines):
        odd = next((line for line in lines if not _is_utf8(line)), b"").decode(errors="replace")
        raise LiftsqlError(
            f"{text.file.name} is UTF-8 in part, but not in the line {shortened(odd)}. "
            "Save all of it as UTF-8."
        )
    match = from_bytes(text.foreign, cp_isolation=_LIKELY, preemptive_behaviour=False).best()
    if match is None:
        raise LiftsqlError(
            f"{text.file.name} is not text in an encoding that could be detected. "
            "If it is text, give --encoding, such as cp1252."
        )
    return match.encoding


def _codec(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise LiftsqlError(f"--encoding {encoding!r} is unknown. Try utf-8, cp1252 or utf-16.") from None


def _transcoded(job: Job, file: File, codec: str) -> File:
    copy = File(scratch_path(job), file.name)
    try:
        with copy.path.open("w", encoding="utf-8", newline="") as target, file.open() as stream:
            target.writelines(codecs.iterdecode(iter(lambda: stream.read(_CHUNK), b""), codec))
    except UnicodeError:
        raise LiftsqlError(
            f"{file.name} is not {codec} throughout. Give its encoding with --encoding."
        ) from None
    return copy
