"""Times the defs of workloads.mg beside NumPy and JAX, in one process. Arguments are prefixes of the workloads to run.

Each side allocates its result and may use every core. The sides take turns, and each keeps its best time. The last
column is the faster peer's time over ours.
"""

import ctypes
import importlib
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
HERE = Path(__file__).parent
ROUNDS, SECONDS_PER_ROUND, SECONDS_TO_SETTLE = 3, 0.25, 0.15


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


class Tensor(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("rank", ctypes.c_int64), ("shape", ctypes.c_int64 * 8))


def build_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(HERE.parent / "mgc"), "lib", str(HERE / "workloads.mg"), "--shared", "-o", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return ctypes.CDLL(f"{folder}/libworkloads.so")


def checked_call(library: ctypes.CDLL, workload: Workload, arrays: list[Array]) -> Callable[[], None]:
    """A call of our def, whose result has been compared with NumPy's."""
    function, free = library[f"mg_workloads_{workload.definition}"], ctypes.CDLL(None).free
    arguments = [ctypes.byref(Tensor(a.ctypes.data, a.ndim, a.shape)) for a in arrays]

    def compute() -> Tensor:
        result = Tensor()
        if function(*arguments, ctypes.byref(result)):
            sys.exit(f"{workload.label} failed")
        return result

    result, expected = compute(), np.asarray(workload.peer(np, *arrays))
    data = ctypes.cast(result.data, ctypes.POINTER(ctypes.c_double))
    actual = np.ctypeslib.as_array(data, tuple(result.shape[: result.rank]))
    if actual.shape != expected.shape or not np.allclose(actual, expected, rtol=0, atol=1e-10 * abs(expected).max()):
        sys.exit(f"{workload.label} gave a wrong result")
    free(data)
    return lambda: free(ctypes.c_void_p(compute().data))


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


def jitted(workload: Workload, arrays: list[Array]) -> Callable[[], object]:
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    function, held = jax.jit(partial(workload.peer, jax.numpy)), jax.device_put(arrays)
    return lambda: function(*held).block_until_ready()


def speed(library: ctypes.CDLL, workload: Workload) -> float:
    arrays = [np.random.default_rng(n).standard_normal(shape) / 4 for n, shape in enumerate(workload.shapes)]
    times = best_times(
        [partial(workload.peer, np, *arrays), jitted(workload, arrays), checked_call(library, workload, arrays)]
    )
    numpy, jax, ours = (seconds * 1e3 for seconds in times)
    ratio = min(numpy, jax) / ours
    print(f"{workload.label:22} numpy {numpy:7.3f} ms  jax {jax:7.3f} ms  mgc {ours:7.3f} ms {ratio:6.2f}x", flush=True)
    return ratio


def main(prefixes: tuple[str, ...]) -> None:
    library = build_library()
    for group, workloads in GROUPS.items():
        if ratios := [speed(library, workload) for workload in workloads if workload.label.startswith(prefixes)]:
            print(f"{group}: geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x")


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ("",))
