"""Programs on terminals or pipes. They go on, and their output is kept, while no desktop looks."""

import asyncio
import collections
import contextlib
import fcntl
import os
import re
import signal
import struct
import termios
import time
from typing import Deque, Dict, List, NamedTuple, Optional

import processes
from client import Client, Handler, Message

KEPT_BYTES = 1 << 20
PIECE = 1 << 15
# No more than this is on its way to a desktop, so Ctrl-C shows its effect soon.
WINDOW = 1 << 18
# A program on pipes waits for its reader, but not for one that has been gone this many seconds.
READER_PATIENCE = 600
MOST_UNUSED = 16
PRIVATE_MODE = re.compile(rb"\x1b\[\?([0-9;]{1,20})([hl])")


class Piece(NamedTuple):
    offset: int
    is_error: bool
    data: bytearray


class History:
    """The newest output, by its offset in all that was ever written."""

    def __init__(self) -> None:
        self.pieces: Deque[Piece] = collections.deque()
        self.start = 0
        self.end = 0
        self.modes: Dict[bytes, bytes] = {}

    def add(self, data: bytes, is_error: bool) -> None:
        if not self.pieces or self.pieces[-1].is_error != is_error or len(self.pieces[-1].data) >= PIECE:
            self.pieces.append(Piece(self.end, is_error, bytearray()))
        self.pieces[-1].data.extend(data)
        self.end += len(data)
        while self.end - self.start > KEPT_BYTES:
            dropped = bytes(self.pieces.popleft().data)
            self.start += len(dropped)
            for numbers, state in PRIVATE_MODE.findall(dropped):
                self.modes.update(dict.fromkeys(numbers.split(b";"), state))

    def read(self, offset: int) -> Piece:
        piece = next(piece for piece in reversed(self.pieces) if piece.offset <= offset)
        return Piece(offset, piece.is_error, piece.data[offset - piece.offset :])

    def dropped_modes(self) -> bytes:
        """Puts a terminal into the modes that the dropped output has chosen."""
        return b"".join(b"\x1b[?" + number + state for number, state in self.modes.items())


class Viewer:
    def __init__(self, offset: int, history_end: int) -> None:
        self.sent = offset
        self.shown = offset
        self.history_end = history_end
        self.knows_state = False


