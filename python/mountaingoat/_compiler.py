"""Asks the bundled compiler, in a process of its own. `org.mg.cli.python.Request` is the other side."""

import contextlib
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from ._errors import Error

Json = dict[str, Any]
_LAUNCHER = Path(__file__).parent / "compiler" / "bin" / "mgc"
_PREFIX = "mountaingoat-request-"


@dataclass(frozen=True)
class Source:
    """A file and its imports as they were when it was loaded, so that later edits change no function."""

    main: str = field(compare=False)
    files: dict[str, Json] = field(compare=False)
    identity: uuid.UUID = field(default_factory=uuid.uuid4)

    @property
    def folder(self) -> Path:
        """Where the paths in it start."""
        return Path(self.main).parent


@contextlib.contextmanager
def ask(task: str, source: Source, call: Json | None = None) -> Iterator[tuple[Json, Path]]:
    """The answer, and a folder with the files that come with it. What a program prints is passed on."""
    request = {"task": task, "main": source.main, "files": source.files, "call": call}
    if sys.platform == "win32":
        _delete_spent_libraries()
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request.json").write_text(json.dumps(request), "ascii")
        with (
            open(folder / "request.json") as given,
            open(folder / "log", "wb") as log,
            subprocess.Popen([*_command(), "python", name], stdin=given, stdout=subprocess.PIPE, stderr=log) as process,
        ):
            try:
                for line in io.TextIOWrapper(process.stdout or io.BytesIO(), "utf-8"):
                    print(line, end="", flush=True)
            except BaseException:
                process.terminate()
                raise
        if process.returncode:
            raise Error((folder / "log").read_text("utf-8").strip() or f"mgc ended with status {process.returncode}")
        yield json.loads((folder / "answer.json").read_bytes()), folder


def _delete_spent_libraries() -> None:
    """Windows cannot delete a library while it is loaded, so that is left to a later process."""
    for library in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/library.so"):
        if not library.with_name("request.json").exists():
            with contextlib.suppress(OSError):
                library.unlink()
                library.parent.rmdir()


def _command() -> list[str]:
    return [f"{_LAUNCHER}.exe"] if sys.platform == "win32" else ["/bin/sh", str(_LAUNCHER)]


def main() -> NoReturn:
    """The `mgc` command."""
    command = [*_command(), *sys.argv[1:]]
    if sys.platform == "win32":
        # There, exec would not wait. Ctrl+C reaches the compiler too.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
