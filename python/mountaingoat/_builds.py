"""Which library serves a call. Each is built once in a process, and the compiler has a cache of its own."""

import functools
import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Literal

from ._arguments import Kind, as_json, precision
from ._compiler import Json, Source, ask
from ._errors import CompileError, ShapeError
from ._native import Library

# From here on, several whole numbers round to one f32.
_EXACT_IN_F32 = 2**24


@dataclass(frozen=True)
class Definition:
    source: Source
    precision: str
    name: str
    parameters: list[str]
    is_generic: bool
    signature: str
    comment: str


@dataclass(frozen=True)
class Derivation:
    kind: Literal["GRAD", "VALUE_AND_GRAD", "VJP"]
    by: tuple[str, ...]
    # The parameter that a VJP adds.
    vector: str


@dataclass(frozen=True)
class Recipe:
    """A def, and the derivatives that are taken of it in turn."""

    definition: Definition
    derivations: tuple[Derivation, ...] = ()

    @functools.cached_property
    def parameters(self) -> list[str]:
        return [*self.definition.parameters, *(step.vector for step in self.derivations if step.kind == "VJP")]

    def library(self, kinds: tuple[Kind, ...]) -> Library:
        call = self._call(kinds)
        if not self.definition.is_generic:
            call["arguments"] = []
        wholes = {self.parameters[i]: given["whole"] for i, given in enumerate(call["arguments"]) if "whole" in given}
        without_wholes = [None if "whole" in given else given for given in call["arguments"]]
        candidates = _built[self.definition.source, json.dumps(call | {"arguments": without_wholes})]
        for written, library in candidates:
            if written.items() <= wholes.items():
                return library
        with ask("BUILD", self.definition.source, call) as (answer, folder):
            if answer["errors"]:
                raise (ShapeError if self.definition.is_generic else CompileError)(answer["errors"].rstrip())
            library = Library(folder / "library.so", call["precision"], answer, self.definition.source.folder)
        candidates.append(({name: value for name, value in wholes.items() if name not in library.parameters}, library))
        return library

    def check(self, kinds: tuple[Kind, ...]) -> Json:
        """The forms of the parameters and the results, for just these shapes."""
        return _check(self.definition.source, json.dumps(self._call(kinds)))

    def _call(self, kinds: tuple[Kind, ...]) -> Json:
        chosen = precision(self.parameters, kinds, self.definition.precision)
        return {
            "def": self.definition.name,
            "precision": chosen,
            "derivatives": [asdict(step) for step in self.derivations],
            "arguments": [
                {"written": str(kind)}
                if chosen == "F32" and isinstance(kind, int) and abs(kind) >= _EXACT_IN_F32
                else as_json(kind, self.definition.source)
                for kind in kinds[: len(self.definition.parameters)]
            ],
        }


# Each library comes with the whole numbers that are written into it, by their parameters.
_built: defaultdict[tuple[Source, str], list[tuple[dict[str, int], Library]]] = defaultdict(list)


@functools.lru_cache
def _check(source: Source, call: str) -> Json:
    with ask("CHECK", source, json.loads(call)) as (answer, _):
        if answer["errors"]:
            raise ShapeError(answer["errors"].rstrip()) from None
        return answer
