"""Times `mgc run --no-cache` on a machine-written program, beside NumPy running the same lines.

The program trains six attention blocks with every step written out. The argument is the number of steps: the
default of 200 makes 29,000 lines.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from processes import MGC, Measured, measure

TOKENS, BLOCKS = 112, 6
WEIGHTS = {"wq": (8, 8), "wk": (8, 8), "wv": (8, 8), "wu": (8, 16), "wd": (16, 8)}

# After a name, # stands for this block and step, ^ for the next block, and > for the next step.
FORWARD = """
q# = h# @ wq#
k# = h# @ wk#
v# = h# @ wv#
s# = q# @ transpose(k#) * 0.35 + mask
e# = exp(s# - row_max(s#))
p# = e# / row_sum(e#)
a# = p# @ v#
u# = relu(a# @ wu#)
h^ = h# + u# @ wd#
"""
BACKWARD = """
du# = (d^ @ transpose(wd#)) * ge(u#, [[1e-300]])
da# = du# @ transpose(wu#)
dp# = da# @ transpose(v#)
dv# = transpose(p#) @ da#
ds# = p# * (dp# - row_sum(dp# * p#)) * 0.35
dq# = ds# @ k#
dk# = transpose(ds#) @ q#
d# = d^ + dq# @ transpose(wq#) + dk# @ transpose(wk#) + dv# @ transpose(wv#)
gd# = transpose(u#) @ d^
gu# = transpose(a#) @ du#
wd> = wd# - 0.05 * gd#
wu> = wu# - 0.05 * gu#
wq> = wq# - 0.05 * (transpose(h#) @ dq#)
wk> = wk# - 0.05 * (transpose(h#) @ dk#)
wv> = wv# - 0.05 * (transpose(h#) @ dv#)
"""
NUMPY = """import numpy as np
array, transpose, exp = np.array, np.transpose, np.exp
relu, ge = lambda a: np.maximum(a, 0), lambda a, b: a >= b
row_max, row_sum = lambda a: a.max(1, keepdims=True), lambda a: a.sum(1, keepdims=True)
col_mean = lambda a: a.mean(0, keepdims=True)
import sys
for line in open(sys.argv[1]):
    line = line.replace("[[", "array([[").replace("]]", "]])")
    exec(line[4:]) if line.startswith("let") else print(eval(line[6:]).item())
"""


def expand(template: str, block: int, step: int) -> list[str]:
    suffixes = {ord("#"): f"{block}_{step}", ord("^"): f"{block + 1}_{step}", ord(">"): f"{block}_{step + 1}"}
    return [f"let {line}" for line in template.translate(suffixes).strip().splitlines()]


def program(steps: int) -> list[str]:
    numbers = random.Random(1)

    def matrix(rows: int, columns: int, scale: float) -> list[list[float]]:
        return [[round(numbers.gauss(0, scale), 6) for _ in range(columns)] for _ in range(rows)]

    mask = [[0.0 if j <= i and i // 7 == j // 7 else -1e9 for j in range(TOKENS)] for i in range(TOKENS)]
    lines = [f"let mask = {mask}", f"let x = {matrix(TOKENS, 8, 1)}", f"let y = {matrix(TOKENS, 8, 1)}"]
    for block in range(BLOCKS):
        lines += [f"let {name}{block}_0 = {matrix(*shape, 0.2)}" for name, shape in WEIGHTS.items()]
    for step in range(steps):
        lines.append(f"let h0_{step} = x")
        lines += [line for block in range(BLOCKS) for line in expand(FORWARD, block, step)]
        lines.append(f"let d{BLOCKS}_{step} = (h{BLOCKS}_{step} - y) / {TOKENS}")
        lines += [line for block in reversed(range(BLOCKS)) for line in expand(BACKWARD, block, step)]
    errors = [f"(h{BLOCKS}_{step} - y)" for step in (0, steps - 1)]
    return lines + [f"print col_mean(row_sum({error} * {error}))" for error in errors]


def run(source: Path, lines: list[str]) -> Measured:
    source.write_text("\n".join(lines) + "\n")
    return measure(MGC, "run", str(source), "--no-cache", "--print", "json")


def main(steps: int) -> None:
    lines = program(steps)
    measure(MGC, "--version")  # it may have to build itself
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "large.mg")
        ours = run(source, lines)
        peer = measure(sys.executable, "-c", NUMPY, str(source))
        longer = run(source, program(10 * steps))
    for line, loss in zip(ours.lines, peer.lines, strict=True):
        if not abs(json.loads(line)[0]["data"][0] / float(loss) - 1) < 1e-6:
            sys.exit(f"wrong loss: {line} instead of {loss}")
    print(
        f"{len(lines)} lines: numpy {peer.seconds:.2f} s, mgc {ours.seconds:.2f} s,",
        f"{ours.seconds / peer.seconds:.2f} times as long",
    )
    print(
        f"ten times the lines: {longer.seconds / ours.seconds:.1f} times as long,",
        f"and {longer.megabytes} MB instead of {ours.megabytes}",
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
