"""Times the debugger beside a plain run, the tensor viewer on a large matrix, and live values after an edit."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from connection import Connection, Message
from editor import Server
from processes import MGC

ROOT = Path(__file__).resolve().parent.parent
CLASSIFIER = ROOT / "examples/classifier.mg"
RUNS = 5


class Adapter(Connection):
    def request(self, command: str, arguments: Message) -> None:
        self.serial += 1
        self.send({"type": "request", "seq": self.serial, "command": command, "arguments": arguments})
        while self.receive()["type"] != "response":
            pass

    def stop_at(self, program: Path, line: int, condition: str, arguments: list[str]) -> None:
        self.request("initialize", {"adapterID": "mg"})
        self.request("launch", {"program": str(program), "args": arguments})
        breakpoints = [{"line": line, "condition": condition}]
        self.request("setBreakpoints", {"source": {"path": str(program)}, "breakpoints": breakpoints})
        self.request("configurationDone", {})
        while (event := self.receive().get("event")) != "stopped":
            assert event != "exited"


def time_plain_run(arguments: list[str], cache: str) -> tuple[float, int]:
    """With the number of its last step."""
    start = time.perf_counter()
    environment = os.environ | {"MGC_CACHE": cache}
    printed = subprocess.check_output([MGC, "run", CLASSIFIER, *arguments], text=True, env=environment)
    early = re.search(r"after (\d+) steps", printed)
    return time.perf_counter() - start, int(early[1]) - 1 if early else 1999


def time_breakpoint(arguments: list[str], step: int, cache: str) -> float:
    lines = CLASSIFIER.read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "grad(loss_on" in text)
    start = time.perf_counter()
    adapter = Adapter("dap", cache)
    adapter.stop_at(CLASSIFIER, line, f"step == {step}", arguments)
    seconds = time.perf_counter() - start
    adapter.close()
    return seconds


def compare_with_plain_run(arguments: list[str]) -> None:
    """Both start with an empty cache, as after an edit, and then go again with a full one."""
    rounds = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as plain_cache, tempfile.TemporaryDirectory() as debug_cache:
            cold, step = time_plain_run(arguments, plain_cache)
            warm, _ = time_plain_run(arguments, plain_cache)
            rounds.append(
                (
                    cold,
                    time_breakpoint(arguments, step, debug_cache),
                    warm,
                    time_breakpoint(arguments, step, debug_cache),
                )
            )
    cold, cold_debug, warm, warm_debug = map(statistics.median, zip(*rounds, strict=True))
    print(f"classifier.mg {' '.join(arguments)}, to step {step}")
    print(f"  compiling: run {cold:.2f} s, debugger {cold_debug:.2f} s, {cold_debug / cold:.1f} times")
    print(f"  cached:    run {warm:.2f} s, debugger {warm_debug:.2f} s, {warm_debug / warm:.1f} times")


def time_viewer(folder: Path) -> None:
    program = folder / "large.mg"
    program.write_text("let a = normal(1, 4096, 4096)\nprint a[0, 0]\n")
    adapter = Adapter("dap")
    adapter.stop_at(program, 2, "", [])
    for command in ["mg/tensor", "mg/cells", "mg/cells"]:
        start = time.perf_counter()
        adapter.request(command, {"expression": "a", "row": 2000, "column": 2000, "rows": 40, "columns": 16})
        print(f"4096 x 4096, {command}: {1000 * (time.perf_counter() - start):.0f} ms")
    adapter.close()


def time_live_values() -> None:
    program = (ROOT / "README.md").read_text().split("```mg\n")[1].split("```")[0]
    server = Server()
    document = {"uri": "untitled:live"}
    everything = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
    server.errors_after("didOpen", {"textDocument": document | {"languageId": "mg", "version": 0, "text": program}})
    server.send({"method": "mg/live", "params": {"textDocument": document}})
    server.receive()
    times = []
    for version in range(1, RUNS + 2):
        start = time.perf_counter()
        change = {"text": program.replace("200", str(200 + version))}
        server.errors_after("didChange", {"textDocument": document | {"version": version}, "contentChanges": [change]})
        while "█" not in str(server.request("textDocument/inlayHint", {"textDocument": document, "range": everything})):
            time.sleep(0.02)
        times.append(time.perf_counter() - start)
    print(f"live values: {times[0]:.2f} s at first, then {statistics.median(times[1:]):.2f} s after an edit")
    server.close()


def main() -> None:
    compare_with_plain_run([])
    compare_with_plain_run(["rate=0.05"])
    with tempfile.TemporaryDirectory() as folder:
        time_viewer(Path(folder))
    time_live_values()


if __name__ == "__main__":
    main()
