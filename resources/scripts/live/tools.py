"""Starts JupyterLab and debugpy with the project's Python, from its environment or from Live's own folder."""

import asyncio
import contextlib
import http.client
import json
import os
import shlex
import shutil
import socket
import subprocess
from typing import Dict, List, Set

from client import Client, Handler, Message
from terminals import Terminals

HERE = os.path.dirname(os.path.abspath(__file__))
WRAPPER = """#!/bin/sh
case :$PYTHONPATH: in
*":$TRAINDOCK_PYTHON:"*) ;;
*) export TRAINDOCK_FORMER_PYTHONPATH="$PYTHONPATH" PYTHONPATH="$TRAINDOCK_PYTHON${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec %s "$@"
"""


def project_python() -> str:
    return shutil.which("python") or shutil.which("python3") or "python3"


def find_tool(folder: str, *modules: str) -> bool:
    """`folder` is where the tool is put if the environment lacks it."""
    code = "import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
    with contextlib.suppress(OSError):
        return os.path.isdir(folder) or subprocess.call([project_python(), "-c", code, *modules]) == 0
    return False


class Debugger:
    def __init__(self, state: str, private: str) -> None:
        self.folder = os.path.join(state, "debugpy", "packages")
        self.port_file = os.path.join(private, "debug-port")
        self.wrappers = os.path.join(private, "debug-bin")

    def is_there(self) -> bool:
        return find_tool(self.folder, "debugpy")

    def prepare(self) -> Dict[str, str]:
        """Gives the variables with which sitecustomize.py runs debug_hook.py."""
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self.port_file)
        # A command that sets PYTHONPATH would otherwise run without the hook.
        os.makedirs(self.wrappers, exist_ok=True)
        for name in ("python", "python3"):
            program = shutil.which(name)
            if program:
                with open(os.path.join(self.wrappers, name), "w") as file:
                    os.chmod(file.name, 0o700)
                    file.write(WRAPPER % shlex.quote(program))
        return {
            "PATH": self.wrappers + os.pathsep + os.environ.get("PATH", os.defpath),
            "TRAINDOCK_DEBUG_HOOK": os.path.join(HERE, "debug_hook.py"),
            "TRAINDOCK_DEBUG_TOOLS": self.folder,
            "TRAINDOCK_DEBUG_PORT_FILE": self.port_file,
            "PYDEVD_DISABLE_FILE_VALIDATION": "1",
        }

    def connect(self) -> socket.socket:
        with open(self.port_file) as file:
            return socket.create_connection(("127.0.0.1", int(file.read() or 0)))


class Jupyter:
    """It listens on a socket in a private folder, so the server has no port for it."""

    def __init__(self, loop: asyncio.AbstractEventLoop, state: str, private: str, terminals: Terminals) -> None:
        self.loop = loop
        self.folder = os.path.join(state, "jupyter", "packages")
        self.private = private
        self.terminal = terminals.get("jupyter")
        self.token = os.urandom(24).hex()
        self.askers: Set[Client] = set()

    def handlers(self) -> Dict[str, Handler]:
        return {"open-jupyter": self.open}

    def open(self, client: Client, message: Message, _body: bytes) -> None:
        if not self.terminal.pid:
            if not find_tool(self.folder, "jupyterlab", "ipykernel"):
                client.send({"type": "missing", "tool": "jupyter"})
                return
            words = [project_python(), os.path.join(HERE, "jupyter_main.py"), self.folder, self.private]
            words.append("JupyterLab Dark" if message["dark"] else "JupyterLab Light")
            self.terminal.start({"pipes": True}, list(map(os.fsencode, words)), {"JUPYTER_TOKEN": self.token})
        self.askers.add(client)
        self.answer()

    def answer(self) -> None:
        try:
            self.connect().close()
            message, body = {"type": "jupyter", "token": self.token}, b""
        except OSError:
            if self.terminal.pid:
                self.loop.call_later(0.1, self.answer)
                return
            output = b"".join(piece.data for piece in self.terminal.history.pieces)
            message, body = {"type": "jupyter-failed"}, output[-4096:].replace(self.token.encode(), b"***")
        while self.askers:
            self.askers.pop().send(message, body)

    def connect(self) -> socket.socket:
        connection = socket.socket(socket.AF_UNIX)
        try:
            connection.connect(os.path.join(self.private, "jupyter.sock"))
        except OSError:
            connection.close()
            raise
        return connection

    def kernels(self) -> List[Message]:
        """Raises OSError if Jupyter runs and does not say."""
        if not self.terminal.pid:
            return []
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1")) as connection:
            connection.sock = self.connect()
            connection.sock.settimeout(2)
            try:
                connection.request("GET", "/api/kernels", headers={"Authorization": "token " + self.token})
                return [dict(kernel) for kernel in json.load(connection.getresponse())]
            except (ValueError, http.client.HTTPException) as error:
                raise OSError(error) from error
