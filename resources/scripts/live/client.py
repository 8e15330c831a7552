"""One desktop's link to the agent. A message is two lengths, a JSON object and a body of bytes."""

import asyncio
import json
import os
import socket
import struct
from typing import Any, Callable, Dict

Message = Dict[str, Any]
LENGTHS = struct.Struct("!II")


class Client(asyncio.Protocol):
    def __init__(self, receive: "Handler", forget: Callable[["Client"], None]) -> None:
        self.name = ""
        self.receive = receive
        self.forget = forget
        self.unread = bytearray()
        self.transport: Any = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        credentials = transport.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        if struct.unpack("3i", credentials)[1] not in (0, os.getuid()):
            self.drop()

    def data_received(self, data: bytes) -> None:
        self.unread += data
        while self.transport and len(self.unread) >= LENGTHS.size:
            head, body = LENGTHS.unpack_from(self.unread)
            middle = LENGTHS.size + head
            if len(self.unread) < middle + body:
                return
            message = json.loads(self.unread[LENGTHS.size : middle].decode())
            contents = bytes(self.unread[middle : middle + body])
            del self.unread[: middle + body]
            self.receive(self, message, contents)

    def connection_lost(self, exc: object) -> None:
        self.drop()

    def send(self, message: Message, body: bytes = b"") -> None:
        if self.transport:
            head = json.dumps(message).encode()
            self.transport.write(LENGTHS.pack(len(head), len(body)) + head + body)

    def drop(self) -> None:
        if self.transport:
            transport, self.transport = self.transport, None
            transport.abort()
            self.forget(self)


Handler = Callable[[Client, Message, bytes], None]
