"""The agent's processes. It reads /proc, because an image may have no ps."""

import contextlib
import os
import signal
import time
from typing import Dict, List, NamedTuple, Set

PR_SET_NAME, PR_SET_CHILD_SUBREAPER = 15, 36


class Process(NamedTuple):
    parent: int
    session: int
    ticks: int  # Of processor time, with that of the children that it has waited for.


Table = Dict[int, Process]


def become_agent() -> None:
    """Makes this process a subreaper, so daemons stay its descendants, and renames it, so `pkill python` spares it."""
    with contextlib.suppress(ImportError):
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        ctypes.CDLL(None).prctl(PR_SET_NAME, b"traindock-live", 0, 0, 0)


def read_fields(pid: int) -> List[bytes]:
    """Gives the fields of /proc/PID/stat that follow the program's name, or none if the process has ended."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b") ")[2].split()
    except OSError:
        return []
    return [] if fields[:1] == [b"Z"] else fields


def read_table() -> Table:
    found = ((int(name), read_fields(int(name))) for name in os.listdir("/proc") if name.isdigit())
    return {pid: Process(int(f[1]), int(f[3]), sum(map(int, f[11:15]))) for pid, f in found if f}


def descendants(table: Table, root: int) -> Set[int]:
    found: Set[int] = set()
    generation = {root}
    while generation:
        generation = {pid for pid, process in table.items() if process.parent in generation} - found
        found |= generation
    return found


def members(table: Table, leader: int) -> Set[int]:
    """A session, with what its leader has started in sessions of their own, as torchrun does."""
    return descendants(table, leader) | {pid for pid, process in table.items() if process.session == leader}


def ignores(pid: int, number: int) -> bool:
    fields = read_fields(pid)
    return bool(fields) and bool(int(fields[30]) >> (number - 1) & 1)


def end(pids: Set[int], grace: float) -> None:
    """Asks them to end, kills what is left after `grace` seconds, and waits until they are gone."""
    # A shell with a prompt ignores TERM, and nothing is gained by waiting for such a process.
    ignoring = {pid for pid in pids if ignores(pid, signal.SIGTERM)}
    for number, patience in ((signal.SIGTERM, grace), (signal.SIGKILL, 10.0)):
        for pid in pids:
            with contextlib.suppress(OSError):
                os.kill(pid, number)
                os.kill(pid, signal.SIGCONT)
        deadline = time.monotonic() + patience
        while pids - ignoring and time.monotonic() < deadline:
            time.sleep(0.005)
            pids = {pid for pid in pids if read_fields(pid)}
        ignoring = set()
