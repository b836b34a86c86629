"""Makes a def a differentiable PyTorch function, on the CPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ._function import Function
from ._trees import FlatCall, leaves, like, mapped

__all__ = ["function"]


def function(definition: Function) -> Callable[..., Any]:
    """Takes and gives tensors, or dicts of them, without copies. Autograd follows it to any order."""

    def call(*values: Any, **named: Any) -> Any:
        flat, tensors = FlatCall.of(definition, definition.__signature__.bind(*values, **named).arguments, torch.Tensor)
        layout: list[Any] = []
        results = _Operation.apply(flat, layout, *tensors)  # type: ignore[no-untyped-call]
        return like(layout[0], results)

    return call


class _Operation(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, flat: FlatCall, layout: list[Any], *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Autograd takes only a flat tuple of results, so their dicts and tuples go into `layout`."""
        results = flat.function(*flat.arguments(tensor.detach().numpy() for tensor in tensors))
        layout.append(mapped(lambda _: None, results))
        context.flat, context.layout = flat, layout[0]
        context.save_for_backward(*tensors)
        return tuple(torch.from_numpy(np.asarray(result)) for result in leaves(results))

    @staticmethod
    def backward(context: Any, *cotangents: torch.Tensor) -> tuple[Any, ...]:
        cotangent = like(context.layout, cotangents)
        return (
            None,
            None,
            *context.flat.pull_back(function, context.saved_tensors, context.needs_input_grad[2:], cotangent),
        )
