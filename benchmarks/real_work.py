"""Times the defs of real_work.mg beside JAX, PyTorch and torch.compile, all in one precision.

The first argument is f64 or f32. Others are prefixes of the workloads to run.
"""

import statistics
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

import real_work_jax
import real_work_torch
from in_process import Library, race, require_close
from real_work_inputs import TOLERANCES, Inputs, inputs


def peers(name: str, given: Inputs) -> dict[str, Callable[[], Any]]:
    eager = getattr(real_work_torch, name)
    found = {
        "jax": real_work_jax.step(getattr(real_work_jax, name), given.weights, given.data),
        "torch": real_work_torch.step(eager, given.weights, given.data),
    }
    if eager not in real_work_torch.LONG_LOOPS:
        compiled = real_work_torch.step(real_work_torch.torch.compile(eager), given.weights, given.data)
        try:
            compiled()
            found["compiled"] = compiled
        except RuntimeError as failure:
            print(f"torch.compile cannot run {name}: {str(failure).splitlines()[0]}")
    return found


def speed(library: Library, name: str, given: Inputs, tolerance: float) -> float:
    arrays = [np.asarray(a, library.element) for a in [*given.weights.values(), *given.data]]
    ours = library.call(name, arrays, len(given.weights) or 1)
    others = peers(name, given)
    for peer, call in others.items():
        answer = call()
        for own, theirs in zip(ours.results(), [answer[field] for field in given.weights] or [answer], strict=True):
            require_close(f"{name}, beside {peer},", own, np.asarray(theirs), tolerance)
    return race(name, others, ours.run)


def main(precision: str, *prefixes: str) -> None:
    real_work_jax.use_precision(precision)
    library = Library("real_work", precision)
    chosen = {name: given for name, given in inputs(precision).items() if name.startswith(prefixes or "")}
    ratios = [speed(library, name, given, TOLERANCES[precision]) for name, given in chosen.items()]
    print(f"{precision}: geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
