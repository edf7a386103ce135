"""The exceptions that are shown as a message, without a traceback."""


class InputError(Exception):
    """A plugin raises this if the text is not a valid input. The message should name the line."""


class NoAnswer(Exception):  # noqa: N818 (a released name)
    """A plugin raises this if a valid input has no answer. The message gives the reason."""


class UsageError(Exception):
    """An invalid argument or file. The message names it, and the command to run next."""

    exit_code = 2


class CommandError(UsageError):
    """The command started, but failed or rejected the operation."""

    exit_code = 1
