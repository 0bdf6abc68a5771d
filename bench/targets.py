"""The speeds that the project aims at, and how each is worked out from the figures."""
from typing import Iterator, NamedTuple

from figures import Figures

SIZES = (16, 196, 4096)
COUNT = "instructions"


class Target(NamedTuple):
    case: str
    measured: float
    relation: str  # "at least" or "at most"
    goal: float
    unit: str

    def is_met(self) -> bool:
        measured = round(self.measured, 2 if self.goal < 10 else 1)
        return measured >= self.goal if self.relation == "at least" else measured <= self.goal


def faster(case: str, measured: float, goal: float, peer: str) -> Target:
    return Target(case, measured, "at least", goal, f"× the speed of {peer}")


def costs(case: str, measured: float, goal: float, unit: str = COUNT) -> Target:
    return Target(case, measured, "at most", goal, unit)


def ours(figures: Figures, case: str, unit: str = COUNT) -> float:
    return figures.of(case, unit)["dataport"]


def dataports(host: Figures, m3: Figures) -> Iterator[Target]:
    for names, case, goal in (("12 to 31", "attach hit", 1.5), ("5 to 45", "attach hit, names of 5 to 45 bytes", 1.3)):
        for size in SIZES:
            speedup = host.speedup(f"{case}, {size} dataports", "ns")
            yield faster(f"Attach, names of {names} bytes, {size} dataports, host", speedup, goal, "the fastest peer")
    for peer, goal in (("khash", 1.5), ("linear scan", 4)):
        speedup = m3.speedup("attach hit, 196 dataports", COUNT, peer)
        yield faster("Attach by run-time name, Cortex-M3", speedup, goal, peer)
    yield costs("Attach by the registered literal, Cortex-M3", ours(m3, "attach literal, the registered one, 196 dataports"), 70)
    yield costs("Attach by another literal, Cortex-M3", ours(m3, "attach literal, at another address, 196 dataports"), 140)
    yield costs("Detach, Cortex-M3", ours(m3, "detach, 196 dataports"), 30)
    churn = host.of("attach hit after churn, 196 dataports", "ns")
    yield costs("Attach after a million calls, host", churn["after a million calls"] / churn["fresh table"], 1.15, "× a fresh table")


def pools_and_machines(host: Figures, m3: Figures) -> Iterator[Target]:
    yield faster("Checked free and allocate, host", host.speedup("free and allocate 32 bytes", "ns", "malloc"), 2.5, "malloc")
    loop = host.of("is-a, the loop alone", COUNT)["none"]
    for depth in (1, 8):
        yield costs(f"Is-a at depth {depth}, less the loop, host", ours(host, f"is-a, depth {depth}") - loop, 10)
    call = m3.of("call an entry point", COUNT)
    yield costs("An entry point over a direct call, Cortex-M3", call["dataport"] - call["direct call"], 12)
    for states in (4, 200):
        yield costs(f"A flat transition, {states} states, Cortex-M3", ours(m3, f"flat transition, {states} states"), 100)


def loading(host: Figures, m3: Figures) -> Iterator[Target]:
    indented, a_byte = "read indented JSON, a byte", "instructions a byte"
    for peer, goal in (("simdjson on-demand", 1), ("RapidJSON", 2)):
        yield faster("Indented JSON, host", host.speedup(indented, "ns", peer), goal, peer)
    yield costs("Indented JSON, host", ours(host, indented), 12, a_byte)
    yield costs("JSON with shuffled keys, host", ours(host, "read JSON with shuffled keys, a byte"), 18, a_byte)
    yield costs("Indented JSON, Cortex-M3", ours(m3, indented), 24, a_byte)
    yield faster("XML, host", host.speedup("read XML, a byte", "ns", "rapidxml"), 1, "rapidxml")
    yield faster("Writing JSON, host", host.speedup("write indented JSON, a ship", "ns"), 1, "RapidJSON")
    mount = host.of("mount a text pack, a byte", "ns")
    yield costs("Mounting a text pack, host", mount["dataport"] / mount["reading alone"], 2, "× reading its values")
    yield costs("Mounting a baked definition, Cortex-M3", ours(m3, "mount a baked definition"), 400)
    growth = max(row.value for row in m3.rows if row.implementation == "growth")
    yield costs("Ten times the input, worst shape, Cortex-M3", growth, 13, "× the instructions")
    yield faster("Reading a field by name, host", host.speedup("read a field by name, 1 of 12", "ns"), 5, "RTTR")


def all_targets(host: Figures, m3: Figures) -> list[Target]:
    return [*dataports(host, m3), *pools_and_machines(host, m3), *loading(host, m3)]
