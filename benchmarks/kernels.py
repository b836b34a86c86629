"""Times the defs of workloads.mg beside NumPy and JAX. Arguments are prefixes of the workloads to run."""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from in_process import Library, jitted, race, require_close


@dataclass(frozen=True)
class Workload:
    label: str
    definition: str
    shapes: list[tuple[int, ...]]
    peer: Callable[..., object]


# A peer is written once, for either library: `x` is NumPy or JAX's copy of it.
def softmax(x: Any, a: Any) -> Any:
    weights = x.exp(a - a.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def layer_norm(x: Any, a: Any) -> Any:
    centred = a - a.mean(1, keepdims=True)
    return centred / x.sqrt((centred * centred).mean(1, keepdims=True) + 1e-5)


def attention(x: Any, q: Any, k: Any, v: Any) -> Any:
    return softmax(x, q @ k.swapaxes(1, 2) / 8) @ v


def mlp_gradient(x: Any, a: Any, y: Any, w1: Any, w2: Any) -> Any:
    hidden = x.tanh(a @ w1)
    return a.T @ (((hidden @ w2 - y) * (2 / y.size)) @ w2.T * (1 - hidden * hidden))


def product(m: int, k: int, n: int) -> Workload:
    return Workload(f"matmul {m}x{k}x{n}", "matmul", [(m, k), (k, n)], lambda _, a, b: a @ b)


SQUARE = (1024, 1024)
GROUPS = {
    "common work": [
        product(64, 64, 64),
        product(257, 511, 129),
        product(1024, 1024, 1024),
        Workload("chain 1024", "chain", [SQUARE] * 2, lambda _, a, b: (a - b) * a / 2 + 1),
        Workload("add_transposed 1024", "add_transposed", [SQUARE] * 2, lambda _, a, b: a + b.T),
        Workload("softmax 1024", "row_softmax", [SQUARE], softmax),
        Workload("layer_norm 1024", "layer_norm", [SQUARE], layer_norm),
        Workload("attention 8x256x64", "attention", [(8, 256, 64)] * 3, attention),
        Workload("mlp_gradient", "mlp_gradient", [(512, 256), (512, 10), (256, 512), (512, 10)], mlp_gradient),
    ],
    "awkward products": [
        product(191, 191, 191),
        product(1023, 1025, 511),
        product(4096, 16, 16),
        product(16, 4096, 16),
        product(512, 8, 512),
        product(2048, 1024, 1),
        product(1, 1024, 2048),
        Workload("gram 700x300x200", "gram", [(700, 300), (700, 200)], lambda _, a, b: a.T @ b),
        Workload("batched 64x48x48", "batched", [(64, 48, 48)] * 2, lambda _, a, b: a @ b),
    ],
}


def speed(library: Library, workload: Workload) -> float:
    arrays = [np.random.default_rng(n).standard_normal(shape) / 4 for n, shape in enumerate(workload.shapes)]
    ours = library.call(workload.definition, arrays)
    require_close(workload.label, ours.results()[0], np.asarray(workload.peer(np, *arrays)))
    peers: dict[str, Callable[[], object]] = {
        "numpy": partial(workload.peer, np, *arrays),
        "jax": jitted(lambda jax, *held: workload.peer(jax.numpy, *held), arrays),
    }
    return race(workload.label, peers, ours.run)


def main(prefixes: tuple[str, ...]) -> None:
    library = Library("workloads")
    for group, workloads in GROUPS.items():
        if ratios := [speed(library, workload) for workload in workloads if workload.label.startswith(prefixes)]:
            print(f"{group}: geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x")


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ("",))
