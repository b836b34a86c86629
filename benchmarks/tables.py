"""Measures `mgc run` on a CSV file of MNIST's size, beside pandas."""

import os
import random
import sys
import tempfile
from pathlib import Path

from processes import MGC, Measured, measure

ROWS = 60_000
PIXELS = 784

PANDAS = """
import sys, pandas
table = pandas.read_csv(sys.argv[1])
print(table.drop(columns="label").to_numpy().sum())
"""

PROGRAMS = {
    "table": 'let t = table("digits.csv")\nlet x = matrix(without(t, "label"))\nprint f"{sum(x):.0f}"\n',
    "load": 'let data = load("digits.csv")\nprint f"{sum(data[:, 1:]):.0f}"\n',
}


def write_digits(file: Path, rows: int) -> None:
    """As in MNIST, a fifth of the pixels have ink."""
    numbers = random.Random(1)
    values = [0] * 1020 + list(range(1, 256))
    images = [",".join(map(str, numbers.choices(values, k=PIXELS))) for _ in range(1000)]
    with file.open("w") as out:
        print("label", *(f"pixel{i}" for i in range(PIXELS)), sep=",", file=out)
        for _ in range(rows):
            print(numbers.randrange(10), numbers.choice(images), sep=",", file=out)


def run(folder: Path, program: str) -> Measured:
    source = folder / "main.mg"
    source.write_text(program)
    return measure(MGC, "run", str(source))


def compare(folder: Path, rows: int) -> None:
    data = folder / "digits.csv"
    write_digits(data, rows)
    peer = measure(sys.executable, "-c", PANDAS, str(data))
    print(f"{rows} rows, {data.stat().st_size // 10**6} MB: pandas {peer.seconds:.2f} s and {peer.megabytes} MB")
    for label, program in PROGRAMS.items():
        with tempfile.TemporaryDirectory() as cache:
            os.environ["MGC_CACHE"] = cache
            first = run(folder, program)
            edited = run(folder, program + "print sin([1])\n")
            bare = run(folder, "print sum(uniform(1, 1000))\nprint sin([1])\n")
        if {float(first.lines[0]), float(edited.lines[0])} != {float(peer.lines[0])}:
            sys.exit(f"wrong sum: {first.lines[0]} and {edited.lines[0]} instead of {peer.lines[0]}")
        print(
            f"  {label}: first run {first.seconds:.2f} s ({first.seconds / peer.seconds:.2f} of pandas')",
            f"and {first.megabytes} MB ({first.megabytes / peer.megabytes:.2f});",
            f"after an edit {edited.seconds:.2f} s, and a program without data {bare.seconds:.2f} s",
        )


if __name__ == "__main__":
    measure(MGC, "--version")  # it may have to build itself
    with tempfile.TemporaryDirectory() as scratch:
        for count in (ROWS // 2, ROWS, 2 * ROWS):
            compare(Path(scratch), count)
