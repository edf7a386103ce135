"""The code that runs inside a script's interpreter.

All processes of one run share a temporary directory, the run directory. It holds the settings,
the input, and a log of the script's file accesses, which the host process reads.
"""
