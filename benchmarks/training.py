"""Times whole training runs in f32, each a process of its own, beside JAX and PyTorch. Compiling is included.

With the arguments PEER and MODEL, it is one such process.
"""

import importlib
import json
import math
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np

from processes import MGC, measure
from real_work_inputs import inputs

STEPS = {"mlp": 5000, "cnn": 1000, "transformer": 500}
RATE = 1e-5
PROGRAM = """precision f32
import "std/optim"
import "real_work.mg"

let p = load("weights.npz")
let data = load("data.npz")
let state = adam_state(p)
for _ in range({steps}) {{
  let p, state = adam(p, grad({loss}, p), state, {rate})
}}
print {loss}
"""


def write_program(folder: Path, model: str) -> Path:
    given = inputs("f32")[model]
    np.savez(folder / "weights.npz", allow_pickle=False, **given.weights)
    np.savez(folder / "data.npz", *given.data)
    shutil.copy(Path(__file__).with_name("real_work.mg"), folder)
    loss = f"{model}_loss(p, {', '.join(f'data.arr_{n}' for n in range(len(given.data)))})"
    source = folder / "train.mg"
    source.write_text(PROGRAM.format(steps=STEPS[model], loss=loss, rate=RATE))
    return source


def compare(model: str) -> None:
    peers = {peer: measure(sys.executable, __file__, peer, model) for peer in ("jax", "torch")}
    with tempfile.TemporaryDirectory() as folder:
        ours = measure(MGC, "run", "--no-cache", "--print", "json", str(write_program(Path(folder), model)))
    loss = json.loads(ours.lines[0])[0]["data"][0]
    for peer, run in peers.items():
        if not math.isclose(loss, float(run.lines[0]), rel_tol=1e-2):
            sys.exit(f"{model}: our loss is {loss}, and {peer}'s {run.lines[0]}")
    runs = {**peers, "mgc": ours}
    columns = "".join(f"  {name} {run.seconds:5.1f} s {run.megabytes:4} MB" for name, run in runs.items())
    ratio = min(run.seconds for run in peers.values()) / ours.seconds
    print(f"{model:12}{STEPS[model]:5} steps{columns} {ratio:6.2f}x", flush=True)


def train_in(peer: str, model: str) -> None:
    module, given = importlib.import_module(f"real_work_{peer}"), inputs("f32")[model]
    print(module.train(getattr(module, model), given.weights, given.data, STEPS[model], RATE))


if __name__ == "__main__":
    if sys.argv[1:]:
        train_in(*sys.argv[1:])
    else:
        for each in STEPS:
            compare(each)
