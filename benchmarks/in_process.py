"""Calls our defs in the peers' own process, and times both.

Each side allocates its result and may use every core. The sides take turns, and each keeps its best time. The last
column is the faster peer's time over ours.
"""

import ctypes
import importlib
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
ELEMENTS: dict[str, type[np.floating[Any]]] = {"f64": np.float64, "f32": np.float32}
HERE = Path(__file__).parent
ROUNDS, SECONDS_PER_ROUND, SECONDS_TO_SETTLE = 3, 0.25, 0.15
FREE = ctypes.CDLL(None).free


class Tensor(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("rank", ctypes.c_int64), ("shape", ctypes.c_int64 * 8))


@dataclass(frozen=True)
class Call:
    function: Callable[..., int]
    count: int
    element: type[np.floating[Any]]

    def compute(self) -> list[Tensor]:
        results = [Tensor() for _ in range(self.count)]
        if self.function(*map(ctypes.byref, results)):
            sys.exit("a def failed")
        return results

    def results(self) -> list[Array]:
        pointer = ctypes.POINTER(np.ctypeslib.as_ctypes_type(self.element))
        return [np.ctypeslib.as_array(ctypes.cast(r.data, pointer), tuple(r.shape[: r.rank])) for r in self.compute()]

    def run(self) -> None:
        for result in self.compute():
            FREE(ctypes.c_void_p(result.data))


class Library:
    """The defs of a file in this folder."""

    def __init__(self, stem: str, precision: str = "f64") -> None:
        self.stem = stem
        self.element = ELEMENTS[precision]
        with tempfile.TemporaryDirectory() as folder:
            command = [str(HERE.parent / "mgc"), "lib", str(HERE / f"{stem}.mg"), "--shared", "-o", folder]
            subprocess.run([*command, "--precision", precision], check=True, stdout=subprocess.DEVNULL)
            self.loaded = ctypes.CDLL(f"{folder}/lib{stem}.so")

    def call(self, definition: str, arrays: Sequence[Array], results: int = 1) -> Call:
        """The arrays must outlive it."""
        arguments = [ctypes.byref(Tensor(a.ctypes.data, a.ndim, a.shape)) for a in arrays]
        return Call(partial(self.loaded[f"mg_{self.stem}_{definition}"], *arguments), results, self.element)


def require_close(label: str, actual: Array, expected: Array, tolerance: float = 1e-10) -> None:
    margin = tolerance * abs(expected).max()
    if actual.shape != expected.shape or not np.allclose(actual, expected, rtol=0, atol=margin):
        sys.exit(f"{label} gave a wrong result")


def jitted(peer: Callable[..., object], arrays: Sequence[Any]) -> Callable[[], object]:
    """The peer gets the module `jax`, and then the arrays."""
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    function, held = jax.jit(partial(peer, jax)), jax.device_put(arrays)
    return lambda: jax.block_until_ready(function(*held))


def best_times(sides: list[Callable[[], object]]) -> list[float]:
    best = [math.inf] * len(sides)
    for _ in range(ROUNDS):
        for side, call in enumerate(sides):
            time.sleep(SECONDS_TO_SETTLE)  # the other side's threads are still spinning
            until = time.perf_counter() + SECONDS_PER_ROUND
            while (start := time.perf_counter()) < until:
                call()
                best[side] = min(best[side], time.perf_counter() - start)
    return best


def race(label: str, peers: dict[str, Callable[[], object]], ours: Callable[[], object]) -> float:
    *theirs, own = times = best_times([*peers.values(), ours])
    columns = "".join(f"  {name} {seconds * 1e3:7.3f} ms" for name, seconds in zip([*peers, "mgc"], times, strict=True))
    print(f"{label:22}{columns} {min(theirs) / own:6.2f}x", flush=True)
    return min(theirs) / own