class Terminal:
    def __init__(self, loop: asyncio.AbstractEventLoop, name: str) -> None:
        self.loop = loop
        self.name = name
        self.history = History()
        self.viewers: Dict[Client, Viewer] = {}
        self.pid = 0
        self.exit_code: Optional[int] = None
        self.request: Message = {}
        self.grid = (80, 24)
        self.input = -1
        self.outputs: List[int] = []
        self.unwritten = bytearray()
        self.ends_input = False
        self.taken = 0
        self.taken_at = time.monotonic()
        self.is_waiting = False

    @property
    def has_pipes(self) -> bool:
        return bool(self.request.get("pipes"))

    @property
    def is_unused(self) -> bool:
        return not self.pid and not self.viewers

    def start(self, request: Message, arguments: List[bytes], variables: Dict[str, str]) -> None:
        self.kill()
        self.request = request
        if self.has_pipes:
            pipes = [os.pipe() for _ in range(3)]
            self.input, self.outputs = pipes[0][1], [pipes[1][0], pipes[2][0]]
            theirs = [pipes[0][0], pipes[1][1], pipes[2][1]]
        else:
            self.input, slave = os.openpty()
            self.outputs, theirs = [os.dup(self.input)], [slave] * 3
            variables = dict(variables, TERM="xterm-256color")
            self.resize(*self.grid)
        self.pid = os.fork()
        if self.pid == 0:
            exec_program(arguments, dict(os.environ, **variables), theirs)
        for descriptor in set(theirs):
            os.close(descriptor)
        for descriptor in [self.input] + self.outputs:
            os.set_blocking(descriptor, False)
        self.exit_code = None
        self.ends_input = False
        self.tell_state()

    def kill(self) -> None:
        if self.pid:
            processes.end(processes.members(processes.read_table(), self.pid), 2)
            self.close(128 + signal.SIGTERM)

    def close(self, exit_code: int) -> None:
        # What the program has left behind may write for ever, so only what fits a pipe is read.
        for descriptor in self.outputs * 8:
            self.read(descriptor)
        for descriptor in self.outputs:
            self.loop.remove_reader(descriptor)
            os.close(descriptor)
        self.close_input()
        self.pid, self.exit_code, self.outputs = 0, exit_code, []
        self.tell_state()

    def close_input(self) -> None:
        if self.input >= 0:
            self.loop.remove_writer(self.input)
            os.close(self.input)
        self.input = -1
        self.unwritten.clear()

    def read(self, descriptor: int) -> None:
        try:
            data = os.read(descriptor, PIECE)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self.history.add(data, descriptor != self.outputs[0])
            self.pump()
        else:
            self.loop.remove_reader(descriptor)

    def type(self, data: bytes, is_last: bool) -> None:
        if self.input >= 0:
            self.unwritten += data
            self.ends_input = is_last
            self.loop.add_writer(self.input, self.write)

    def write(self) -> None:
        try:
            del self.unwritten[: os.write(self.input, self.unwritten)]
        except BlockingIOError:
            return
        except OSError:
            self.close_input()
            return
        if not self.unwritten:
            self.loop.remove_writer(self.input)
            if self.ends_input:
                self.close_input()
            elif self.has_pipes:
                for client in self.viewers:
                    client.send({"type": "wants-input", "terminal": self.name})

    def resize(self, columns: int, rows: int) -> None:
        self.grid = (columns, rows)
        if self.input >= 0 and not self.has_pipes:
            fcntl.ioctl(self.input, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def attach(self, client: Client, offset: int) -> None:
        self.viewers[client] = Viewer(min(offset, self.history.end), self.history.end)
        self.note_shown(client, offset)
        if self.input < 0:
            return
        if self.has_pipes and not self.unwritten:
            client.send({"type": "wants-input", "terminal": self.name})
        elif not self.has_pipes and offset < self.history.start:
            # Part of the screen may have been dropped, and a change of size has it drawn again.
            columns, rows = self.grid
            fcntl.ioctl(self.input, termios.TIOCSWINSZ, struct.pack("4H", rows + 1, columns, 0, 0))
            self.loop.call_later(0.1, lambda: self.resize(*self.grid))

    def note_shown(self, client: Client, offset: int) -> None:
        if client in self.viewers:
            self.viewers[client].shown = max(self.viewers[client].shown, offset)
        self.taken, self.taken_at = offset, time.monotonic()
        self.pump()

    def tell_state(self) -> None:
        for viewer in self.viewers.values():
            viewer.knows_state = False
        self.pump()
        self.apply_backpressure(is_new=True)

    def pump(self) -> None:
        for client, viewer in self.viewers.items():
            self.send_output(client, viewer)
            # The end is told only after all that came before it.
            if not viewer.knows_state and (self.pid or viewer.sent == self.history.end):
                viewer.knows_state = True
                state = {"running": bool(self.pid), "code": self.exit_code, "debugs": self.request.get("debugs")}
                client.send({"type": "terminal", "terminal": self.name, **state})
        self.apply_backpressure()

    def send_output(self, client: Client, viewer: Viewer) -> None:
        while viewer.sent < self.history.end and viewer.sent - viewer.shown < WINDOW:
            skipped = max(self.history.start - viewer.sent, 0)
            piece = self.history.read(viewer.sent + skipped)
            viewer.shown += skipped
            viewer.sent = piece.offset + len(piece.data)
            modes = self.history.dropped_modes() if skipped and not self.has_pipes else b""
            facts = {"end": viewer.sent, "skipped": skipped, "old": piece.offset < viewer.history_end}
            client.send({"type": "output", "terminal": self.name, "error": piece.is_error, **facts}, modes + piece.data)

    def apply_backpressure(self, is_new: bool = False) -> None:
        """Output on pipes must not be dropped, so the program waits while its reader is far behind."""
        is_behind = self.history.end - self.taken > KEPT_BYTES // 4 and self.request.get("lossless")
        waits = bool(is_behind) and time.monotonic() - self.taken_at < READER_PATIENCE
        if waits == self.is_waiting and not is_new:
            return
        self.is_waiting = waits
        for descriptor in self.outputs:
            if waits:
                self.loop.remove_reader(descriptor)
            else:
                self.loop.add_reader(descriptor, self.read, descriptor)
        if waits:
            self.loop.call_later(READER_PATIENCE + 1, self.apply_backpressure)


def exec_program(arguments: List[bytes], variables: Dict[str, str], streams: List[int]) -> None:
    """Turns a child that was just forked into the program. It never returns."""
    try:
        signal.set_wakeup_fd(-1)
        for number in range(1, 32):
            with contextlib.suppress(OSError):
                signal.signal(number, signal.SIG_DFL)
        os.setsid()
        for target, descriptor in enumerate(streams):
            os.dup2(descriptor, target)
        if os.isatty(0):
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        os.execvpe(arguments[0], arguments, variables)
    finally:
        os._exit(127)


class Terminals:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.by_name: Dict[str, Terminal] = {}
        self.last_end = 0.0

    def handlers(self) -> Dict[str, Handler]:
        return {
            "attach": lambda client, m, _: self.get(m["terminal"]).attach(client, m["offset"]),
            "shown": lambda client, m, _: self.get(m["terminal"]).note_shown(client, m["offset"]),
            "input": lambda _, m, body: self.get(m["terminal"]).type(body, bool(m.get("last"))),
            "resize": lambda _, m, _body: self.get(m["terminal"]).resize(m["columns"], m["rows"]),
            "kill": lambda _, m, _body: self.get(m["terminal"]).kill(),
            "is-working": lambda client, _m, _body: client.send({"type": "working", "answer": self.is_working()}),
        }

    def is_working(self) -> bool:
        """Whether Live has any process besides the shells with a prompt. Jupyter and daemons count too."""
        shells = {terminal.pid for terminal in self.by_name.values() if terminal.request.get("prompts")}
        return bool(processes.descendants(processes.read_table(), os.getpid()) - shells)

    def get(self, name: str) -> Terminal:
        if name not in self.by_name:
            # Each command from a command line has a terminal of its own.
            unused = [key for key, old in self.by_name.items() if old.request.get("terminal") and old.is_unused]
            for key in unused[:-MOST_UNUSED]:
                del self.by_name[key]
            self.by_name[name] = Terminal(self.loop, name)
        return self.by_name[name]

    def start(self, request: Message, code: bytes, variables: Dict[str, str]) -> None:
        terminal = self.get(request["terminal"])
        if terminal.pid and not request.get("restarts"):
            return
        # dash would end at Ctrl-C although the program, such as pdb, has dealt with it and goes on.
        waits = b"trap '[ $? != 130 ] || exit 130' INT\n"
        terminal.start(request, [b"sh", b"-c", waits + code], variables)

    def reap(self) -> None:
        with contextlib.suppress(ChildProcessError):
            for pid, status in iter(lambda: os.waitpid(-1, os.WNOHANG), (0, 0)):
                for terminal in self.by_name.values():
                    if terminal.pid == pid:
                        self.last_end = time.monotonic()
                        terminal.close(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status))

    def forget(self, client: Client) -> None:
        for terminal in self.by_name.values():
            terminal.viewers.pop(client, None)
