"""A current ClickHouse engine behind as much of its HTTP interface as the page uses. It prints its port."""

import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlparse

from chdb import session

PASSWORDS = {"default": "", "reader": "пароль", "slow": "secret", "locked": "secret"}
engine = session.Session()


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Access-Control-Allow-Headers", "x-clickhouse-user, x-clickhouse-key")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def do_OPTIONS(self):
        self.answer(204, b"")

    def do_POST(self):
        query = self.rfile.read(int(self.headers["Content-Length"])).decode()
        user = self.headers.get("X-ClickHouse-User", "default")
        password = self.headers.get("X-ClickHouse-Key", "").encode("latin-1").decode()
        if PASSWORDS.get(user) != password:
            return self.answer(403, b"Code: 516. DB::Exception: Authentication failed")
        if user == "locked" and "readonly" in parse_qs(urlparse(self.path).query):
            return self.answer(500, b"Code: 164. DB::Exception: Cannot modify 'readonly' setting in readonly mode")
        if user == "slow" and query == "SELECT 1":
            time.sleep(3)
        try:
            return self.answer(200, engine.query(query).bytes())
        except RuntimeError as error:
            return self.answer(500, str(error).encode())

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
