"""Read a URL through DuckDB, which has the secrets and the file systems."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from liftsql.errors import LiftsqlError, first_line
from liftsql.filenames import SUFFIXES, is_web_address, suffix_of
from liftsql.job import Job
from liftsql.options.secrets import without_secrets
from liftsql.query.sql import Relation, bind
from liftsql.read.lakehouse import refuse_remote_tables
from liftsql.read.paths import File, local_file, scratch_path
from liftsql.read.table import Table, local_engine, require_live
from liftsql.wording import counted

# Those of DuckDB's own extensions. A registered file system adds its own.
_SCHEMES = ("http", "https", "s3", "s3a", "s3n", "gs", "gcs", "r2", "hf", "az", "azure", "abfss")


def is_url(job: Job, name: str) -> bool:
    scheme, mark, _ = name.partition("://")
    return bool(mark) and (scheme in _SCHEMES or scheme in local_engine(job, "A URL").con.list_filesystems())


def open_remote_parquet(job: Job, url: str) -> Table | None:
    """A Parquet file, glob or folder, which is read where it is. None for any other URL."""
    path, mark, parameters = url.partition("?")
    names_files = is_web_address(path) or (SUFFIXES.get(suffix_of(path)) and not path.endswith("/"))
    if names_files and SUFFIXES.get(suffix_of(path)) != "parquet":
        return None
    if not names_files and "*" not in path.rpartition("/")[2]:
        path = f"{path.rstrip('/')}/**/*.parquet"
    scan = "union_by_name = true" if "*" in path else "hive_partitioning = false"
    query = bind(f"SELECT * FROM read_parquet($url, {scan})", url=path + mark + parameters)
    with _reaching(url):
        columns = job.engine.columns(query.text())
    if not is_web_address(path):
        refuse_remote_tables(job, path, mark + parameters)
    return Table(Relation("source", query, native=True), columns, name=shown(url), slow=True)


def downloaded(job: Job, url: str) -> list[File]:
    """Copies of the files, because our checks of text and workbooks need their bytes."""
    require_live(job, shown(url), "Give it Parquet")
    engine, files = local_engine(job, shown(url)), []
    job.progress(f"Downloading {shown(url)}")
    with _reaching(url):
        found = [url]
        if "*" in url.partition("?")[0]:
            found = sorted(row["file"] for row in job.rows(bind("FROM glob($url)", url=url)))
        for one in found:
            path = scratch_path(job)
            copy = "COPY (SELECT content FROM read_blob($url)) TO $path (FORMAT blob)"
            if engine.execute(bind(copy, url=one, path=str(path)).text()).fetchall()[0][0]:
                files.append(local_file(path, shown(one)))
    if not files:
        raise LiftsqlError(f"No file matches {shown(url)}.")
    size = sum(file.path.stat().st_size for file in files) / 1e6
    job.summary.note(f"Downloaded {counted(len(files), 'file')} of {size:,.1f} MB for this job.")
    return files


def shown(url: str) -> str:
    return without_secrets("source", url)


@contextmanager
def _reaching(url: str) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        is_unequipped = "httpfs" in str(error) and "extension" in str(error).lower()
        reason = "DuckDB needs its httpfs extension. Run INSTALL httpfs in it once" * is_unequipped
        raise LiftsqlError(f"{shown(url)} can't be read: {reason or first_line(error)}.") from None
