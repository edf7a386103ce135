"""Executing tasks: one new process for each case, forked on Linux and spawned elsewhere."""
