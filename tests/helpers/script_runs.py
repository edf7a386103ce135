"""Running a workspace's script in real workers, without the start-up cost of the CLI."""

from aoc_hooks.runner.options import ExampleSelection, InputSelection
from helpers.pool import run_in_pool

READ_INPUT_FILE = "text = open('inputs/01.txt').read()"
POOL_SOURCE = """
import multiprocessing
def write_note(number):
    with open(f"child{{number}}.txt", "w") as file: file.write(text)
    return number * first
if __name__ == "__main__":
    with multiprocessing.get_context("{}").Pool(2) as pool: print(pool.map(write_note, [1, 2]))
else:
    print = lambda *values: None
"""
POOL_START_METHODS = ("fork", "spawn", "forkserver")


def run_cases(workspace, **options):
    """Return the results for the examples and the inputs, like `aoc run`."""
    return run_in_pool(workspace, **options)[0]


def run_examples(workspace, **options):
    """Return the results for the examples, like `aoc check`."""
    return run_cases(workspace, inputs=InputSelection.NONE, **options)


def run_inputs(workspace, **options):
    """Return the results for the inputs, like `aoc run --no-check`."""
    return run_cases(workspace, examples=ExampleSelection.NONE, **options)


def list_answers(results):
    return [(result.status.value, result.answer) for result in results]
