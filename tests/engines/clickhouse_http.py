"""A stand-in for ClickHouse's HTTP interface, on loopback, which hands each query to chDB.

It shows what our side sends and how it takes an answer. It is no evidence of what a real server does.
"""

import re
from base64 import b64encode
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

USER, PASSWORD = "analyst", "hunter2"
# A query that stores a step, and holds this text, runs until it is killed.
ENDLESS = "until killed"


class Server(ThreadingHTTPServer):
    def __init__(self):
        import chdb

        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"clickhouse://{USER}@127.0.0.1:{self.server_port}"
        self.sessions = defaultdict(chdb.connect)
        self.endless_id, self.killed = None, Event()

    def answer(self, query, parameters):
        if query.startswith("KILL") and f"'{self.endless_id}'" in query:
            self.killed.set()
        elif query.startswith("CREATE") and ENDLESS in query:
            self.endless_id = parameters["query_id"]
            self.killed.wait()
        else:
            form = re.search(r"FORMAT (\w+)\s*$", query)
            return (
                self.sessions[parameters.get("session_id")].query(query, form[1] if form else "TSV").bytes()
            )
        return b""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        query = self.rfile.read(int(self.headers["Content-Length"])).decode()
        try:
            if self.headers["Authorization"] != "Basic " + b64encode(f"{USER}:{PASSWORD}".encode()).decode():
                raise RuntimeError("Code: 516. DB::Exception: Authentication failed. (AUTHENTICATION_FAILED)")
            status, body = 200, self.server.answer(query, dict(parse_qsl(urlsplit(self.path).query)))
        except RuntimeError as error:
            status, body = 500, str(error).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Server() as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.killed.set()
            server.shutdown()
            for session in server.sessions.values():
                session.close()
