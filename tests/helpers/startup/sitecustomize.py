"""Runs at the start of every Python process that a test launches."""

import os
import sys
import time

import offline  # noqa: F401

if start_method := os.environ.get("PEER_START_METHOD"):  # for the benchmark's runs of aocd
    import multiprocessing

    multiprocessing.set_start_method(start_method)

if offset_seconds := os.environ.get("TEST_CLOCK_SHIFT"):
    get_real_time = time.time
    time.time = lambda: get_real_time() + float(offset_seconds)

if (directory := os.environ.get("TEST_COVERAGE_DIRECTORY")) and sys.version_info >= (3, 15):
    from line_recorder import start_recording

    start_recording(directory)
