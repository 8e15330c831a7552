"""Serves the folder ROOT/OWNER/NAME as Hugging Face serves a model, and ROOT/files as a plain web server.

Big files are redirected to a second port, as to a CDN. Each request is a line in ROOT/requests. While
the file ROOT/cut exists, the next big download ends halfway. While ROOT/short exists, a range is answered
with 150,000 bytes at most. A model with a file PRIVATE needs a token.
"""

import hashlib
import json
import pathlib
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

ROOT = pathlib.Path(sys.argv[1])
BIG = 10_000


def entry(folder, path):
    data = path.read_bytes()
    listed = {"type": "file", "path": str(path.relative_to(folder)), "size": len(data)}
    listed["oid"] = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
    if len(data) > BIG:
        listed["lfs"] = {"oid": hashlib.sha256(data).hexdigest()}
    return listed


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body=b"", sent=None, **headers):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body[:sent])

    def send_file(self, path):
        if not path.is_file():
            return self.answer(404)
        data = path.read_bytes()
        if len(data) > BIG and (ROOT / "damage").exists():
            data = data[::-1]
        tag = '"%s"' % hashlib.md5(data).hexdigest()
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if self.headers.get("If-Range", tag) != tag:
            start = 0
        sent = None
        if len(data) > BIG and (ROOT / "cut").exists():
            (ROOT / "cut").unlink()
            sent = len(data) // 2
        kind = "text/html" if data.startswith(b"<html") else "application/octet-stream"
        end = min(len(data), start + 150_000) if start and (ROOT / "short").exists() else len(data)
        span = f"bytes {start}-{end - 1}/{len(data)}"
        self.answer(206 if start else 200, data[start:end], sent, ETag=tag, Content_Range=span, Content_Type=kind)

    def do_GET(self):
        token = self.headers.get("Authorization", "none")
        with open(ROOT / "requests", "a") as log:
            print("cdn" if self.server is cdn else "hub", self.path, self.headers.get("Range"), token, file=log)
        path, _, query = self.path.partition("?")
        parts = unquote(path).split("/")[1:]
        if self.server is cdn or parts[0] == "files":
            return self.send_file(ROOT.joinpath(*parts))
        is_api = parts[0] == "api"
        parts = parts[2:] if is_api else parts
        folder = ROOT.joinpath(*parts[:2])
        if not folder.is_dir() or ((folder / "PRIVATE").exists() and token != "Bearer hf_secret"):
            return self.answer(401)
        if parts[2] == "revision":
            return self.answer(200, json.dumps({"sha": hashlib.sha1(parts[3].encode()).hexdigest()}).encode())
        if parts[2] == "tree":
            files = [entry(folder, path) for path in sorted(folder.rglob("*")) if path.is_file()]
            if (folder / "ESCAPE").exists():
                files[0]["path"] = "../../../escaped"
            if "cursor" in query or len(files) == 1:
                return self.answer(200, json.dumps(files[-1:]).encode())
            return self.answer(200, json.dumps(files[:-1]).encode(), Link='<http://x.invalid/?cursor=1>; rel="next"')
        file = folder.joinpath(*parts[4:])
        if file.stat().st_size > BIG:
            return self.answer(302, Location=f"http://127.0.0.1:{cdn.server_port}/{file.relative_to(ROOT)}")
        self.send_file(file)


cdn, hub = (ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2))
threading.Thread(target=cdn.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{hub.server_port}", flush=True)
hub.serve_forever()
