"""A def as a Python function, and its derivatives."""

import inspect
import keyword
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal

from ._arguments import Callee, Kind, arrange, take_apart
from ._builds import Derivation, Recipe
from ._errors import ShapeError
from ._native import Call

_MAX_CALLS = 1024


def python_name(name: str) -> str:
    """Python normalises the names in its source, and reserves some."""
    normal = unicodedata.normalize("NFKC", name)
    return normal + "_" * keyword.iskeyword(normal)


class Function:
    """A def, or a derivative of one. Any thread may call it, and other threads go on meanwhile."""

    def __init__(self, recipe: Recipe) -> None:
        definition, steps = recipe.definition, recipe.derivations
        self._recipe = recipe
        self._callee = None if steps else Callee(definition.source, definition.name)
        # A call with just so many arguments needs no binding. None has, if there is a cotangent.
        self._plain_count = len(recipe.parameters) if recipe.parameters == definition.parameters else None
        self._calls: dict[tuple[Kind, ...], Call] = {}
        self._derived: dict[Derivation, Function] = {}
        self.__name__ = self.__qualname__ = "_".join([definition.name, *(step.kind.lower() for step in steps)])
        taken = [f"Then its {step.kind.lower()} by {', '.join(step.by)}." for step in steps]
        self.__doc__ = "\n\n".join(filter(None, [definition.signature, definition.comment, *taken]))
        self.__signature__ = inspect.Signature(
            [
                inspect.Parameter(python_name(name), inspect.Parameter.POSITIONAL_OR_KEYWORD)
                for name in recipe.parameters
            ]
        )

    def __call__(self, /, *values: Any, **named: Any) -> Any:
        if named or len(values) != self._plain_count:
            values = self._bind(values, named)
        arrays: list[Any] = []
        kinds = tuple([take_apart(value, arrays) for value in values])
        call = self._calls.get(kinds) or self._prepare(kinds)
        try:
            return call(arrays)
        except ShapeError:
            self._recipe.check(kinds)  # The checker's message says more.
            raise

    def grad(self, *names: str) -> "Function":
        """The gradient of the first result by these parameters, or by the first. Several come as a tuple."""
        return self._derive("GRAD", names)

    def value_and_grad(self, *names: str) -> "Function":
        """Gives the results, and after them the gradients that `grad` would."""
        return self._derive("VALUE_AND_GRAD", names)

    def vjp(self, *names: str) -> "Function":
        """The vector-Jacobian product by these parameters. It takes one more, `cotangent`, like the results."""
        return self._derive("VJP", names)

    def result_shapes(self, /, *values: Any, **named: Any) -> Any:
        """What a call would give, with a list of sizes for each array, without running it. A `?` is None."""
        results = self._recipe.check(tuple(take_apart(value, []) for value in self._bind(values, named)))["results"]
        return results[0] if len(results) == 1 else tuple(results)

    def _bind(self, values: Sequence[Any], named: dict[str, Any]) -> tuple[Any, ...]:
        try:
            bound = self.__signature__.bind(*values, **named).args
        except TypeError as misuse:
            raise TypeError(f"{self.__name__}{self.__signature__}: {misuse}") from None
        own = len(self._recipe.definition.parameters)
        # The cotangents of several results are one record.
        return bound[:own] + tuple(dict(enumerate(v)) if isinstance(v, tuple) else v for v in bound[own:])

    def _prepare(self, kinds: tuple[Kind, ...]) -> Call:
        library = self._recipe.library(kinds)
        call = Call(library, arrange(self._recipe.parameters, kinds, library.parameters))
        if len(self._calls) >= _MAX_CALLS:
            self._calls.clear()
        self._calls[kinds] = call
        return call

    def _derive(self, kind: Literal["GRAD", "VALUE_AND_GRAD", "VJP"], names: Sequence[str]) -> "Function":
        own = {python_name(name): name for name in self._recipe.parameters}
        wanted = [python_name(name) for name in names] or list(own)[:1]
        if not wanted or not own.keys() >= set(wanted):
            raise ValueError(f"{self.__name__}{self.__signature__} cannot be differentiated by {tuple(names)}")
        vector = "cotangent"
        while vector in own:
            vector += "_"
        step = Derivation(kind, tuple(own[name] for name in wanted), vector)
        if step not in self._derived:
            self._derived[step] = Function(Recipe(self._recipe.definition, (*self._recipe.derivations, step)))
        return self._derived[step]

    def __repr__(self) -> str:
        return f"<mountaingoat.Function {self.__name__}{self.__signature__}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Function, (self._recipe,)
