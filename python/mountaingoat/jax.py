"""Makes a def a differentiable JAX function, which runs on the host."""

import functools
from collections.abc import Callable
from typing import Any

import jax
import numpy as np

from ._errors import ShapeError
from ._function import Function
from ._trees import FlatCall, leaves, mapped

__all__ = ["function"]


def function(definition: Function) -> Callable[..., Any]:
    """Works under `jit`, `vmap` and reverse-mode derivatives of any order. No result may have a `?`."""

    def call(*values: Any, **named: Any) -> Any:
        arguments = definition.__signature__.bind(*values, **named).arguments
        flat, arrays = FlatCall.of(definition, arguments, jax.Array | np.ndarray)
        return _operation(flat, *map(jax.numpy.asarray, arrays))

    return call


@functools.partial(jax.custom_vjp, nondiff_argnums=(0,))
def _operation(flat: FlatCall, *arrays: jax.Array) -> Any:
    stand_ins = flat.arguments(np.broadcast_to(np.zeros((), array.dtype), array.shape) for array in arrays)
    shapes = flat.function.result_shapes(*stand_ins)
    if any(None in shape for shape in leaves(shapes)):
        raise ShapeError(
            f"JAX needs the shapes of {flat.function.__name__}'s results before it runs, and they have a '?'"
        )
    dtype = jax.numpy.result_type(float, *arrays)

    def run(*given: Any) -> Any:
        return mapped(lambda result: np.asarray(result, dtype), flat.function(*flat.arguments(map(np.asarray, given))))

    types = mapped(lambda shape: jax.ShapeDtypeStruct(shape, dtype), shapes)  # type: ignore[no-untyped-call]
    return jax.pure_callback(run, types, *arrays, vmap_method="sequential")


def _forward(flat: FlatCall, *arrays: jax.Array) -> tuple[Any, tuple[jax.Array, ...]]:
    return _operation(flat, *arrays), arrays


def _backward(flat: FlatCall, arrays: tuple[jax.Array, ...], cotangent: Any) -> tuple[Any, ...]:
    wanted = [jax.numpy.issubdtype(array.dtype, jax.numpy.floating) for array in arrays]
    slopes = flat.pull_back(function, arrays, wanted, cotangent)
    return tuple(
        None if slope is None else slope.astype(array.dtype) for slope, array in zip(slopes, arrays, strict=True)
    )


_operation.defvjp(_forward, _backward)
