"""An invalid example that declares no answer, which must not fail a run."""

from aoc_hooks.workspace.examples import ExampleCollection


def test_missing_file_of_example_without_answer_is_a_warning(workspace):
    path = workspace.write("examples.yaml", "examples:\n  - file: missing.txt\n")
    examples = ExampleCollection().read(path)
    assert examples.items == []
    assert "missing.txt" in examples.warnings[0]
