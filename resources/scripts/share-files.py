"""Serves a run's outputs, read-only, to those who can reach the server's loopback.

Usage: share-files.py FOLDER PORT COPIED

COPIED may list the files that were copied into FOLDER as code, which are not served.
docs/sharing.md describes the requests. It runs on the Python of any image, from 3.6 on.
"""

import os
import signal
import socketserver
import stat
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Dict, Iterator, List, Tuple
from urllib.parse import parse_qsl, urlsplit

LARGEST_PIECE = 16 << 20
NS = 1000000000
HIDDEN = {b".traindock-partial", b"__pycache__"}
FOLDER = os.fsencode(sys.argv[1])


def read_copied(path: str) -> Dict[bytes, Tuple[int, int]]:
    """Gives the size and the time of each file, from lines of `find -printf '%s %T@ %P'`."""
    copied = {}
    if os.path.exists(path):
        with open(path, "rb") as lines:
            for line in lines:
                fields = line.rstrip(b"\n").split(b" ", 2)
                if len(fields) == 3 and fields[0].isdigit():
                    copied[fields[2]] = (int(fields[0]), int(fields[1].replace(b".", b"")) // 10)
    return copied


COPIED = read_copied(sys.argv[3])


def is_shared(path: bytes, status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and COPIED.get(path) != (status.st_size, status.st_mtime_ns)


def describe(kind: bytes, path: bytes, status: os.stat_result) -> bytes:
    seconds, rest = divmod(max(status.st_mtime_ns, 0), NS)
    return b"%s %o %d %d.%09d0\0./%s\0\0" % (
        kind, status.st_mode & 0o777, status.st_size, seconds, rest, path)


def list_folder(prefix: bytes) -> Iterator[bytes]:
    """Gives the shared files and the folders that hold some. Links are left out."""
    try:
        names = os.listdir(os.path.join(FOLDER, prefix))
    except OSError:
        return
    for name in set(names) - HIDDEN:
        path = prefix + name
        try:
            status = os.lstat(os.path.join(FOLDER, path))
        except OSError:
            continue
        if stat.S_ISDIR(status.st_mode):
            inside = b"".join(list_folder(path + b"/"))
            if inside:
                yield describe(b"d", path, status) + inside
        elif is_shared(path, status):
            yield describe(b"f", path, status)


def open_below(names: List[bytes]) -> int:
    """Opens one name at a time and follows no link, so that no path leads out of the folder."""
    if any(name in HIDDEN or name in (b"", b".", b"..") for name in names):
        raise FileNotFoundError
    descriptor = os.open(FOLDER, os.O_RDONLY)
    for name in names:
        parent = descriptor
        try:
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=parent)
        finally:
            os.close(parent)
    return descriptor


def read_piece(query: Dict[str, str]) -> Tuple[int, bytes]:
    path = query["path"].encode("latin-1")
    descriptor = open_below(path.split(b"/"))
    try:
        if not is_shared(path, os.fstat(descriptor)):
            raise FileNotFoundError
        piece = os.pread(descriptor, min(int(query["size"]), LARGEST_PIECE), int(query["from"]))
        status = os.fstat(descriptor)
    finally:
        os.close(descriptor)
    version = "%d-%d" % (status.st_size, max(status.st_mtime_ns, 0))
    return (200, piece) if query.get("version", version) == version else (409, b"")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def answer(self) -> Tuple[int, bytes]:
        # A web page can lead a browser to a forwarded port, but only under the page's own name.
        if self.headers.get("Host", "").split(":")[0] not in ("127.0.0.1", "localhost"):
            return 403, b""
        url = urlsplit(self.path)
        try:
            if url.path == "/1/list":
                return 200, b"".join(list_folder(b""))
            if url.path == "/1/file":
                return read_piece(dict(parse_qsl(url.query, encoding="latin-1")))
        except (KeyError, ValueError, OverflowError):
            return 400, b""
        except PermissionError:
            return 403, b""
        except OSError:
            pass
        return 404, b""

    def do_GET(self) -> None:
        code, body = self.answer()
        self.send_response(code)
        self.send_header("Content-Type", "application/x-traindock-files")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps no log, which would only fill the engine's disk."""


class Server(socketserver.ThreadingMixIn, HTTPServer):
    daemon_threads = True

    def server_bind(self) -> None:
        """Skips HTTPServer's look-up of its own name, which is slow on an offline server."""
        socketserver.TCPServer.server_bind(self)


signal.signal(signal.SIGTERM, lambda *_: sys.exit())
# Without a container, it is given a port of the server's own loopback.
port = os.environ.get("TRAINDOCK_PORT")
Server(("127.0.0.1", int(port)) if port else ("", int(sys.argv[2])), Handler).serve_forever()
