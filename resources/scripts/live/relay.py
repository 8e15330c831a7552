"""Joins stdin and stdout to the socket of a Live's agent.

Usage: relay.py SOCKET_NAME
"""

import os
import socket
import struct
import sys
import threading


def copy(source: int, target: int) -> None:
    """The end of either direction ends the program."""
    try:
        for piece in iter(lambda: os.read(source, 1 << 16), b""):
            while piece:
                piece = piece[os.write(target, piece) :]
    finally:
        os._exit(0)


def main() -> None:
    agent = socket.socket(socket.AF_UNIX)
    if agent.connect_ex("\0" + sys.argv[1]) != 0:
        sys.exit("Live's agent does not answer.")
    _, owner, _ = struct.unpack("3i", agent.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    if os.getuid() not in (0, owner):
        sys.exit("Live's socket belongs to another account.")
    threading.Thread(target=copy, args=(0, agent.fileno())).start()
    copy(agent.fileno(), 1)


if __name__ == "__main__":
    main()
