"""The bridge's HTTP side, on loopback: the page, the console's bytes, and patches."""
import contextlib
import json
import queue
import secrets
import subprocess
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from data_files import DataFiles, NotApplied
from lines import Line

REQUEST_LIMIT = 1 << 20
BACKLOG_LIMIT = 4096
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
PAGE = {path.name: path for path in (Path(__file__).resolve().parent / "page").iterdir() if path.suffix in MEDIA_TYPES}
PAGE["bridge"] = PAGE.pop("index.html")
POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

Message = dict[str, object]


class Refused(Exception):
    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class Bridge(ThreadingHTTPServer):
    """One page at a time has the line, since replies go to whoever listens."""

    def __init__(self, port: int, line: Line, packs: dict[str, DataFiles]) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.line = line
        self.packs = packs
        self.token = secrets.token_urlsafe(18)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.address = f"http://{self.hosts[0]}/{self.token}/bridge"
        self.lock = threading.Lock()
        self.files_lock = threading.Lock()
        self.down: Message | None = {"closed": "The line is not open yet", "needsAsking": False}
        self.page: queue.SimpleQueue[Message] | None = None
        self.ticket = ""

    def opened(self) -> None:
        self.down = None

    def received(self, data: bytes) -> None:
        page = self.page
        if page and page.qsize() < BACKLOG_LIMIT:
            page.put({"bytes": data.decode("latin-1")})

    def closed(self, reason: str, needs_asking: bool) -> None:
        with self.lock:
            self.down = {"closed": reason, "needsAsking": needs_asking}
            if self.page:
                self.page.put(self.down)
            self.page = None

    def subscribe(self) -> queue.SimpleQueue[Message]:
        page: queue.SimpleQueue[Message] = queue.SimpleQueue()
        with self.lock:
            if self.page:
                self.page.put({"closed": "Another tab has the game", "needsAsking": True})
            self.ticket = secrets.token_hex(4)
            page.put(self.down or {"name": self.line.name, "packs": list(self.packs), "ticket": self.ticket})
            self.page = None if self.down else page
        return page


class Handler(BaseHTTPRequestHandler):
    server: Bridge
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def log_message(self, format: str, *args: object) -> None:
        """Each path holds the token, so none is logged."""

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def begin(self, status: HTTPStatus, media_type: str, size: int | None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        if size is not None:
            self.send_header("Content-Length", str(size))
        # A refused request's body is unread, and must not be taken for the next request.
        if size is None or status != HTTPStatus.OK:
            self.send_header("Connection", "close")
        self.end_headers()

    def reply(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.begin(status, media_type, len(body))
        self.wfile.write(body)

    def admit(self) -> str:
        """Gives the path after the token."""
        host = self.headers.get("Host")
        if host not in self.server.hosts:
            raise Refused(HTTPStatus.FORBIDDEN, "Wrong Host")
        if self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise Refused(HTTPStatus.FORBIDDEN, "Wrong Origin")
        token, _, name = self.path[1:].partition("/")
        if not secrets.compare_digest(token.encode(), self.server.token.encode()):
            raise Refused(HTTPStatus.FORBIDDEN, "Wrong token: open the address that the bridge printed")
        return name

    def read_body(self) -> bytes:
        size = self.headers.get("Content-Length", "")
        if not (size.isascii() and size.isdigit()) or "Transfer-Encoding" in self.headers:
            raise Refused(HTTPStatus.LENGTH_REQUIRED, "Give a Content-Length")
        if len(size) > 9 or int(size) > REQUEST_LIMIT:
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request has at most {REQUEST_LIMIT} bytes")
        return self.rfile.read(int(size))

    def stream_events(self) -> None:
        page = self.server.subscribe()
        self.begin(HTTPStatus.OK, "text/event-stream", None)
        message: Message = {}
        while "closed" not in message:
            message = page.get()
            self.wfile.write(f"data: {json.dumps(message)}\n\n".encode())

    def patch_files(self, name: str, body: bytes) -> dict[str, str]:
        match json.loads(body):
            case {"pack": str(pack), "patch": str(patch), **rest} if set(rest) <= {"digest"}:
                if pack not in self.server.packs:
                    raise Refused(HTTPStatus.FORBIDDEN, "The bridge was given no files for that pack")
                with self.server.files_lock:
                    if name == "preview":
                        return self.server.packs[pack].preview(patch)
                    self.server.packs[pack].apply(patch, str(rest.get("digest")))
                    return {}
        raise Refused(HTTPStatus.BAD_REQUEST, "Give a pack and a patch, and nothing else")

    def post(self, name: str, body: bytes) -> dict[str, str]:
        if name in ("preview", "apply"):
            return self.patch_files(name, body)
        if name == "start":
            self.server.line.start(self.server)
        elif name == f"send?{self.server.ticket}":
            self.server.line.send(body)
        else:
            raise Refused(HTTPStatus.NOT_FOUND, "There is no such call")
        return {}

    def do_GET(self) -> None:
        try:
            name = self.admit()
            if name == "events":
                self.stream_events()
            elif name in PAGE:
                self.reply(HTTPStatus.OK, MEDIA_TYPES[PAGE[name].suffix], PAGE[name].read_bytes())
            else:
                raise Refused(HTTPStatus.NOT_FOUND, "There is no such file")
        except Refused as refusal:
            self.reply(refusal.status, "text/plain", str(refusal).encode())

    def do_POST(self) -> None:
        try:
            result = self.post(self.admit(), self.read_body())
        except Refused as refusal:
            self.reply(refusal.status, "text/plain", str(refusal).encode())
        except (ValueError, RecursionError):
            self.reply(HTTPStatus.BAD_REQUEST, "text/plain", b"The request is not JSON")
        except (NotApplied, OSError, subprocess.TimeoutExpired) as error:
            self.reply(HTTPStatus.CONFLICT, "text/plain", str(error).encode())
        else:
            self.reply(HTTPStatus.OK, "application/json", json.dumps(result).encode())
