"""The code that runs inside a worker process.

A worker may run on an older project interpreter, in which aoc-hooks is not installed. This package
is therefore limited to Python 3.9, PyPy and the standard library. Every spawned worker imports it,
so it also avoids slow imports such as `typing` and `re`.
"""
