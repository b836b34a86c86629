"""Times the defs of numerics.mg beside NumPy, SciPy and JAX. Arguments are prefixes of the workloads to run.

SciPy gets its fastest settings: no check for NaN, every core for a transform, and divide and conquer for eigenvalues.
"""

import importlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from in_process import Array, Library, jitted, race, require_close

linalg, fft = importlib.import_module("scipy.linalg"), importlib.import_module("scipy.fft")


@dataclass(frozen=True)
class Workload:
    label: str
    definition: str
    arrays: Sequence[Array]
    # Its name in NumPy and in JAX, and SciPy's function if it has one.
    name: str
    scipy: Callable[..., object] | None = None
    results: int = 1


def normal(*shape: int) -> Array:
    return np.random.default_rng(shape).standard_normal(shape)


def definite(n: int) -> Array:
    return normal(n, n) @ normal(n, n).T / n + np.eye(n)


def unchecked(name: str, **settings: object) -> Callable[..., object]:
    return partial(getattr(linalg, name), check_finite=False, **settings)


def lu_solve(a: Array, b: Array) -> object:
    """Unlike SciPy's `solve`, this does not estimate the condition."""
    return unchecked("lu_solve")(unchecked("lu_factor")(a), b)


def transform(label: str, rows: int, n: int) -> Workload:
    parts = [normal(rows, n), normal(2, rows, n)[1]]
    return Workload(f"fft {label}", "spectra", parts, "fft.fft", partial(fft.fft, workers=-1), 2)


def workloads() -> list[Workload]:
    small_systems = [normal(10_000, 6, 6), normal(10_000, 6, 1)]
    return [
        Workload("solve 1000", "solution", [normal(1000, 1000), normal(1000, 1)], "linalg.solve", lu_solve),
        Workload("cholesky 1000", "cholesky_factor", [definite(1000)], "linalg.cholesky", unchecked("cholesky")),
        Workload("qr 1000", "qr_factors", [normal(1000, 1000)], "linalg.qr", unchecked("qr"), 2),
        Workload("eigh 500", "eigenpairs", [definite(500)], "linalg.eigh", unchecked("eigh", driver="evd"), 2),
        Workload("svd 500", "singular_triples", [normal(500, 500)], "linalg.svd", unchecked("svd"), 3),
        Workload("solve 10,000 of 6x6", "solutions", small_systems, "linalg.solve", unchecked("solve")),
        Workload("sort 1,000,000", "sorted", [normal(1_000_000)], "sort"),
        Workload("argsort 1,000,000", "order", [normal(1_000_000)], "argsort"),
        transform("2^20", 1, 1 << 20),
        transform("1000 of 1000", 1000, 1000),
        transform("100,003", 1, 100_003),
    ]


def function_in(module: Any, name: str) -> Any:
    for part in name.split("."):
        module = getattr(module, part)
    return module


def speed(library: Library, workload: Workload) -> float:
    is_complex = workload.definition == "spectra"
    arrays: Sequence[Any] = [workload.arrays[0] + 1j * workload.arrays[1]] if is_complex else workload.arrays
    numpy = partial(function_in(np, workload.name), *arrays)
    answer = numpy()
    expected = [answer.real, answer.imag] if is_complex else answer if workload.results > 1 else [answer]
    ours = library.call(workload.definition, workload.arrays, workload.results)
    for own, theirs in zip(ours.results(), expected, strict=True):
        # A vector of a factorisation may have either sign.
        unsigned = abs if workload.results > 1 and not is_complex else np.asarray
        require_close(workload.label, unsigned(own), unsigned(theirs), 1e-8)
    peers: dict[str, Callable[[], object]] = {"numpy": numpy}
    if workload.scipy:
        peers["scipy"] = partial(workload.scipy, *arrays)
    peers["jax"] = jitted(lambda jax, *held: function_in(jax.numpy, workload.name)(*held), arrays)
    return race(workload.label, peers, ours.run)


if __name__ == "__main__":
    built = Library("numerics")
    for each in workloads():
        if each.label.startswith(tuple(sys.argv[1:]) or ""):
            speed(built, each)
