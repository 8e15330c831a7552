"""Serves TensorBoard where it has no container, until nobody needs it any more.

Usage: dashboard-serve.py LINGER_SECONDS ENDING_FILE [NAME FOLDER]...

It listens on the Unix socket in TRAINDOCK_SOCKET, or else on the loopback at TRAINDOCK_PORT. It
stays while ENDING_FILE is there and blank. It exits with 127 if TensorBoard is not installed.
"""

import logging
import os
import signal
import sys
import tempfile
import threading
import time
from typing import Any, Callable, Dict

try:
    from tensorboard import program
    from werkzeug import serving
except ImportError:
    sys.exit(127)

last_request = time.monotonic()


class Server(program.TensorBoardServer):
    def __init__(self, app: Callable[..., Any], flags: object) -> None:
        def noting(environment: Dict[str, Any], respond: Callable[..., Any]) -> Any:
            global last_request
            last_request = time.monotonic()
            return app(environment, respond)

        socket = os.environ.get("TRAINDOCK_SOCKET")
        address = "unix://" + socket if socket else "127.0.0.1"
        self.server = serving.make_server(address, int(os.environ.get("TRAINDOCK_PORT", 0)), noting, threaded=True)

    def serve_forever(self) -> None:
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        while is_training() or time.monotonic() - last_request < float(sys.argv[1]):
            time.sleep(min(float(sys.argv[1]), 5))

    def get_url(self) -> str:
        # TensorBoard fails unless this has a port, which a socket has not.
        return "http://localhost:%s/" % os.environ.get("TRAINDOCK_PORT", 0)


def is_training() -> bool:
    try:
        with open(sys.argv[2], "rb") as ending:
            return not ending.read(64).strip()
    except OSError:
        return False


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    os.nice(10)
    with tempfile.TemporaryDirectory(prefix="traindock.") as links:
        logs = links
        for name, folder in zip(sys.argv[3::2], sys.argv[4::2]):
            if name:
                os.symlink(folder, os.path.join(links, name))
            else:
                logs = folder
        board = program.TensorBoard(server_class=Server)
        # The faster loader is a second server, on a port that every account could reach.
        fast = ["--load_fast=false"] if hasattr(program, "server_ingester") else []
        board.configure(["tensorboard", "--logdir", logs] + fast)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        board.main()


main()
