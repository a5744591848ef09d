"""The exceptions that carry limn's messages."""


class Error(Exception):
    """A failure in the library. Its text is the library's message."""

    status: str = ""
    """The cause in a word, such as "limit" for LIMN_ERROR_LIMIT."""
    line: int = 0
    """The line in a shader, or 0."""


class ArgumentError(Error, ValueError):
    """A value is out of range, or names something that does not exist."""


class SourceError(Error):
    """A shader has a mistake."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class EmptyError(Error):
    """A shape has no inside."""


class EndlessError(Error):
    """A shape goes on for ever."""


class OutOfMemoryError(Error, MemoryError):
    """The library ran out of memory."""


class LimnWarning(UserWarning):
    """A part of the input was left out."""


_CLASSES: dict[str, type[Error]] = {
    "argument": ArgumentError,
    "source": SourceError,
    "file": FileError,
    "empty": EmptyError,
    "endless": EndlessError,
    "memory": OutOfMemoryError,
}


def error_of(status: str, message: str, line: int = 0) -> Error:
    error = _CLASSES.get(status, Error)(message)
    error.status, error.line = status, line
    return error


def refusal(message: str) -> Error:
    """For a bad value that cannot reach the library."""
    return error_of("argument", message)
