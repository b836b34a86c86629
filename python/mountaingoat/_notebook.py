"""The cell magic `%%mg`."""

import importlib
import re
import sys
from typing import Any

from ._compiler import Source, ask
from ._errors import CompileError, Error, RunError
from ._module import Module, describe, unsaved


class Notebook:
    """Runs cells. Each sees the defs, types and numbers of those before it, each in its latest form."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        # The cell of each name, the latest last.
        self._owners: dict[str, Source] = {}

    def run_cell(self, line: str, cell: str) -> None:
        """Runs a cell of Mountain Goat, shows its prints and pictures, and makes its defs Python functions."""
        try:
            if line.strip():
                raise Error("%%mg takes no arguments; start the program on the next line")
            self._run(cell)
        except Error as failure:
            # IPython shows these lines in place of Python's frames, which say nothing here.
            vars(failure)["_render_traceback_"] = str(failure).splitlines
            raise

    def _run(self, cell: str) -> None:
        # The magic is line 1.
        source = unsaved("<cell>", "\n" + cell, self._cells_used_by(cell))
        description = describe(source)
        module = Module(source, description)
        self._namespace.update(module._functions)
        for name in description["names"]:
            self._owners.pop(name, None)
            self._owners[name] = module._source
        if description["has_statements"]:
            _show(module._source)

    def _cells_used_by(self, cell: str) -> list[Source]:
        """Only those whose names it mentions, or a cell that is run again and again would carry all its old selves."""
        used = set(re.findall(r"\w+", re.sub(r"(?m)^(def|type|param|let) +\w+", "", cell)))
        used -= set(re.findall(r"(?m)^(?:def|type|param) +(\w+)", cell))
        return list(dict.fromkeys(source for name, source in self._owners.items() if name in used))


def _show(source: Source) -> None:
    display = importlib.import_module("IPython.display")
    with ask("RUN", source) as (answer, folder):
        sys.stdout.flush()
        for picture in sorted(folder.glob("*.svg"), key=lambda file: file.stat().st_mtime_ns):
            display.display({"image/svg+xml": picture.read_text("utf-8"), "text/plain": picture.stem}, raw=True)
        if answer["errors"]:
            raise CompileError(answer["errors"].rstrip())
        if "failure" in answer:
            raise RunError(answer["failure"])
