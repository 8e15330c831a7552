"""The agent's half of keeping the working folder in step with a desktop's.

For each path the agent knows the base, which is the last version that both sides had. A side has changed a file if
it no longer has that. If both have, the desktop's version keeps the name, and this side's gets another. All such
conflicts are settled here, so a link may be lost at any moment.

A version is written as in a snapshot's manifest: `f MODE DIGEST`, `l 0 TARGET` or `d 0 `. No file is the empty text.
"""

import asyncio
import contextlib
import glob
import hashlib
import os
import shutil
import stat
import zlib
from typing import BinaryIO, Callable, Dict, List, Optional, Set
from urllib.parse import quote, unquote_to_bytes

from client import Client, Handler, Message
from watch import Watch, look_at

DIGEST_LENGTH = 32
FOLDER = "d 0 "
# Moving a file of an overlay copies it, so bigger ones than this are checked where they are.
LARGEST_MOVED = 1 << 24


def contents_of(version: str) -> str:
    """A version without its mode."""
    return version[:1] + version.rpartition(" ")[2]


def link_version(target: bytes) -> str:
    return "l 0 " + quote(target)


def read_contents(path: bytes) -> str:
    try:
        mode = os.lstat(path).st_mode
        if not stat.S_ISREG(mode):
            return contents_of(link_version(os.readlink(path)) if stat.S_ISLNK(mode) else FOLDER)
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            for piece in iter(lambda: file.read(1 << 20), b""):
                digest.update(piece)
        return "f" + digest.hexdigest()[:DIGEST_LENGTH]
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError:
        return "unreadable"


def read_manifest(path: str) -> Dict[bytes, str]:
    versions = {}
    with open(path) as lines:
        for line in lines:
            kind, mode, _, contents, name = line.rstrip("\n").split(" ")
            version = {"f": f"f {mode} {contents[:DIGEST_LENGTH]}", "l": "l 0 " + contents, "d": FOLDER}[kind]
            versions[unquote_to_bytes(name)] = version
    return versions


def hidden_name(folder: bytes) -> bytes:
    return os.path.join(folder, b".traindock-" + os.urandom(8).hex().encode())


def publish(source: bytes, path: bytes) -> bool:
    """Renames, unless something has that name."""
    try:
        os.link(source, path, follow_symlinks=False)
    except OSError:  # The disk may have no hard links.
        if os.path.lexists(path):
            return False
        os.rename(source, path)
        return True
    os.unlink(source)
    return True


def remove_folder(path: bytes) -> bool:
    """Only if it is empty but for byte code, with which Python would still take it for a package."""
    if set(os.listdir(path)) - {b"__pycache__"}:
        return False
    shutil.rmtree(path)
    return True


def forget_byte_code(path: bytes) -> None:
    """Python would take it for current after an edit that keeps the size, within the same second."""
    folder, name = os.path.split(path)
    if name.endswith(b".py"):
        for compiled in glob.glob(glob.escape(os.path.join(folder, b"__pycache__", name[:-2])) + b"*.pyc"):
            with contextlib.suppress(OSError):
                os.unlink(compiled)


