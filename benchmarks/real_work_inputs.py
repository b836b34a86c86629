"""The arguments of each def of real_work.mg."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from in_process import ELEMENTS

# In f32 a point near the border of two clusters, or a sum near relu's corner, may fall on either side.
TOLERANCES = {"f64": 1e-9, "f32": 1e-2}


@dataclass(frozen=True)
class Inputs:
    # In the order of the record's fields. Empty for work that takes no gradient.
    weights: dict[str, NDArray[Any]]
    data: list[NDArray[Any]]


def inputs(precision: str) -> dict[str, Inputs]:
    """Labels and words are integers, as the peers need them."""
    element = ELEMENTS[precision]
    random = np.random.default_rng(20)

    def normal(*shape: int) -> NDArray[Any]:
        return np.asarray(random.normal(0, 0.25, shape), element)

    def weights(**shapes: tuple[int, ...]) -> dict[str, NDArray[Any]]:
        return {name: normal(*shape) for name, shape in shapes.items()}

    perceptron = weights(hidden=(784, 256), bias=(1, 256), output=(256, 10))
    block = weights(qkv=(3, 128, 4, 32), merge=(4, 32, 128), widen=(128, 512), narrow=(512, 128))
    return {
        "mlp": Inputs(perceptron, [normal(128, 784), random.integers(10, size=128)]),
        "cnn": Inputs(weights(first=(3, 3, 3, 16), second=(3, 3, 16, 32)), [normal(32, 28, 28, 3)]),
        "transformer": Inputs(block, [normal(8, 128, 128)]),
        "rnn": Inputs(weights(input=(32, 64), hidden=(64, 64)), [normal(100, 32, 32)]),
        "embedding": Inputs(weights(vectors=(10_000, 64)), [random.integers(10_000, size=(512, 32))]),
        "heat": Inputs({}, [normal(512, 512)]),
        "nbody": Inputs({}, [normal(1024, 3)]),
        "kmeans": Inputs({}, [normal(50_000, 16), normal(32, 16)]),
        "ode": Inputs(weights(damping=()), [normal(2), np.linspace(0, 20, 1001, dtype=element)]),
    }
