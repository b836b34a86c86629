"""Runs a command, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MGC = str(Path(__file__).parent.parent / "mgc")


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: int
    lines: list[str]


def measure(*command: str, refusal: str = "") -> Measured:
    """The command must succeed, or fail with that refusal. The memory is that of its largest process."""
    start = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        lines = process.stdout.read().splitlines() if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        errors.seek(0)
        message = errors.read()
    if (status != 0) != bool(refusal) or refusal not in message:
        sys.exit(f"{command[0]} should {'refuse' if refusal else 'succeed'}, and said: {message[:500]}")
    return Measured(seconds, usage.ru_maxrss // 1024, lines)
