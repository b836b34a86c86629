"""Times whole processes on small programs that `mgc run` has seen before, beside Python with NumPy."""

import json
import math
import sys
import tempfile
from pathlib import Path

from processes import MGC, measure

RUNS = 5
DATA = {
    "x": ("sin(arange(256))", "32, 8"),
    "y": ("cos(arange(64))", "32, 2"),
    "w1": ("sin(3 * arange(128) ** 2) / 4", "8, 16"),
    "w2": ("cos(5 * arange(32) ** 2) / 4", "16, 2"),
}
TRAINING = """
for step in range(50000) {
  let g1, g2 = grad(mean((relu(x @ w1) @ w2 - y) ** 2), w1, w2)
  let w1 = w1 - 1e-4 * g1
  let w2 = w2 - 1e-4 * g2
}
print mean((relu(x @ w1) @ w2 - y) ** 2)
"""
TRAINING_IN_NUMPY = """
for step in range(50000):
    hidden = maximum(x @ w1, 0)
    slope = (hidden @ w2 - y) * (2 / y.size)
    w1, w2 = w1 - 1e-4 * (x.T @ (slope @ w2.T * (hidden > 0))), w2 - 1e-4 * (hidden.T @ slope)
print(((maximum(x @ w1, 0) @ w2 - y) ** 2).mean())
"""
PROGRAMS = {
    "one product": ("print [[2, 3]] @ [[4], [5]]", "import numpy; print(numpy.dot([2, 3], [4, 5]))"),
    "training loop": (
        "".join(f"let {name} = reshape({values}, {shape})\n" for name, (values, shape) in DATA.items()) + TRAINING,
        "from numpy import arange, cos, maximum, sin\n"
        + "".join(f"{name} = ({values}).reshape({shape})\n" for name, (values, shape) in DATA.items())
        + TRAINING_IN_NUMPY,
    ),
}


def compare(label: str, source: Path, python: str) -> None:
    ours = peer = math.inf
    for _ in range(RUNS):
        our_run = measure(MGC, "run", str(source), "--print", "json")
        peer_run = measure(sys.executable, "-c", python)
        if not math.isclose(json.loads(our_run.lines[0])[0]["data"][0], float(peer_run.lines[0]), rel_tol=1e-4):
            sys.exit(f"{label}: {our_run.lines} instead of {peer_run.lines}")
        ours, peer = min(ours, our_run.seconds), min(peer, peer_run.seconds)
    print(f"{label}: numpy {peer:.3f} s, mgc {ours:.3f} s, {ours / peer:.2f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for label, (text, python) in PROGRAMS.items():
            source = Path(folder, "small.mg")
            source.write_text(text)
            compare(label, source, python)
