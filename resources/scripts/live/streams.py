"""Carries the connections of a desktop's ports to Jupyter and the debugger."""

import asyncio
import socket
from typing import Any, Callable, Dict, Tuple

from client import Client, Handler, Message

WINDOW = 1 << 20
# A debugger may attach a moment before the program listens.
TRIES = 300


class Stream(asyncio.Protocol):
    def __init__(self, client: Client, number: int, on_end: Callable[[], object]) -> None:
        self.client = client
        self.number = number
        self.on_end = on_end
        self.transport: Any = None
        self.is_closed = False
        self.is_full = True
        self.is_paused = False
        self.waiting = bytearray()
        self.unconfirmed = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        self.resume_writing()
        if self.is_closed:
            self.close()

    def data_received(self, data: bytes) -> None:
        self.client.send({"type": "data", "stream": self.number}, data)
        self.confirm(-len(data))

    def connection_lost(self, exc: object) -> None:
        self.client.send({"type": "close", "stream": self.number})
        self.on_end()

    def pause_writing(self) -> None:
        self.is_full = True

    def resume_writing(self) -> None:
        self.is_full = False
        self.write(b"")

    def write(self, data: bytes) -> None:
        self.waiting += data
        if self.waiting and not self.is_full:
            ready, self.waiting = bytes(self.waiting), bytearray()
            self.transport.write(ready)
            self.client.send({"type": "consumed", "stream": self.number, "bytes": len(ready)})

    def confirm(self, size: int) -> None:
        self.unconfirmed -= size
        if self.is_paused != (self.unconfirmed > WINDOW) and not self.transport.is_closing():
            self.is_paused = not self.is_paused
            (self.transport.pause_reading if self.is_paused else self.transport.resume_reading)()

    def close(self) -> None:
        self.is_closed = True
        if self.transport:
            self.transport.write(bytes(self.waiting))
            self.transport.close()


class Streams:
    def __init__(self, loop: asyncio.AbstractEventLoop, services: Dict[str, Callable[[], socket.socket]]) -> None:
        self.loop = loop
        self.services = services
        self.open: Dict[Tuple[Client, int], Stream] = {}

    def handlers(self) -> Dict[str, Handler]:
        return {"connect": self.connect, "data": self.pass_on, "consumed": self.pass_on, "close": self.pass_on}

    def connect(self, client: Client, message: Message, _body: bytes) -> None:
        key = (client, message["stream"])
        self.open[key] = Stream(client, key[1], lambda: self.open.pop(key, None))
        self.attempt(self.open[key], self.services[message["service"]], TRIES)

    def attempt(self, stream: Stream, service: Callable[[], socket.socket], tries: int) -> None:
        try:
            self.loop.create_task(self.loop.create_connection(lambda: stream, sock=service()))
        except OSError:
            if tries > 0 and not stream.is_closed:
                self.loop.call_later(0.1, self.attempt, stream, service, tries - 1)
            else:
                stream.connection_lost(None)

    def pass_on(self, client: Client, message: Message, body: bytes) -> None:
        stream = self.open.get((client, message["stream"]))
        if not stream:
            return
        if message["type"] == "data":
            stream.write(body)
        elif message["type"] == "consumed":
            stream.confirm(message["bytes"])
        else:
            stream.close()

    def forget(self, client: Client) -> None:
        for stream in list(self.open.values()):
            if stream.client is client:
                stream.close()
