"""What the adapters for PyTorch and JAX share: both see a call as a flat list of their arrays."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._function import Function


class _Hole:
    """Stands for an array that has been taken out."""


def mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """The same dicts and tuples around other leaves."""
    if isinstance(value, Mapping):
        return {name: mapped(change, field) for name, field in value.items()}
    return tuple(mapped(change, item) for item in value) if isinstance(value, tuple) else change(value)


def leaves(value: Any) -> list[Any]:
    found: list[Any] = []
    mapped(found.append, value)
    return found


def like(template: Any, replacements: Iterable[Any]) -> Any:
    rest = iter(replacements)
    return mapped(lambda _: next(rest), template)


@dataclass(frozen=True, eq=False)
class FlatCall:
    function: Function
    # By parameter, with holes.
    template: dict[str, Any]

    @staticmethod
    def of(function: Function, arguments: dict[str, Any], array_type: Any) -> "tuple[FlatCall, list[Any]]":
        template = mapped(lambda leaf: _Hole if isinstance(leaf, array_type) else leaf, arguments)
        return FlatCall(function, template), [leaf for leaf in leaves(arguments) if isinstance(leaf, array_type)]

    def arguments(self, arrays: Iterable[Any]) -> list[Any]:
        rest = iter(arrays)
        return list(mapped(lambda leaf: next(rest) if leaf is _Hole else leaf, self.template).values())

    def pull_back(
        self,
        adapt: Callable[[Function], Callable[..., Any]],
        arrays: Sequence[Any],
        wanted: Iterable[bool],
        cotangent: Any,
    ) -> list[Any]:
        """The gradient by each array, or None. It goes through the adapter, and so can be differentiated again."""
        wants = iter(wanted)
        flags = mapped(lambda leaf: leaf is _Hole and next(wants), self.template)
        names = [name for name in self.template if any(leaves(flags[name]))]
        slopes = adapt(self.function.vjp(*names))(*self.arguments(arrays), cotangent)
        by_name = dict(zip(names, slopes if len(names) > 1 else [slopes], strict=True))
        found = _at_holes(self.template, by_name)
        return [
            slope if is_wanted else None
            for slope, is_wanted in zip(found, _at_holes(self.template, flags), strict=True)
        ]


def _at_holes(template: Any, value: Any) -> Iterator[Any]:
    """The parts of the value that stand where the template has holes. A tuple's gradient is a record by position."""
    if isinstance(template, dict | tuple):
        for name, field in template.items() if isinstance(template, dict) else enumerate(template):
            part = value.get(name, value.get(str(name))) if isinstance(value, dict) else value and value[name]
            yield from _at_holes(field, part)
    elif template is _Hole:
        yield value
