"""An object store on loopback, and a file system for DuckDB that can reach nothing else."""

import io
import json
import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote, unquote

import duckdb
from fsspec import AbstractFileSystem

KEY = "dummy-key"


@contextmanager
def serving(objects):
    """Yields the port. `/` lists the objects with their sizes."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listing = json.dumps({name: len(content) for name, content in objects.items()}).encode()
            content = listing if self.path == "/" else objects.get(unquote(self.path[1:]))
            is_allowed = self.headers["Authorization"] == KEY
            self.send_response(403 if not is_allowed else 404 if content is None else 200)
            self.end_headers()
            self.wfile.write(content if is_allowed and content else b"")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


class Lake(AbstractFileSystem):
    """A URL's host is only part of an object's name. Like real ones, its errors echo the whole URL."""

    protocol = ("s3", "gs", "https")
    cachable = False

    def __init__(self, port, key):
        super().__init__()
        self.port, self.key = port, key

    def _get(self, name, url):
        with closing(HTTPConnection("127.0.0.1", self.port)) as server:
            server.request("GET", f"/{quote(name)}", headers={"Authorization": self.key})
            answer = server.getresponse()
            if answer.status != 200:
                raise OSError(f"HTTP {answer.status} on '{url}'")
            return answer.read()

    def _name(self, path):
        return self._strip_protocol(path).partition("?")[0].rpartition("@")[2]

    def ls(self, path, detail=True, **_):
        folder, entries = self._name(path), {}
        for name, size in json.loads(self._get("", path)).items():
            if f"{name}/".startswith(f"{folder}/"):
                entry = "/".join(name.split("/")[: folder.count("/") + 2])
                entries[entry] = {
                    "name": entry,
                    "size": size,
                    "type": "file" if entry == name else "directory",
                }
        if not entries:
            raise FileNotFoundError(path)
        return list(entries.values() if detail else entries)

    def glob(self, path, **options):
        return super().glob(path, **options) if "*" in path else [path]

    def info(self, path, **_):
        entry = self.ls(path)[0]
        is_file = entry["name"] == self._name(path)
        return entry if is_file else {"name": self._name(path), "size": 0, "type": "directory"}

    def modified(self, path):
        return datetime.fromtimestamp(0, UTC)

    def _open(self, path, **_):
        return io.BytesIO(self._get(self._name(path), path))


def connect():
    """A connection that neither downloads nor loads httpfs, and so has no way of its own to any host."""
    return duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
