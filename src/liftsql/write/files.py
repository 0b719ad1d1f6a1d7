"""Make an output file appear whole or not at all."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from liftsql.engines.base import Engine
from liftsql.errors import LiftsqlError
from liftsql.write.overwriting import protect_inputs


def format_of(path: Path, formats: Sequence[str]) -> str:
    form = path.suffix.lower().removeprefix(".")
    if form not in formats:
        raise LiftsqlError(f"--output {path} must end in one of .{', .'.join(formats)}.")
    return form


def check_target(engine: Engine, path: Path, replace: bool, inputs: Sequence[object]) -> None:
    """Refuse before any work is done."""
    if path.is_dir():
        raise LiftsqlError(f"--output {path} is a folder. Name a file.")
    if not path.parent.is_dir():
        raise LiftsqlError(f"The folder {path.parent} doesn't exist. Create it, or change --output.")
    protect_inputs(engine, path, inputs)
    if path.exists() and not replace:
        raise _exists(path)


def _exists(path: Path) -> LiftsqlError:
    return LiftsqlError(f"{path} already exists. Add --replace to overwrite it.")


@contextmanager
def whole_file(path: Path, replace: bool) -> Iterator[Path]:
    """A place to write, whose content takes the name `path` in one step if the block succeeds.

    It is away from the target's folder, so that not even a killed process leaves a part of a file there.
    """
    target = path.resolve()
    beside = target.with_name(f".liftsql-{secrets.token_hex(4)}.tmp")
    try:
        with tempfile.TemporaryDirectory(prefix="liftsql_") as folder:
            draft = Path(folder) / f"draft{path.suffix.lower()}"
            yield draft
            shutil.move(draft, beside)
        if target.exists():
            if not replace:
                raise _exists(path)
            shutil.copymode(target, beside)
        beside.replace(target)
    except OSError as error:
        raise LiftsqlError(f"Couldn't write {path}: {error.strerror or error}.") from None
    finally:
        beside.unlink(missing_ok=True)
