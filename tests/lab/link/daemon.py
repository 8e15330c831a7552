"""daemon.py SOCKET DESKTOP DESKTOP6 SERVER SERVER6: serves `control`. Runs as root on the bridge's network."""

import contextlib
import os
import select
import socket
import subprocess
import sys
import time

from switch import Port, Switch

USAGE = "the link takes: cut, restore, shape RATE_MBIT RTT_MS (0.1 to 10000, 0 to 10000), unshape"
# Under load, frames are moved in batches at this interval, which saves most wake-ups.
BATCH_SECONDS = 0.0005
BUSY_FRAMES = 8


def obey(switch: Switch, words: list[str]) -> None:
    match words:
        case ["cut"]:
            switch.set_cut(True)
        case ["restore"]:
            switch.set_cut(False)
        case ["shape", rate, rtt] if 0.1 <= float(rate) <= 10000 and 0 <= float(rtt) <= 10000:
            switch.shape(float(rate), float(rtt))
        case ["unshape"]:
            switch.unshape()
        case _:
            raise ValueError


def answer(switch: Switch, client: socket.socket) -> None:
    client.settimeout(1)
    request = client.recv(256)
    try:
        obey(switch, request.decode().split())
        reply = "ok"
    except ValueError:
        reply = USAGE
    except subprocess.CalledProcessError as error:
        reply = f"{error.cmd[0]} failed: {error.stderr.strip()}"
    except OSError as error:
        reply = str(error)
    client.send(reply.encode())


def serve(switch: Switch, listener: socket.socket) -> None:
    while True:
        due = [moment for line in switch.lines if (moment := line.next_due()) is not None]
        timeout = max(min(due) - time.monotonic(), 0) if due else None
        sources = [listener.fileno()]
        if timeout is not None and timeout < BATCH_SECONDS and sum(map(len, switch.lines)) > BUSY_FRAMES:
            timeout = BATCH_SECONDS
        else:
            sources += [line.fileno() for line in switch.lines]
        readable = select.select(sources, [], [], timeout)[0]
        for line in switch.lines:
            line.receive()
            line.deliver()
        if listener.fileno() in readable:
            with contextlib.suppress(OSError), listener.accept()[0] as client:
                answer(switch, client)


def main() -> None:
    path, desktop, desktop6, server, server6 = sys.argv[1:]
    # The delay must not grow when the tests keep the processors busy.
    with contextlib.suppress(PermissionError):
        os.nice(-20)
        os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    listener.bind(path)
    listener.listen()
    serve(Switch(Port("desktop", desktop, desktop6), Port("server", server, server6)), listener)


if __name__ == "__main__":
    main()
