"""Deferring SIGINT, SIGTERM and SIGHUP during operations that must not be interrupted."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

STOP_SIGNALS = [
    member for member in signal.Signals if member.name in ("SIGINT", "SIGTERM", "SIGHUP")
]


@contextmanager
def override_signal_handler(
    signal_number: int, handler: Callable[[int, object], object]
) -> Iterator[None]:
    """Install `handler` for the duration of the `with` block.

    Change nothing if the signal is ignored (as under nohup), if an embedding application installed
    its handler from C, or outside the main thread, where Python delivers no signals.
    """
    previous_handler = signal.getsignal(signal_number)
    with ExitStack() as on_exit:
        if previous_handler not in (signal.SIG_IGN, None):
            with suppress(ValueError):  # not the main thread
                signal.signal(signal_number, handler)
                on_exit.callback(signal.signal, signal_number, previous_handler)
        yield


@contextmanager
def defer_interrupts() -> Iterator[list[int]]:
    """Collect stop signals in the yielded list, and raise KeyboardInterrupt after the block.

    A second signal raises immediately. A deferred SIGTERM or SIGHUP first goes to its previous
    handler, so that a program that uses the framework as a library terminates as it normally would.
    """
    received_signals: list[int] = []

    def record_signal(signal_number: int, frame: object) -> None:
        if received_signals:
            raise KeyboardInterrupt
        received_signals.append(signal_number)

    with ExitStack() as handlers:
        for signal_number in STOP_SIGNALS:
            handlers.enter_context(override_signal_handler(signal_number, record_signal))
        yield received_signals
    if received_signals:
        if received_signals[0] != signal.SIGINT:
            signal.raise_signal(received_signals[0])
        raise KeyboardInterrupt
