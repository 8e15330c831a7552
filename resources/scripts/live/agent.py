"""The command of a Live. It keeps the terminals, takes and gives files, and ends Live when it is idle.

Usage: agent.py STATE_FOLDER MANIFEST CODE_THAT_STARTS_PYTHON

It needs Python 3.6 and only its standard library. Desktops reach it through relay.py, and
docs/architecture.md lists their messages.
"""

import asyncio
import json
import os
import shlex
import shutil
import signal
import socket
import sys
import tempfile
from typing import Dict, List

import processes
from client import Client, Handler, Message
from files import Files
from idle import IdleClock
from streams import Streams
from terminals import Terminals
from tools import Debugger, Jupyter

VERSION = 1
HERE = os.path.dirname(os.path.abspath(__file__))


class Agent:
    def __init__(self, loop: asyncio.AbstractEventLoop, state: str, manifest: str, private: str) -> None:
        with open(os.path.join(HERE, "live.json"), encoding="utf-8") as file:
            self.config = json.load(file)
        self.clients: List[Client] = []
        self.last_requests: Dict[str, int] = {}
        self.terminals = Terminals(loop)
        self.jupyter = Jupyter(loop, state, private, self.terminals)
        self.debugger = Debugger(state, private)
        self.streams = Streams(loop, {"jupyter": self.jupyter.connect, "debugpy": self.debugger.connect})
        self.idle = IdleClock(loop, self.config["idleSeconds"], self.terminals, self.jupyter, self.clients)
        self.files = Files(loop, state, manifest, self.config, self.idle.note_activity)
        self.handlers: Dict[str, Handler] = {"hello": self.greet, "start": self.start, "ping": lambda *_: None}
        for part in (self.terminals, self.jupyter, self.streams, self.idle, self.files):
            self.handlers.update(part.handlers())

    def new_client(self) -> Client:
        return Client(self.receive, self.forget)

    def receive(self, client: Client, message: Message, body: bytes) -> None:
        number = message.get("number")
        last = self.last_requests.get(client.name, 0)
        if number is None:
            self.handlers[message["type"]](client, message, body)
            return
        # A desktop repeats the numbered requests that are not done, and each must count once and in its turn.
        if number == last + 1 and not (message["type"] == "start" and client in self.files.ignored):
            last = self.last_requests[client.name] = number
            # A resize is no activity: the window's idle warning itself resizes the terminal below it.
            if message["type"] != "resize":
                self.idle.note_activity()
            self.handlers[message["type"]](client, message, body)
        client.send({"type": "done", "number": last})

    def forget(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
        for part in (self.terminals, self.streams, self.files):
            part.forget(client)

    def greet(self, client: Client, message: Message, _body: bytes) -> None:
        # The server may take hours to notice that the same desktop's earlier link is dead.
        for earlier in [other for other in self.clients if other.name == message["client"]]:
            earlier.drop()
        client.name = message["client"]
        self.clients.append(client)
        folder = os.getcwdb().decode(errors="replace")
        client.send({"type": "hello", "version": VERSION, "folder": folder})
        self.idle.tell(client)

    def start(self, client: Client, message: Message, code: bytes) -> None:
        if not message.get("debugs"):
            self.terminals.start(message, code, {})
        elif self.debugger.is_there():
            self.terminals.start(message, code, self.debugger.prepare())
        else:
            client.send({"type": "missing", "tool": "debugpy"})


def listen(loop: asyncio.AbstractEventLoop, agent: Agent, state: str, python: str) -> None:
    """An abstract socket needs nothing from the filesystem. Both its ends check who the other is."""
    name = "traindock-live-" + os.urandom(16).hex()
    listener = socket.socket(socket.AF_UNIX)
    listener.bind("\0" + name)
    loop.run_until_complete(loop.create_unix_server(agent.new_client, sock=listener))
    path = os.path.join(state, "live-connect")
    with open(path + ".new", "wb") as file:
        file.write(os.fsencode(f"exec {python} {shlex.quote(os.path.join(HERE, 'relay.py'))} {name}\n"))
    os.chmod(path + ".new", 0o644)
    os.rename(path + ".new", path)


def main() -> None:
    state, manifest, python = sys.argv[1:]
    processes.become_agent()
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    # This folder is for sockets, whose paths have to be short.
    private = tempfile.mkdtemp(prefix="traindock-", dir="/tmp" if os.access("/tmp", os.W_OK) else "/dev/shm")
    try:
        agent = Agent(loop, state, manifest, private)
        loop.add_signal_handler(signal.SIGCHLD, agent.terminals.reap)
        # `pkill -f python` is a common way to free a GPU, so Stop comes from live-start.sh as another signal.
        loop.add_signal_handler(signal.SIGTERM, lambda: None)
        loop.add_signal_handler(signal.SIGUSR1, loop.stop)
        listen(loop, agent, state, python)
        print("Traindock: Live is ready.", flush=True)
        loop.run_forever()
        processes.end(processes.descendants(processes.read_table(), os.getpid()), agent.config["grace"])
    finally:
        shutil.rmtree(private, ignore_errors=True)


if __name__ == "__main__":
    main()
