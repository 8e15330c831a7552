"""One direction of a slow link, in user space because not every kernel has netem."""

import fcntl
import os
import struct
import time
from collections import deque

TUNSETIFF = 0x400454CA
IFF_TAP = 0x0002
IFF_NO_PI = 0x1000
MIN_QUEUE_BYTES = 64 * 1024
MAX_FRAME_BYTES = 2048
FRAMES_PER_TURN = 256


class DelayLine:
    """Writes frames back to the tap that they came from, after a drop-tail queue and half a round trip."""

    def __init__(self, device: str) -> None:
        self._tap = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
        fcntl.ioctl(self._tap, TUNSETIFF, struct.pack("16sH22x", device.encode(), IFF_TAP | IFF_NO_PI))
        self._frames: deque[tuple[float, bytes]] = deque()
        self._busy_until = 0.0
        self._seconds_per_byte = 0.0
        self._delay = 0.0
        self._longest_wait = 0.0

    def __len__(self) -> int:
        return len(self._frames)

    def fileno(self) -> int:
        return self._tap

    def shape(self, rate_mbit: float, rtt_ms: float) -> None:
        self._seconds_per_byte = 8 / (rate_mbit * 1e6)
        self._delay = rtt_ms / 2000
        # A queue of one bandwidth-delay product drains in one round trip.
        self._longest_wait = max(rtt_ms / 1000, MIN_QUEUE_BYTES * self._seconds_per_byte)

    def next_due(self) -> float | None:
        return self._frames[0][0] if self._frames else None

    def receive(self) -> None:
        now = time.monotonic()
        for _ in range(FRAMES_PER_TURN):
            try:
                frame = os.read(self._tap, MAX_FRAME_BYTES)
            except BlockingIOError:
                return
            if self._busy_until - now <= self._longest_wait:
                self._busy_until = max(self._busy_until, now) + len(frame) * self._seconds_per_byte
                self._frames.append((self._busy_until + self._delay, frame))

    def deliver(self) -> None:
        now = time.monotonic()
        while self._frames and self._frames[0][0] <= now:
            os.write(self._tap, self._frames.popleft()[1])
