"""Mountain Goat's defs as Python functions on NumPy arrays.

>>> ops = mountaingoat.compile("def norm2(x: tensor[n]) = sum(x * x)")
>>> ops.norm2.grad("x")([1, 2])
array([2., 4.])
"""

from typing import Any

from ._errors import CompileError, Error, RunError, ShapeError
from ._function import Function
from ._module import Module, compile, load

__all__ = ["CompileError", "Error", "Function", "Module", "RunError", "ShapeError", "compile", "load"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext mountaingoat` adds the cell magic `%%mg`."""
    from ._notebook import Notebook

    shell.register_magic_function(Notebook(shell.user_ns).run_cell, "cell", "mg")
