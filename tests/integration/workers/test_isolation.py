"""An answer does not depend on earlier cases, on --jobs or on the command."""

import sys

import pytest

from helpers.host_cli import call_aoc
from helpers.pool import write_days
from helpers.workspace import build_examples_yaml, build_plugin_source

PYTEST_COMMAND = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "plugins"]


def run_every_command(workspace):
    """Run the solver in a regular worker, in the debugger's worker, and in pytest's process."""
    return [
        call_aoc(workspace, "run 1"),
        call_aoc(workspace, "run 1 --pdb"),
        call_aoc(workspace, "submit 1"),
        workspace.run([sys.executable, "-m", "aoc_hooks", "check"]),
        workspace.run(PYTEST_COMMAND),
    ]


def test_cache_in_external_module_does_not_leak_from_example_to_input(workspace, site):
    workspace.write(
        "lib/memo.py",
        "sizes = {}\ndef get_size(key, text): return sizes.setdefault(key, len(text))",
    )
    workspace.env["PYTHONPATH"] += f":{workspace.root / 'lib'}"
    source = build_plugin_source("return memo.get_size(1, data)", None, "import memo")
    examples = build_examples_yaml(part1=3) + "  - {input: b, part1: 1}\n"
    workspace.write_plugin(source, examples, input=site.input)
    assert [result.exit_code for result in run_every_command(workspace)] == [0, 0, 1, 0, 0]
    assert site.submissions == [("1", "10")]
    call_aoc(workspace, "record 1")
    result = call_aoc(workspace, "run 1 --no-check --json")
    assert result.get_columns("status", "answer")[0] == ("fail", "10")


def test_global_state_does_not_leak_to_next_puzzle(workspace, start_method):
    modifying_body = """
        import decimal, gc, json, numpy, resource, signal
        decimal.getcontext().prec = 6
        numpy.set_printoptions(precision=1)
        os.environ["MODIFIED"] = "1"
        json.dumps = None
        gc.disable()
        signal.alarm(100)
        resource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))
        return 1
    """
    inspecting_body = """
        import decimal, gc, json, numpy, resource, signal
        return json.dumps([
            int(decimal.Decimal("123456789012") * 3), str(numpy.array([0.125])),
            bool(os.getenv("MODIFIED")), gc.isenabled(), signal.alarm(0),
            resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 99,
        ])
    """
    write_days(workspace, build_plugin_source(modifying_body), build_plugin_source(inspecting_body))
    answers = call_aoc(workspace, "run --all --jobs 1 --part 1 --json").get_columns("answer")
    assert answers == ["1", '[370370367036, "[0.125]", false, true, 0, true]']


def test_memory_of_earlier_puzzles_is_not_retained(workspace):
    body = """
        blocks.append(b'x' * 50 * 2**20)
        return psutil.Process().memory_info().rss // 2**20 // 50
    """
    write_days(workspace, *[build_plugin_source(body, None, "import psutil\nblocks = []")] * 3)
    assert call_aoc(workspace, "run --all -j 1 -p 1 --json").get_columns("answer") == ["1"] * 3


def test_source_edited_between_cases_is_compiled_again(workspace):
    workspace.write("plugins/helper.py", "SIZE = 1")
    first_part = (
        "with open(helper.__file__, 'w') as file: file.write('SIZE = 2')\nreturn helper.SIZE"
    )
    write_days(workspace, build_plugin_source(first_part, "return helper.SIZE", "import helper"))
    assert call_aoc(workspace, "run 1 -j 1 --json").get_columns("answer") == ["1", "2"]


@pytest.mark.parametrize("name", ["queue", "html", "numbers"])
def test_helper_named_like_standard_module_is_reported(workspace, site, name):
    workspace.write(f"plugins/{name}.py", "SIZE = 3")
    source = build_plugin_source("return SIZE", preamble=f"from {name} import SIZE")
    workspace.write_plugin(source, build_examples_yaml(part1=3))
    for result in run_every_command(workspace):
        assert result.exit_code == 1
        assert f"my_{name}" in result.output
    workspace.write_plugin(build_plugin_source("return numpy.int8(3)", None, "import numpy"))
    assert call_aoc(workspace, "check").exit_code == 0


def test_helpers_named_like_host_packages_work_under_every_command(workspace, site):
    for path in ("utils/__init__.py", "plugins/yaml.py", "plugins/typer.py"):
        workspace.write(path, "def get_size(text): return {3: 3, 10: 654}[len(text)]")
    body = "return min(module.get_size(data) for module in (utils, yaml, typer))"
    source = build_plugin_source(body, None, "import utils, yaml, typer")
    workspace.write_plugin(source, build_examples_yaml(part1=3))
    workspace.write("inputs/2020/01.md", "--- Day 1 --- Part Two ---")
    assert [result.exit_code for result in run_every_command(workspace)] == [0] * 5


def test_parts_run_concurrently_without_interleaved_output(workspace):
    def build_body(own_name, other_name):
        return f"""
            open("{own_name}", "w").close()
            while not os.path.exists("{other_name}"): time.sleep(0.01)
            for _ in range(30): print("{own_name}"); time.sleep(0.01)
            return 1
        """

    write_days(workspace, build_plugin_source(build_body("a", "b"), build_body("b", "a")))
    result = call_aoc(workspace, "run 1 --jobs 2 --timeout 20 --json")
    assert result.get_columns("part", "status") == [(1, "solved"), (2, "solved")]
    assert "".join(result.stderr.split()[:60]) in ("a" * 30 + "b" * 30, "b" * 30 + "a" * 30)


def test_slow_part_1_does_not_delay_part_2(workspace):
    write_days(workspace, build_plugin_source("time.sleep(600)", "return 'early'"))
    with workspace.start_aoc("run 1 --jobs 2") as process:
        _heading, first_result = process.stdout.readline(), process.stdout.readline()
        process.kill()
    assert "early" in first_result


def test_workspace_below_site_packages_has_user_frames(workspace):
    workspace.root = workspace.root / "site-packages/advent"
    workspace.write("plugins/helper.py", "def fail(): 1 / 0")
    write_days(workspace, build_plugin_source("helper.fail()", None, "import helper"))
    assert 'File "plugins/helper.py"' in call_aoc(workspace, "run 1").stdout
