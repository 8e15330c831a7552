"""Diverts the frames between desktop and server from the bridge, with tc filters on its ports."""

import subprocess
from dataclasses import dataclass

from delay_line import MIN_QUEUE_BYTES, DelayLine

# Filter priorities; the lowest that matches wins. IPv6 takes the number after each.
NEIGHBOURS, CUT, DELAY_LINE, BUCKET, RETURN = 10, 20, 30, 40, 50

# On a cable, a full frame takes 24 bytes more: preamble, checksum and gap.
FRAME_BYTES, WIRE_BYTES = 1514, 1538
# The bucket makes up for a timer that fires this late.
BURST_SECONDS = 0.002
QUEUE_SECONDS = 0.01


@dataclass(frozen=True)
class Port:
    name: str
    address: str
    address6: str

    @property
    def tap(self) -> str:
        return f"from-{self.name}"

    @property
    def bucket(self) -> str:
        """The end of a veth pair that has a token bucket for this port's frames."""
        return f"bucket-{self.name}"

    @property
    def spout(self) -> str:
        """The other end of that pair."""
        return f"spout-{self.name}"


def run_batch(program: str, lines: list[str]) -> None:
    subprocess.run([program, "-batch", "-"], input="\n".join(lines) + "\n", text=True, capture_output=True, check=True)


def redirect(device: str, priority: int, source: Port, target: Port, to: str) -> list[str]:
    start, action = f"filter add dev {device} ingress", f"action mirred egress redirect dev {to}"
    return [
        f"{start} prio {priority} protocol ip u32 "
        f"match ip src {source.address}/32 match ip dst {target.address}/32 {action}",
        f"{start} prio {priority + 1} protocol ipv6 u32 "
        f"match ip6 src {source.address6}/128 match ip6 dst {target.address6}/128 {action}",
    ]


def remove(device: str, priority: int) -> list[str]:
    return [f"filter delete dev {device} ingress prio {number}" for number in (priority, priority + 1)]


def token_bucket(device: str, rate_mbit: float) -> str:
    bytes_per_second = rate_mbit * 1e6 / 8 * FRAME_BYTES / WIRE_BYTES
    burst = max(bytes_per_second * BURST_SECONDS, 2 * FRAME_BYTES)
    limit = max(bytes_per_second * QUEUE_SECONDS, MIN_QUEUE_BYTES)
    return f"qdisc replace dev {device} root tbf rate {bytes_per_second:.0f}bps burst {burst:.0f} limit {limit:.0f}"


class Switch:
    def __init__(self, desktop: Port, server: Port) -> None:
        self.lines: list[DelayLine] = []
        self._directions = [(desktop, server), (server, desktop)]
        self._is_cut = False
        self._shaper: int | None = None

    def _prepare(self) -> None:
        if self.lines:
            return
        lines = [DelayLine(source.tap) for source, _ in self._directions]
        # Frames that are sent into `void` arrive where no one has their address.
        links = ["link add name void up type veth peer name void-end", "link set dev void-end up"]
        filters: list[str] = []
        for source, target in self._directions:
            links += [
                f"link set dev {source.tap} txqueuelen 10000 up",
                f"link add name {source.bucket} up type veth peer name {source.spout}",
                f"link set dev {source.spout} up",
            ]
            filters += [f"qdisc add dev {device} ingress" for device in (source.name, source.tap, source.spout)]
            for device in (source.tap, source.spout):
                filters += redirect(device, RETURN, source, target, target.name)
            # Like ARP, neighbour discovery always passes, or a cut would soon be reported as "no route".
            filters += [
                f"filter add dev {source.name} ingress prio {NEIGHBOURS} protocol ipv6 u32 "
                f"match ip6 protocol 58 0xff match u8 {icmp_type} 0xff at 40 flowid 1:1"
                for icmp_type in (135, 136)
            ]
        run_batch("ip", links)
        run_batch("tc", filters)
        self.lines = lines

    def set_cut(self, cut: bool) -> None:
        if cut == self._is_cut:
            return
        self._prepare()
        filters: list[str] = []
        for source, target in self._directions:
            # The filters on the tap and the spout drop what is still on its way.
            for device in (source.name, source.tap, source.spout):
                filters += redirect(device, CUT, source, target, "void") if cut else remove(device, CUT)
        run_batch("tc", filters)
        self._is_cut = cut

    def shape(self, rate_mbit: float, rtt_ms: float) -> None:
        self._prepare()
        if rtt_ms == 0:
            run_batch("tc", [token_bucket(source.bucket, rate_mbit) for source, _ in self._directions])
            self._set_shaper(BUCKET)
        else:
            for line in self.lines:
                line.shape(rate_mbit, rtt_ms)
            self._set_shaper(DELAY_LINE)

    def unshape(self) -> None:
        self._set_shaper(None)

    def _set_shaper(self, shaper: int | None) -> None:
        if shaper == self._shaper:
            return
        filters: list[str] = []
        for source, target in self._directions:
            # The new filter comes before the old one goes, so that no frame passes unshaped.
            if shaper is not None:
                entry = source.bucket if shaper == BUCKET else source.tap
                filters += redirect(source.name, shaper, source, target, entry)
            if self._shaper is not None:
                filters += remove(source.name, self._shaper)
        run_batch("tc", filters)
        self._shaper = shaper
