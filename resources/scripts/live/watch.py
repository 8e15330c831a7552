"""Tells which source files of the working folder may have changed, and which files of the desktop may have gone."""

import asyncio
import contextlib
import os
import struct
import time
from typing import Any, Callable, Collection, Dict, Optional, Set, Tuple

CLOSE_WRITE, MOVED_FROM, MOVED_TO, CREATE, DELETE = 0x8, 0x40, 0x80, 0x100, 0x200
OVERFLOW, IGNORED, IS_FOLDER = 0x4000, 0x8000, 0x40000000
EVENT = struct.Struct("iIII")
# All programs of an account share its watches, and old systems have only 8,192.
MOST_WATCHES = 4096
# An editor's save is several steps, which are looked at together.
SETTLING_SECONDS = 0.03

Look = Tuple[int, int]


def look_at(path: bytes) -> Optional[Look]:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


class Watch:
    """It uses inotify as far as that reaches, and otherwise looks at all files from time to time."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        suffixes: Tuple[bytes, ...],
        skipped: Set[bytes],
        known: Collection[bytes],
        on_change: Callable[[bytes], None],
    ) -> None:
        self.loop = loop
        self.suffixes = suffixes
        self.skipped = skipped
        self.known = known
        self.on_change = on_change
        self.libc: Any = None
        self.inotify = -1
        with contextlib.suppress(ImportError):
            import ctypes

            self.libc = ctypes.CDLL(None)
            self.inotify = self.libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        if self.inotify >= 0:
            loop.add_reader(self.inotify, self.read_events)
        self.folders: Dict[int, bytes] = {}
        self.is_complete = True
        self.touched: Set[bytes] = set()
        self.needs_scan = False
        self.timer: Optional[asyncio.Handle] = None
        self.scan_seconds = 0.0
        self.looks: Dict[bytes, Optional[Look]] = {}
        self.walk(b"", self.looks)
        self.first_looks = dict(self.looks)
        self.poll()

    def is_source(self, path: bytes) -> bool:
        return path.endswith(self.suffixes) and not os.path.basename(path).startswith(b".")

    def may_hold_source(self, folder: bytes) -> bool:
        name = os.path.basename(folder)
        is_tools = name.startswith(b".") or name in (b"__pycache__", b"node_modules", b"site-packages")
        return not is_tools and folder not in self.skipped

    def walk(self, prefix: bytes, looks: Dict[bytes, Optional[Look]]) -> None:
        mask = CLOSE_WRITE | MOVED_FROM | MOVED_TO | CREATE | DELETE
        has_room = self.inotify >= 0 and len(self.folders) < MOST_WATCHES
        number = self.libc.inotify_add_watch(self.inotify, prefix or b".", mask) if has_room else -1
        if number >= 0:
            self.folders[number] = prefix
        elif os.path.isdir(prefix or b"."):
            self.is_complete = False
        with contextlib.suppress(OSError):
            for entry in os.scandir(prefix or b"."):
                path = prefix + entry.name
                if entry.is_dir(follow_symlinks=False):
                    if self.may_hold_source(path):
                        self.walk(path + b"/", looks)
                elif self.is_source(entry.name):
                    looks[path] = look_at(path)

    def read_events(self) -> None:
        try:
            events = os.read(self.inotify, 1 << 20)
        except BlockingIOError:
            return
        offset = 0
        while offset < len(events):
            number, mask, _, size = EVENT.unpack_from(events, offset)
            offset += EVENT.size + size
            self.take_event(number, mask, events[offset - size : offset].rstrip(b"\0"))
        if (self.touched or self.needs_scan) and not self.timer:
            self.timer = self.loop.call_later(SETTLING_SECONDS, self.report)

    def take_event(self, number: int, mask: int, name: bytes) -> None:
        path = self.folders.get(number, b"") + name
        if mask & IGNORED:
            self.folders.pop(number, None)
        elif mask & OVERFLOW:
            self.needs_scan = True
        elif mask & IS_FOLDER and self.may_hold_source(path):
            if mask & (CREATE | MOVED_TO):
                found: Dict[bytes, Optional[Look]] = {}
                self.walk(path + b"/", found)
                self.touched.update(found)
            self.needs_scan |= bool(mask & MOVED_FROM)
        elif not mask & (IS_FOLDER | CREATE) and (self.is_source(name) or path in self.known):
            self.touched.add(path)

    def scan(self) -> None:
        began = time.monotonic()
        found: Dict[bytes, Optional[Look]] = {}
        self.walk(b"", found)
        self.touched.update(path for path, look in found.items() if look != self.looks.get(path))
        self.touched.update(self.looks.keys() - found.keys())
        self.touched.update(path for path in self.known if path not in found and not os.path.lexists(path))
        self.scan_seconds = time.monotonic() - began

    def report(self) -> None:
        if self.needs_scan:
            self.scan()
        touched, self.touched, self.needs_scan, self.timer = self.touched, set(), False, None
        for path in sorted(touched):
            look = look_at(path)
            if look is None or not self.is_source(path):
                self.looks.pop(path, None)
            else:
                # A file that is this new may change again within the same tick of its disk's clock.
                self.looks[path] = look if self.is_complete or time.time() - look[1] / 1e9 > 2 else None
            self.on_change(path)

    def catch_up(self) -> None:
        """Reports all that has happened up to now."""
        if self.inotify >= 0:
            self.read_events()
        self.needs_scan |= not self.is_complete
        self.report()

    def poll(self) -> None:
        if not self.is_complete:
            self.catch_up()
        self.loop.call_later(max(2.0, 200 * self.scan_seconds), self.poll)