class Files:
    def __init__(
        self, loop: asyncio.AbstractEventLoop, state: str, manifest: str, config: Message, on_use: Callable[[], None]
    ) -> None:
        self.on_use = on_use
        self.ledger = os.path.join(state, "synced-files")
        self.largest = config["largestSource"]
        self.base = read_manifest(manifest) if manifest else {}
        self.changed: Set[bytes] = set()
        self.deleted: Set[bytes] = set()
        self.offered: Dict[bytes, Set[str]] = {}
        self.conflicts: Dict[bytes, bytes] = {}
        self.followers: List[Client] = []  # Only the last of them counts.
        self.ignored: Set[Client] = set()  # Those that have sent files since another took over.
        self.part: Optional[BinaryIO] = None
        self.part_error: Optional[OSError] = None
        if manifest:
            suffixes = tuple(suffix.encode() for suffix in config["suffixes"])
            self.watch = Watch(loop, suffixes, {path.encode() for path in config["mountPoints"]}, self.base, self.check)

    def handlers(self) -> Dict[str, Handler]:
        own = {"chunk": self.add_chunk, "put": self.put, "get": self.get, "taken": self.note_taken}
        own.update({"conflict-seen": self.note_conflict_seen, "sync": self.sync})

        def from_follower(client: Client, message: Message, body: bytes) -> None:
            if self.followers[-1:] == [client]:
                own[message["type"]](unquote_to_bytes(message.get("path", "")), message, body)
            elif message["type"] == "put":
                self.ignored.add(client)

        return {"follow": self.follow, **dict.fromkeys(own, from_follower)}

    def send(self, kind: str, path: bytes, body: bytes = b"", **facts: object) -> None:
        if self.followers:
            self.followers[-1].send({"type": kind, "path": quote(path), **facts}, body)

    def follow(self, client: Client, message: Message, _body: bytes) -> None:
        self.send("unfollowed", b"")
        self.ignored.discard(client)
        self.followers = [other for other in self.followers if other is not client] + [client]
        self.list_files(message["request"])

    def forget(self, client: Client) -> None:
        self.ignored.discard(client)
        was_following = self.followers[-1:] == [client]
        self.followers = [other for other in self.followers if other is not client]
        if was_following:
            self.discard_part()
            # What the next one still has on its way was meant for an older listing, so it asks anew.
            self.send("may-follow", b"")

    def list_files(self, request: str) -> None:
        self.discard_part()
        listing = "".join(f"{version} {quote(path)}\n" for path, version in self.base.items()).encode()
        self.send("files", b"", len(listing).to_bytes(4, "big") + zlib.compress(listing, 1), request=request)
        for path in sorted(self.changed):
            self.send("changed", path)
        for path in sorted(self.deleted):
            self.send("deleted", path, base=self.base[path])
        for copy, path in self.conflicts.items():
            self.send("conflict", path, copy=quote(copy))

    def sync(self, _path: bytes, message: Message, _body: bytes) -> None:
        self.watch.catch_up()
        self.send("synced", b"", round=message["round"])

    def is_untouched(self, path: bytes) -> bool:
        """Whether it came with the image or with a run's checkpoint, and is as it was then."""
        first = self.watch.first_looks.get(path)
        return path not in self.base and first is not None and first == look_at(path)

    def check(self, path: bytes) -> None:
        """Tells the desktop if the source file is not the base."""
        self.changed.discard(path)
        look, base = look_at(path), self.base.get(path, "")
        is_deleted = look is None and base not in ("", FOLDER)
        if is_deleted != (path in self.deleted):
            self.deleted ^= {path}
            self.send("deleted" if is_deleted else "undeleted", path, base=base)
        if look and self.watch.is_source(path) and not self.is_untouched(path):
            if look[0] > self.largest or read_contents(path) != contents_of(base):
                self.changed.add(path)
                self.send("changed", path)

    def get(self, path: bytes, _message: Message, _body: bytes) -> None:
        with contextlib.suppress(OSError):
            if path in self.changed and stat.S_ISREG(os.lstat(path).st_mode):
                with open(path, "rb") as file:
                    data = file.read(self.largest + 1)
                if len(data) > self.largest:
                    self.send("too-big", path)
                    return
                self.offered.setdefault(path, set()).add("f" + hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH])
                self.send("file", path, data, base=self.base.get(path, ""))
                return
        self.send("no-file", path)

    def note_taken(self, path: bytes, message: Message, _body: bytes) -> None:
        self.on_use()
        self.agree(path, message["version"])

    def note_conflict_seen(self, path: bytes, _message: Message, _body: bytes) -> None:
        self.conflicts.pop(path, None)

    def agree(self, path: bytes, version: str) -> None:
        """Notes that the desktop has that version."""
        self.offered.pop(path, None)
        self.deleted.discard(path)
        self.watch.first_looks.pop(path, None)
        self.base.pop(path, None)
        if version:
            self.base[path] = version
        look = look_at(path)
        if look and version != FOLDER and b"\n" not in path and read_contents(path) == contents_of(version):
            self.changed.discard(path)
            # Files in this list do not count as results. It has the format of unchanged-files.sh.
            with contextlib.suppress(OSError), open(self.ledger, "ab") as ledger:
                ledger.write(b"%d %d.%09d0 %s\n" % (look[0], *divmod(look[1], 10**9), path))
        else:
            self.check(path)

    def add_chunk(self, _path: bytes, message: Message, data: bytes) -> None:
        if message["isFirst"]:
            self.discard_part()
        try:
            self.part = self.part or open(hidden_name(b""), "xb")
            self.part.write(data)
        except OSError as error:
            self.part_error = error

    def discard_part(self) -> None:
        part, self.part, self.part_error = self.part, None, None
        for step in (part.close, lambda: os.unlink(part.name)) if part else ():
            with contextlib.suppress(OSError):
                step()

    def put(self, path: bytes, message: Message, data: bytes) -> None:
        """The desktop has this version now. The last bytes of a file come with it."""
        self.on_use()
        version = message["version"]
        is_new = contents_of(version) != contents_of(self.base.get(path, ""))
        # The desktop may have taken a version from here, and lost the link before it could say so.
        is_from_here = contents_of(version) in self.offered.get(path, ())
        try:
            if not version:
                self.clear(path, "")
            elif (is_new and not is_from_here) or not os.path.lexists(path):
                self.write(path, message, data)
            elif version.startswith("f") and not is_from_here:
                os.chmod(path, int(version.split(" ")[1], 8))
            self.agree(path, version)
        except OSError as error:
            self.send("failed", path, base=self.base.get(path, ""), reason=error.strerror or str(error))
        self.discard_part()

    def write(self, path: bytes, message: Message, data: bytes) -> None:
        version = message["version"]
        kind, mode, contents = version.split(" ")
        if kind == "d":
            if os.path.islink(path) or not os.path.isdir(path):
                self.clear(path, version)
                os.makedirs(path)
            return
        os.makedirs(os.path.dirname(path) or b".", exist_ok=True)
        if kind == "l":
            source = hidden_name(b"")
            os.symlink(unquote_to_bytes(contents), source)
        else:
            self.add_chunk(path, message, data)
            if self.part_error or not self.part:
                raise self.part_error or OSError()
            self.part.close()
            source = os.fsencode(self.part.name)
            os.chmod(source, int(mode, 8))
        self.clear(path, version)
        while not publish(source, path):
            self.clear(path, version)
        forget_byte_code(path)

    def clear(self, path: bytes, version: str) -> None:
        """Makes way for that version. What was changed here is never removed."""
        look = look_at(path)
        if look is None:
            return
        if os.path.isdir(path) and not os.path.islink(path):
            if not remove_folder(path) and version:
                self.keep_both(path, path, os.urandom(3).hex())
            return
        is_untouched = self.is_untouched(path)
        # It is moved before it is read, so that a save at this very moment is not lost.
        aside = path if look[0] > LARGEST_MOVED else hidden_name(os.path.dirname(path))
        os.rename(path, aside)
        contents = read_contents(aside)
        if is_untouched or contents in (contents_of(self.base.get(path, "")), contents_of(version)):
            os.unlink(aside)
        elif version or not (aside == path or publish(aside, path)):
            self.keep_both(aside, path, hashlib.sha256(contents.encode()).hexdigest()[:6])

    def keep_both(self, source: bytes, path: bytes, mark: str) -> None:
        stem, suffix = os.path.splitext(path)
        copy = stem + b".server-" + mark.encode() + suffix
        while os.path.lexists(copy):
            copy = stem + b".server-" + os.urandom(3).hex().encode() + suffix
        shutil.move(os.fsdecode(source), os.fsdecode(copy))
        self.conflicts[copy] = path
        self.send("conflict", path, copy=quote(copy))
        self.check(copy)
