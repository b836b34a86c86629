"""Files and texts of defs."""

import errno
import os
import textwrap
import uuid
import warnings
from pathlib import Path

from ._builds import Definition, Recipe
from ._compiler import Json, Source, ask
from ._errors import CompileError
from ._function import Function, python_name


class Module:
    """The defs of one file, each as an attribute."""

    def __init__(self, source: Source, description: Json) -> None:
        self._source = Source(source.main, description["files"])
        definitions = [Definition(self._source, description["precision"], **each) for each in description["defs"]]
        functions = [Function(Recipe(definition)) for definition in definitions]
        self._functions = {python_name(function.__name__): function for function in functions}
        vars(self).update({name: function for name, function in self._functions.items() if not name.startswith("_")})
        self.__doc__ = "\n\n".join(function.__doc__ or "" for function in functions)

    def __getattr__(self, name: str) -> Function:
        functions: dict[str, Function] = vars(self).get("_functions", {})
        if name not in functions:
            raise AttributeError(f"there is no def '{name}'", name=name, obj=self)
        return functions[name]

    def __dir__(self) -> list[str]:
        return list(self._functions)

    def __repr__(self) -> str:
        return f"<mountaingoat.Module {self._source.files[self._source.main]['name']}: {', '.join(self._functions)}>"


def load(path: str | os.PathLike[str]) -> Module:
    """Checks a `.mg` file and gives its defs. Each is compiled at its first call. The top level does not run."""
    file = Path(path).absolute()
    if not file.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    source = Source(str(file), {})
    return Module(source, describe(source))


def compile(text: str) -> Module:
    """The same for a text. The paths in it start from the working directory."""
    source = unsaved("<text>", textwrap.dedent(text.removeprefix("\ufeff")), [])
    return Module(source, describe(source))


def unsaved(name: str, text: str, seen: list[Source]) -> Source:
    """A text that sees the defs of these other sources, as if it imported them."""
    key = str(Path(f"{uuid.uuid4()}.mg").absolute())
    files = {path: file for other in seen for path, file in other.files.items()}
    return Source(key, files | {key: {"name": name, "text": text, "sees": [Path(other.main).name for other in seen]}})


def describe(source: Source) -> Json:
    with ask("DESCRIBE", source) as (answer, _):
        if answer["errors"]:
            raise CompileError(answer["errors"].rstrip())
        if answer["warnings"]:
            warnings.warn(answer["warnings"].rstrip(), stacklevel=3)
        return answer
