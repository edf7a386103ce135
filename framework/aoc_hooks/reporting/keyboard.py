"""Unbuffered key presses from the terminal."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

type KeyReader = Callable[[float], list[str]]  # takes a timeout in seconds

KEY_PATTERN = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\x00.|.", re.DOTALL)
KEY_SEQUENCES = {
    "enter": ("\r", "\n"),
    "escape": ("\x1b",),
    "right": ("\x1b[C", "\x1bOC", "\x00M", "\x1b[B", "\x1bOB", "\x00P"),
    "left": ("\x1b[D", "\x1bOD", "\x00K", "\x1b[A", "\x1bOA", "\x00H"),
}


@contextmanager
def open_keyboard() -> Iterator[KeyReader | None]:
    """Yield a function that reads key presses, or None if there is no foreground terminal."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and _is_in_foreground()):
        yield None
        return
    with _enter_cbreak_mode():
        yield lambda timeout: [
            _get_key_name(key) for key in KEY_PATTERN.findall(_read_typed_text(timeout))
        ]


def _get_key_name(key: str) -> str:
    return next((name for name, sequences in KEY_SEQUENCES.items() if key in sequences), key)


if sys.platform == "win32":
    import msvcrt

    def _is_in_foreground() -> bool:
        return True

    @contextmanager
    def _enter_cbreak_mode() -> Iterator[None]:
        _read_typed_text(0)
        yield

    def _read_typed_text(timeout_seconds: float) -> str:
        deadline = time.monotonic() + timeout_seconds
        while not msvcrt.kbhit() and time.monotonic() < deadline:
            time.sleep(0.01)
        text = ""
        while msvcrt.kbhit():
            # getwch() returns the same value for à as for an arrow key's prefix, so read bytes.
            key = msvcrt.getch()
            is_arrow = key == b"\x00" or (key == b"\xe0" and msvcrt.kbhit())
            if is_arrow:
                text += "\x00" + msvcrt.getch().decode("latin-1")
            else:
                text += key.decode("ascii", "ignore")
        return text

else:
    import select
    import signal
    import termios
    import tty
    from contextlib import suppress

    from aoc_hooks.interrupts import override_signal_handler

    def _is_in_foreground() -> bool:
        with suppress(OSError):
            return os.tcgetpgrp(0) == os.getpgrp()
        return True  # not the controlling terminal, so job control does not apply

    @contextmanager
    def _enter_cbreak_mode() -> Iterator[None]:
        """Disable line buffering and echo, and discard pending input."""
        original_attributes = termios.tcgetattr(0)
        try:
            tty.setcbreak(0)
            with override_signal_handler(signal.SIGCONT, _handle_sigcont):
                yield
        finally:
            with suppress(termios.error):  # the terminal may be closed
                termios.tcsetattr(0, termios.TCSAFLUSH, original_attributes)

    def _handle_sigcont(signal_number: int, frame: object) -> None:
        """Restore cbreak mode, which the shell resets after Ctrl-Z."""
        if _is_in_foreground():
            tty.setcbreak(0)

    def _read_typed_text(timeout_seconds: float) -> str:
        if not _is_in_foreground():
            time.sleep(timeout_seconds)
            return ""
        readable, _, _ = select.select([0], [], [], timeout_seconds)
        return os.read(0, 1000).decode(errors="ignore") if readable else ""
