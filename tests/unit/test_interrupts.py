"""Deferring stop signals."""

import signal

import pytest

from aoc_hooks.interrupts import defer_interrupts, override_signal_handler


def test_deferred_sigterm_reaches_previous_handler_after_block():
    calls = []
    with (
        override_signal_handler(signal.SIGTERM, lambda *_: calls.append("handler")),
        pytest.raises(KeyboardInterrupt),
        defer_interrupts(),
    ):
        signal.raise_signal(signal.SIGTERM)
        calls.append("end of block")
    assert calls == ["end of block", "handler"]


def test_handler_installed_from_c_is_not_replaced(monkeypatch):
    get_handler = signal.getsignal
    previous_handler = get_handler(signal.SIGTERM)
    monkeypatch.setattr(signal, "getsignal", lambda signal_number: None)
    with override_signal_handler(signal.SIGTERM, lambda *_: None):
        assert get_handler(signal.SIGTERM) == previous_handler
