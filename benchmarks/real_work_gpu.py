"""Times an executable of real_work_gpu.mg beside whichever of JAX and PyTorch this machine has, on their first GPU.

The arguments are the executable, its precision, and perhaps prefixes of the workloads to run. A step ends when the sum
of its result's squares has reached the host. Each side's time is the median of its steps.
"""

import importlib
import importlib.util
import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from in_process import ELEMENTS
from real_work_inputs import TOLERANCES, Inputs, inputs

STEPS, WARM_STEPS = 30, 5


def measure(checksums: Iterator[float]) -> tuple[float, float]:
    """The checksum, and the seconds from one to the next."""
    values, moments = zip(*((value, time.perf_counter()) for value in checksums), strict=True)
    return values[-1], statistics.median(b - a for a, b in itertools.pairwise(moments[WARM_STEPS:]))


def ours(executable: Path, precision: str, position: int, given: Inputs) -> Iterator[float]:
    with tempfile.TemporaryDirectory() as folder:
        weights: dict[str, Any] = given.weights
        np.savez(f"{folder}/weights.npz", **weights)
        for index, array in enumerate(given.data):
            np.save(f"{folder}/data{index}.npy", array.astype(ELEMENTS[precision]))
        command = [str(executable.resolve()), f"work={position}", f"steps={STEPS}"]
        settings = os.environ | {"MG_PRINT": "json"}
        with subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.PIPE) as process:
            yield from (json.loads(line)[0]["data"][0] for line in process.stdout or ())
        if process.returncode:
            sys.exit(process.returncode)


def peers(name: str, precision: str, given: Inputs) -> dict[str, Callable[[], float]]:
    found: dict[str, Callable[[], float]] = {}
    for library in filter(importlib.util.find_spec, ("jax", "torch")):
        found |= importlib.import_module(f"real_work_{library}").checksums(name, precision, given.weights, given.data)
    return found


def main(executable: str, precision: str, *prefixes: str) -> None:
    # JAX would take most of the GPU's memory, and leave the others none.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    for position, (name, given) in enumerate(inputs(precision).items()):
        if not name.startswith(prefixes or ""):
            continue
        checksum, own = measure(ours(Path(executable), precision, position, given))
        line = f"{precision} {name:12} mgc {own * 1e3:8.3f} ms"
        for peer, step in peers(name, precision, given).items():
            try:
                expected, theirs = measure(step() for _ in range(STEPS))
            except RuntimeError as failure:
                line += f"  {peer} cannot run it: {str(failure).splitlines()[0]}"
                continue
            if not math.isclose(checksum, expected, rel_tol=TOLERANCES[precision]):
                sys.exit(f"{name} gave {checksum}, and {peer} {expected}")
            line += f"  {peer} {theirs * 1e3:8.3f} ms ({theirs / own:.2f}x)"
        print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
