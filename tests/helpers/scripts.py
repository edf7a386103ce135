"""A workspace with one script, whose answers are the sum and the maximum of its input."""

from helpers.workspace import build_examples_yaml

CONFIG = 'scripts:\n  - path: "{year}/day{day}.py"\n    input: "{year}/inputs/{day}.txt"\n'
IMPORTS = "import fileinput, os, sys\nfrom pathlib import Path\n"
SOLUTION_SOURCE = (
    "numbers = [int(word) for word in text.split()]\nfirst, second = sum(numbers), max(numbers)\n"
)
LABELED_OUTPUT = "print('Part 1:', first)\nprint('Part 2:', second)\n"
PERSONAL_INPUT = "4\n50\n600\n"
EXPECTED_RESULTS = [("pass", "6"), ("pass", "3"), ("solved", "654"), ("solved", "600")]


def write_script_puzzle(workspace):
    """Write config.yaml, the personal input and an example for 2020 day 1, but no script."""
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/inputs/01.txt", PERSONAL_INPUT)
    workspace.write("examples/2020/01.yaml", build_examples_yaml('"1\\n2\\n3"', part1=6, part2=3))
    return workspace


def write_script(
    script_workspace, input_source="text = open(0).read()", output_source=LABELED_OUTPUT
):
    script_workspace.write(
        "2020/day1.py", f"{IMPORTS}{input_source}\n{SOLUTION_SOURCE}{output_source}"
    )


def read_workspace_files(workspace):
    return {path: path.is_file() and path.read_bytes() for path in workspace.root.rglob("*")}
