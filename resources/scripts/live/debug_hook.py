"""Makes a Python program wait for a debugger. sitecustomize.py runs this in each Python of a command under Debug.

So the command can be anything that starts Python, such as torchrun or a shell script. The first Python listens, and
debugpy itself takes care of those that it starts.
"""

import os
import socket
import sys
from typing import Any, Tuple


def is_own(port: int, listening_port: int) -> bool:
    """Whether the connection from that port of the loopback is this account's."""
    with open("/proc/net/tcp") as table:
        rows = [line.split() for line in table]
    ends = (f":{port:04X}", f":{listening_port:04X}")
    return any(row[1].endswith(ends[0]) and row[2].endswith(ends[1]) and int(row[7]) == os.getuid() for row in rows)


def admit_only_own_account() -> None:
    """debugpy has no password, and without a container all accounts share the loopback."""
    accept = socket.socket.accept

    def accept_own(listener: socket.socket) -> Tuple[socket.socket, Any]:
        while True:
            connection, address = accept(listener)
            if is_own(address[1], listener.getsockname()[1]):
                return connection, address
            connection.close()

    setattr(socket.socket, "accept", accept_own)


def wait_for_debugger(port_file: str) -> None:
    sys.path.append(os.environ["TRAINDOCK_DEBUG_TOOLS"])
    import debugpy

    _, port = debugpy.listen(("127.0.0.1", 0))
    with open(port_file, "w") as file:
        file.write(str(port))
    print("Traindock: waiting for a debugger to attach.", file=sys.stderr, flush=True)
    try:
        debugpy.wait_for_client()
    except KeyboardInterrupt:
        os._exit(130)


def main() -> None:
    port_file = os.environ.pop("TRAINDOCK_DEBUG_PORT_FILE", "")
    with open("/proc/self/cmdline", "rb") as file:
        is_adapter = b"debugpy/adapter" in file.read()
    if port_file:
        wait_for_debugger(port_file)
    elif is_adapter:
        admit_only_own_account()


main()
