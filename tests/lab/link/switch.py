"""Diverts the frames between desktop and server from the bridge, with tc filters on its ports."""

import subprocess
from dataclasses import dataclass

from delay_line import DelayLine

# Filter priorities; the lowest that matches wins. IPv6 takes the number after each.
NEIGHBOURS, CUT, SHAPE, RETURN = 10, 20, 30, 40


@dataclass(frozen=True)
class Port:
    name: str
    address: str
    address6: str

    @property
    def tap(self) -> str:
        return f"from-{self.name}"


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


class Switch:
    def __init__(self, desktop: Port, server: Port) -> None:
        self.lines: list[DelayLine] = []
        self._directions = [(desktop, server), (server, desktop)]
        self._is_cut = False
        self._is_shaped = False

    def _prepare(self) -> None:
        if self.lines:
            return
        lines = [DelayLine(source.tap) for source, _ in self._directions]
        # Frames that are sent into `void` arrive where no one has their address.
        links = ["link add name void up type veth peer name void-end", "link set dev void-end up"]
        filters: list[str] = []
        for source, target in self._directions:
            links.append(f"link set dev {source.tap} txqueuelen 10000 up")
            filters += [f"qdisc add dev {device} ingress" for device in (source.name, source.tap)]
            filters += redirect(source.tap, RETURN, source, target, target.name)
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
            # The filter on the tap drops what is still in the delay line.
            for device in (source.name, source.tap):
                filters += redirect(device, CUT, source, target, "void") if cut else remove(device, CUT)
        run_batch("tc", filters)
        self._is_cut = cut

    def shape(self, rate_mbit: float, rtt_ms: float) -> None:
        self._prepare()
        for line in self.lines:
            line.shape(rate_mbit, rtt_ms)
        self._set_shaped(True)

    def unshape(self) -> None:
        self._set_shaped(False)

    def _set_shaped(self, shaped: bool) -> None:
        if shaped == self._is_shaped:
            return
        filters: list[str] = []
        for source, target in self._directions:
            device = source.name
            filters += redirect(device, SHAPE, source, target, source.tap) if shaped else remove(device, SHAPE)
        run_batch("tc", filters)
        self._is_shaped = shaped
