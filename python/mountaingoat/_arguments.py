"""Takes a call's arguments apart, into their arrays and their kinds. The kinds decide which code is needed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._compiler import Json, Source
from ._errors import ShapeError

_EXACT_WHOLES = 2**53


@dataclass(frozen=True)
class Record:
    fields: "tuple[tuple[str, Kind], ...]"


@dataclass(frozen=True)
class Callee:
    """A def that is passed to another."""

    source: Source
    name: str


# A tensor is its shape and its dtype, which a Python float lacks. A whole number is itself.
Kind = tuple[tuple[int, ...], np.dtype[Any] | None] | int | Record | Callee


def take_apart(value: Any, arrays: list[Any]) -> Kind:
    """Adds the value's tensors and numbers to the list, depth first."""
    if type(value) is np.ndarray:
        arrays.append(value)
        return value.shape, value.dtype
    if isinstance(value, int | np.integer) and abs(int(value)) < _EXACT_WHOLES:
        arrays.append(value)
        return int(value)
    if type(value) in (float, int):
        arrays.append(value)
        return (), None
    if isinstance(value, Mapping):
        return Record(tuple([(str(name), take_apart(field, arrays)) for name, field in value.items()]))
    if isinstance(callee := getattr(value, "_callee", None), Callee):
        return callee
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError("a def cannot see an array's mask; pass array.filled(np.nan), or array.compressed()")
    array = np.asarray(value)
    arrays.append(array)
    # Python's own numbers have no precision to insist on, in a list either.
    return array.shape, None if isinstance(value, list | tuple) and array.dtype == np.float64 else array.dtype


def precision(names: list[str], kinds: tuple[Kind, ...], stated: str) -> str:
    """F32 if the file says so, or if there are arrays of floats and none is wider."""
    widths = set()
    for name, kind in zip(names, kinds, strict=True):
        for path, leaf in _leaves(name, kind):
            if isinstance(leaf, tuple) and (dtype := leaf[1]) is not None:
                if dtype.kind not in "fiub":
                    raise TypeError(
                        f"argument '{path}' must be real numbers, a dict of those or a def, not {dtype.name}"
                    )
                if dtype.kind == "f":
                    widths.add(dtype.itemsize)
    return "F32" if widths and max(widths) <= np.dtype(np.float32).itemsize else stated


def _leaves(path: str, kind: Kind) -> Iterator[tuple[str, Kind]]:
    if isinstance(kind, Record):
        for name, field in kind.fields:
            yield from _leaves(f"{path}.{name}", field)
    elif not isinstance(kind, Callee):
        yield path, kind


def as_json(kind: Kind, source: Source) -> Json:
    match kind:
        case Record(fields):
            return {"fields": {name: as_json(field, source) for name, field in fields}}
        case Callee(other, name):
            if other != source:
                raise TypeError(f"'{name}' can be passed only to a def of its own module")
            return {"written": name}
        case int():
            return {"whole": kind}
        case (shape, _):
            return {"shape": shape}


def arrange(names: list[str], kinds: tuple[Kind, ...], forms: Json) -> list[tuple[int, tuple[int, ...]]]:
    """For each tensor that the compiled code takes, its position among the arrays, and its shape."""
    found: list[tuple[int, tuple[int, ...]]] = []

    def collect(path: str, kind: Kind, form: Any, position: int) -> None:
        if isinstance(kind, Callee) or isinstance(kind, Record) != isinstance(form, dict):
            raise ShapeError(f"argument '{path}' must be {'a dict' if isinstance(form, dict) else 'an array'}")
        if isinstance(kind, Record):
            given = dict(kind.fields)
            if given.keys() != form.keys():
                raise ShapeError(f"argument '{path}' has the fields {list(given)}, where {list(form)} are needed")
            collect_all(f"{path}.", given, form, position)
        else:
            found.append((position, () if isinstance(kind, int) else kind[0]))

    def collect_all(prefix: str, given: dict[str, Kind], needed: Json, position: int) -> None:
        starts = {}
        for name, kind in given.items():
            starts[name] = position
            position += len(list(_leaves(name, kind)))
        for name, form in needed.items():
            collect(prefix + name, given[name], form, starts[name])

    collect_all("", dict(zip(names, kinds, strict=True)), forms, 0)
    return found
