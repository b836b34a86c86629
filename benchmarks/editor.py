"""Times `mgc lsp` on the program of large_program.py, at two lengths: opening it, an edit, and each request.

The long program has 28 times the lines of the short one.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

from connection import Connection, Message
from large_program import program

CAPABILITIES = {
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
}

FAULT = " @ mask"
REQUESTS = [
    "hover",
    "inlayHint",
    "completion",
    "signatureHelp",
    "definition",
    "references",
    "rename",
    "documentSymbol",
    "foldingRange",
    "formatting",
    "semanticTokens/full",
    "codeLens",
]


class Server(Connection):
    def __init__(self) -> None:
        super().__init__("lsp")
        self.request("initialize", {"capabilities": {"textDocument": CAPABILITIES}})

    def request(self, method: str, parameters: Message) -> Any:
        self.serial += 1
        self.send({"id": self.serial, "method": method, "params": parameters})
        return self.receive()["result"]

    def errors_after(self, method: str, parameters: Message) -> int:
        self.send({"method": f"textDocument/{method}", "params": parameters})
        return sum(found["severity"] == 1 for found in self.receive()["params"]["diagnostics"])


def median_time(action: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


class Document:
    def __init__(self, server: Server, steps: int) -> None:
        self.server = server
        self.lines = program(steps)
        self.uri = f"untitled:{steps}"
        self.line = next(i for i in range(len(self.lines) // 2, len(self.lines)) if self.lines[i].startswith("let q"))
        self.end = len(self.lines[self.line])
        self.broken = False

    def at(self, column: int) -> Message:
        return {"line": self.line, "character": column}

    def open(self) -> None:
        item = {"uri": self.uri, "languageId": "mg", "version": 0, "text": "\n".join(self.lines)}
        assert self.server.errors_after("didOpen", {"textDocument": item}) == 0

    def replace_ending(self, length: int, text: str) -> None:
        change = {"range": {"start": self.at(self.end), "end": self.at(self.end + length)}, "text": text}
        edit = {"textDocument": {"uri": self.uri, "version": 1}, "contentChanges": [change]}
        assert self.server.errors_after("didChange", edit) == (text == FAULT)

    def toggle_fault(self) -> None:
        self.broken = not self.broken
        self.replace_ending(len(FAULT) * (not self.broken), FAULT * self.broken)

    def time_view_after_edit(self) -> float:
        """The edit needs a kernel that the server has not compiled for any document. It is then taken back."""
        self.time_request("mg/view", 1, stage="ptx")
        change = f" + sum(sin(uniform(1, {len(self.lines)})))"
        self.replace_ending(0, change)
        seconds = self.time_request("mg/view", 1, stage="ptx")
        self.replace_ending(len(change), "")
        return seconds

    def time_request(self, method: str, runs: int = 5, **more: object) -> float:
        parameters = {
            "textDocument": {"uri": self.uri},
            "position": self.at(self.end - 1),
            "range": {"start": {"line": 0, "character": 0}, "end": {"line": len(self.lines), "character": 0}},
            "context": {"includeDeclaration": True, "triggerKind": 1, "diagnostics": []},
            "options": {"tabSize": 2, "insertSpaces": True},
            "newName": "renamed",
            **more,
        }
        return median_time(lambda: self.server.request(method, parameters), runs)

    def measure(self) -> dict[str, float]:
        times = {"open": median_time(self.open, 1), "edit": median_time(self.toggle_fault, 20)}
        times |= {name: self.time_request(f"textDocument/{name}") for name in REQUESTS}
        times["PTX after an edit"] = self.time_view_after_edit()
        self.toggle_fault()
        fault = {"start": self.at(self.end), "end": self.at(self.end)}
        times["fixes for a product"] = self.time_request("textDocument/codeAction", range=fault)
        return times


def main() -> None:
    server = Server()
    with server.process:
        Document(server, 6).measure()  # warms the JIT up
        short, long = Document(server, 7), Document(server, 200)
        shorter, longer = short.measure(), long.measure()
    print(f"{'ms at so many lines':22}{len(short.lines):8}{len(long.lines):8}   ratio")
    for name, seconds in shorter.items():
        print(f"{name:22}{seconds * 1e3:8.0f}{longer[name] * 1e3:8.0f}{longer[name] / seconds:8.1f}")


if __name__ == "__main__":
    main()
