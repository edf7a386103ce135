"""A timer that excludes the time in which other processes occupy the CPU.

Unlike CPU time, it includes the time that a solver sleeps or waits for its child processes.
"""

from __future__ import annotations

import os
import sys
import time

SCHEDULER_STATS_PATH = "/proc/thread-self/schedstat"


class BenchmarkTimer:
    """Wall time minus the creating thread's run queue delay, which only Linux reports."""

    def __init__(self) -> None:
        # Opened before the solver starts, so that it is not logged as one of the solver's files.
        self._descriptor: int | None = None
        self._delay_seconds = 0.0
        if os.path.exists(SCHEDULER_STATS_PATH):
            self._descriptor = os.open(SCHEDULER_STATS_PATH, os.O_RDONLY)

    def read_seconds(self) -> float:
        """Return the current value. Only differences between values are meaningful."""
        while True:
            delay_seconds = self._read_delay_seconds()
            now = time.perf_counter()
            if delay_seconds == self._read_delay_seconds():  # no preemption between the reads
                return now - delay_seconds

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _read_delay_seconds(self) -> float:
        if sys.platform == "linux" and self._descriptor is not None:
            try:
                self._delay_seconds = int(os.pread(self._descriptor, 128, 0).split()[1]) / 1e9
            except (OSError, ValueError, IndexError):  # the solver closed the descriptor
                self._descriptor = None
        return self._delay_seconds
