"""Calls a compiled def on NumPy's own memory. `CallerEntries` and `mgrt.h` in the compiler are the other side."""

import codecs
import ctypes
import os
from collections.abc import Iterator
from ctypes import addressof, c_char, c_char_p, c_double, c_float, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from ._compiler import Json
from ._errors import RunError, ShapeError

_MAX_RANK = 8
# An `mg_tensor` is its data's address, its rank and its shape.
_WORDS = 2 + _MAX_RANK
_MAX_DATA_PARAMETERS = 64
_ABRIDGED = 1
_decode = codecs.getincrementaldecoder("utf-8")("replace").decode
_view = c_char.from_buffer


@ctypes.CFUNCTYPE(c_int32, c_void_p, c_int64)  # type: ignore[untyped-decorator]
def _write(data: int, count: int) -> int:
    """A def prints to `sys.stdout`, which is where a notebook looks."""
    try:
        print(_decode(ctypes.string_at(data, count)), end="")
    except (OSError, ValueError):
        return 1
    return 0


class _Memory:
    """A result's memory, which lives as long as the arrays that view it."""

    __slots__ = ("__array_interface__", "_address", "_free")

    def __init__(self, address: int, shape: tuple[int, ...], library: "Library") -> None:
        self._address, self._free = address, library.free
        self.__array_interface__ = {"data": (address, False), "shape": shape, "typestr": library.typestr, "version": 3}

    def __del__(self) -> None:
        self._free(self._address)


class Library:
    """The code of one def, which stays loaded. Only calls of the def itself release the interpreter's lock."""

    def __init__(self, file: Path, precision: str, forms: Json, folder: Path) -> None:
        self.parameters: Json = forms["parameters"]
        self.results: list[Any] = forms["results"]
        self.number: Any = c_float if precision == "F32" else c_double
        self.dtype: np.dtype[Any] = np.dtype(self.number)
        self.typestr = self.dtype.str
        self.folder = os.fsencode(folder)

        def function(name: str, result: Any, *parameters: Any) -> Any:
            return ctypes.PYFUNCTYPE(result, *parameters)((name, loaded))

        loaded = ctypes.CDLL(str(file))
        self.open = function("mgrt_open", c_void_p, c_int64, c_int64, c_void_p, c_char_p)
        self.close = function("mgrt_close", None, c_void_p)
        self.error = function("mgrt_error", c_char_p, c_void_p)
        self.free = ctypes.PYFUNCTYPE(None, c_void_p)(function("mgrt_deallocator", c_void_p)())
        self.run = loaded["mgrt_def_0"]
        self.run.argtypes = [c_void_p] * (2 + min(_count(self.parameters), _MAX_DATA_PARAMETERS))


def _count(form: Any) -> int:
    return sum(map(_count, form.values())) if isinstance(form, dict) else 1


class Call:
    """A library's def, made ready for arguments of some shapes."""

    def __init__(self, library: Library, inputs: list[tuple[int, tuple[int, ...]]]) -> None:
        self._library = library
        self._positions = [position for position, _ in inputs]
        tensors = len(inputs) + sum(map(_count, library.results))
        self._blank = (c_int64 * (_WORDS * tensors))()
        for index, (_, shape) in enumerate(inputs):
            if len(shape) > _MAX_RANK:
                raise ShapeError(f"a tensor has at most {_MAX_RANK} axes, and shape {shape} has more")
            self._blank[index * _WORDS + 1 : index * _WORDS + 2 + len(shape)] = [len(shape), *shape]
        self._outputs = range(len(inputs) * _WORDS, tensors * _WORDS, _WORDS)
        self._is_single = len(library.results) == 1 and not isinstance(library.results[0], dict)
        self._writer = ctypes.cast(_write, c_void_p).value

    def __call__(self, arrays: list[Any]) -> Any:
        """Converted copies replace their originals in the list, which keeps them alive."""
        library = self._library
        dtype = library.dtype
        addresses: list[Any] = []
        for position in self._positions:
            array = arrays[position]
            if type(array) is not np.ndarray or array.dtype is not dtype:
                array = arrays[position] = np.asarray(array, dtype, order="C")
            if array.flags.carray and array.size:
                addresses.append(addressof(_view(array)))  # Much quicker than `.ctypes`, but only for these.
            else:
                array = arrays[position] = np.require(array, dtype, ("C", "ALIGNED"))
                addresses.append(array.ctypes.data)
        tensors = type(self._blank).from_buffer_copy(self._blank)
        if len(addresses) > _MAX_DATA_PARAMETERS:
            tensors[: len(addresses) * _WORDS : _WORDS] = addresses
            del addresses[_MAX_DATA_PARAMETERS:]

        context = library.open(0, _ABRIDGED, self._writer, library.folder)
        if not context:
            raise MemoryError
        try:
            if library.run(context, tensors, *addresses):
                raise _failure(library.error(context).decode(errors="replace"))
        finally:
            library.close(context)
        if self._is_single:
            return self._adopt(tensors, self._outputs.start)
        adopted = iter([self._adopt(tensors, start) for start in self._outputs])
        results = tuple([_assemble(form, adopted) for form in library.results])
        return results if len(results) > 1 else results[0]

    def _adopt(self, tensors: Any, start: int) -> Any:
        library, address, rank = self._library, tensors[start], tensors[start + 1]
        if rank:
            return np.asarray(_Memory(address, tuple(tensors[start + 2 : start + 2 + rank]), library))
        number = library.dtype.type(library.number.from_address(address).value)
        library.free(address)
        return number


def _assemble(form: Any, tensors: Iterator[Any]) -> Any:
    return (
        {name: _assemble(field, tensors) for name, field in form.items()} if isinstance(form, dict) else next(tensors)
    )


def _failure(message: str) -> Exception:
    """The messages of checks inside a def start with a code, such as `mg.assert`."""
    if message.startswith("mg.alloc"):
        return MemoryError(message)
    return (
        ShapeError(message)
        if " has the wrong shape: " in message.partition("\n")[0] and not message.startswith("mg.")
        else RunError(message)
    )
