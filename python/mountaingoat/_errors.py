"""The package's exceptions."""


class Error(Exception):
    """The base of the others, and what is raised if the compiler cannot run."""


class CompileError(Error):
    """The source has errors. The message shows each with an excerpt."""


class ShapeError(Error, ValueError):
    """A def cannot take these arguments."""


class RunError(Error, RuntimeError):
    """An assertion or another check failed while a def was running."""
