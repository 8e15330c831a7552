"""Ends a Live that nobody has used for a while, so that its GPUs are free again."""

import asyncio
import math
import os
import time
from typing import Dict, List, Optional

import processes
from client import Client, Handler, Message
from terminals import Terminals
from tools import Jupyter

LONGEST_WARNING = 300
# What is in no terminal, such as a daemon, counts as working if all of it takes this share of a core.
BUSY_SHARE = 0.05


class IdleClock:
    def __init__(
        self, loop: asyncio.AbstractEventLoop, limit: int, terminals: Terminals, jupyter: Jupyter, clients: List[Client]
    ) -> None:
        self.loop = loop
        self.limit = limit
        self.terminals = terminals
        self.jupyter = jupyter
        self.clients = clients
        self.active_at = self.checked_at = time.monotonic()
        self.ends_at: Optional[float] = None
        self.ticks: Dict[int, int] = {}
        self.kernel_activity: List[str] = []
        self.timer = loop.call_soon(self.check)

    def handlers(self) -> Dict[str, Handler]:
        return {"keep": self.keep}

    def keep(self, _client: Client, message: Message, _body: bytes) -> None:
        self.limit = message.get("idleSeconds", self.limit)
        self.timer.cancel()
        self.check()
        self.tell_all()

    def note_activity(self) -> None:
        self.active_at = time.monotonic()
        if self.ends_at is not None:
            self.ends_at = None
            self.tell_all()

    def tell(self, client: Client) -> None:
        left = None if self.ends_at is None else max(math.ceil(self.ends_at - time.monotonic()), 0)
        has_programs = any(terminal.pid for terminal in self.terminals.by_name.values())
        client.send({"type": "idle", "limit": self.limit, "left": left, "programs": has_programs})

    def tell_all(self) -> None:
        for client in self.clients:
            self.tell(client)

    def check(self) -> None:
        if self.limit == 0:
            return
        if self.is_working():
            self.note_activity()
        now = time.monotonic()
        warning = min(self.limit / 3, LONGEST_WARNING)
        if self.ends_at is None and now - max(self.active_at, self.terminals.last_end) >= self.limit - warning:
            self.ends_at = now + warning
            self.tell_all()
        elif self.ends_at is not None and now >= self.ends_at:
            print("Traindock: Live was idle for too long, so it has ended and its GPUs are free.", flush=True)
            self.loop.stop()
        self.timer = self.loop.call_later(min(self.limit / 10, 30), self.check)

    def is_working(self) -> bool:
        table = processes.read_table()
        # Two of these compare with their previous call, so all are called each time.
        return any([self.has_busy_terminal(table), self.has_busy_process(table), self.has_busy_kernel()])

    def has_busy_terminal(self, table: processes.Table) -> bool:
        for terminal in self.terminals.by_name.values():
            if terminal.pid and terminal is not self.jupyter.terminal:
                if not terminal.request.get("prompts") or len(processes.members(table, terminal.pid)) > 1:
                    return True
        return False

    def has_busy_process(self, table: processes.Table) -> bool:
        # Jupyter's server itself answers an open page all the time.
        others = processes.descendants(table, os.getpid()) - {self.jupyter.terminal.pid}
        before, self.ticks = self.ticks, {pid: table[pid].ticks for pid in others}
        since, self.checked_at = self.checked_at, time.monotonic()
        used = sum(ticks - before.get(pid, 0) for pid, ticks in self.ticks.items())
        return used > max(BUSY_SHARE * os.sysconf("SC_CLK_TCK") * (self.checked_at - since), 1)

    def has_busy_kernel(self) -> bool:
        try:
            kernels = self.jupyter.kernels()
        except OSError:
            return True
        before, self.kernel_activity = self.kernel_activity, [kernel["last_activity"] for kernel in kernels]
        return before != self.kernel_activity or any(kernel["execution_state"] == "busy" for kernel in kernels)
