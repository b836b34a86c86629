"""Measures `mgc run --no-cache` on programs at the limits of size, and on those that it must refuse."""

import tempfile
from pathlib import Path

from processes import MGC, measure

OPERATIONS = "past the limit of 10 million operations"


def total(term: str, count: int) -> str:
    return " + ".join([term] * count)


def derivative(order: int) -> str:
    return "let x = [1]\nlet y = tanh(x * x) * exp(x)\n" + "let y = grad(y, x)\n" * order + "print y"


def calls(body: str, count: int) -> str:
    return f"def f(a) = {body}\n" + "".join(f"print sum(f(ones({size})))\n" for size in range(1, count + 1))


def doubling(depth: int) -> str:
    defs = "".join(f"def f{k + 1}(a) = f{k}(a) + f{k}(a)\n" for k in range(depth))
    return f"def f0(a) = a * a\n{defs}print f{depth}([3, 3])"


def loops(depth: int) -> str:
    heads = "".join(f"for i{level} in range(1) {{\n" for level in range(depth))
    return f"let x = [2]\nlet a = x\n{heads}let a = sin(a)\n" + "}\n" * depth + "print grad(a, x)"


# Each with the refusal that it must get, if any.
PROGRAMS = {
    "a sum of 100,000 terms": (f"let a = uniform(1, 100)\nprint sum({total('a', 100_000)})", ""),
    "40 defs that each call the previous one twice": (doubling(40), ""),
    "a 12th derivative": (derivative(12), ""),
    "a gradient through 100 nested loops": (loops(100), ""),
    "more than 64 MiB of source": ("#" * (64 << 20) + "\n", "limit of 64 MiB"),
    "1,001 levels of nesting": ("print " + "(" * 1001 + "1" + ")" * 1001, "limit of 1000 levels"),
    "10,001 specialisations": (calls("a + a", 10_001), "more than 10,000 times"),
    "a 40th derivative": (derivative(40), OPERATIONS),
    "5,000 specialisations of 10,000 operations": (calls(total("a", 10_000), 5_000), OPERATIONS),
}

if __name__ == "__main__":
    measure(MGC, "--version")  # it may have to build itself
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "limit.mg")
        for label, (text, refusal) in PROGRAMS.items():
            source.write_text(text)
            run = measure(MGC, "run", str(source), "--no-cache", refusal=refusal)
            print(f"{label}: {'refused' if refusal else 'ran'} in {run.seconds:.1f} s and {run.megabytes} MB")
