"""Times small calls of the Python package beside JAX's, in microseconds. Each side gets its own kind of array."""

import importlib
import timeit
from collections.abc import Callable

import numpy as np

import mountaingoat as mg

SOURCE = """
def add(a: tensor[n], b: tensor[n]) = a + b
def dot(a, b) = sum(a * b)
def loss(p: {w: tensor[n], b: tensor[]}, x: tensor[n]) = (sum(p.w * x) + p.b) ** 2
"""


def microseconds(call: Callable[[], object]) -> float:
    call()
    return min(timeit.repeat(call, number=2000, repeat=15)) / 2000 * 1e6


def main() -> None:
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    ours = mg.compile(SOURCE)
    x = np.arange(8.0)
    cases = {
        "add": (ours.add, lambda a, b: a + b, (x, x)),
        "dot, generic": (ours.dot, lambda a, b: (a * b).sum(), (x, x)),
        "grad of a record": (
            ours.loss.grad(),
            jax.grad(lambda p, x: (p["w"] @ x + p["b"]) ** 2),
            ({"w": x, "b": 1.0}, x),
        ),
    }
    for name, (own, peer, given) in cases.items():
        race(name, own, jax.jit(peer), given, jax.device_put(given), jax.block_until_ready)


def race(
    name: str,
    own: mg.Function,
    peer: Callable[..., object],
    given: tuple[object, ...],
    held: tuple[object, ...],
    wait: Callable[[object], object],
) -> None:
    mine, theirs = microseconds(lambda: own(*given)), microseconds(lambda: wait(peer(*held)))
    print(f"{name:18} jax {theirs:6.1f} us  mgc {mine:6.1f} us {theirs / mine:6.2f}x")


if __name__ == "__main__":
    main()
