"""What a plugin can import, and the fresh state in which each part runs."""

from helpers.plugins import write_installed_day_package
from helpers.workspace import IMPORTS, build_examples_yaml, build_plugin_source


def test_invalid_hook_fails_check_with_relative_location(workspace):
    workspace.write_plugin(f"{IMPORTS}def part1(data): return 1", build_examples_yaml(part1=1))
    result = workspace.run_aoc("check --json")
    [message] = result.get_columns("message")
    assert result.exit_code == 1
    assert message.startswith("plugins/aoc_2020_01/__init__.py:3: part1 is not marked")


def test_state_of_one_part_does_not_reach_another(workspace):
    for path in ("helper.py", "lib/deep.py", "aoc_2020_01/local.py", "aoc_2020_01/by_path.py"):
        workspace.write(f"plugins/{path}", "calls = []")
    module_code = """
        sys.path.insert(0, os.path.dirname(__file__))
        import numpy, helper, lib.deep, by_path
        from . import local
        calls = []
        @hookimpl
        def parse(text): return []
        def mutate_state(data):
            states = [data, calls, helper.calls, lib.deep.calls, local.calls, by_path.calls]
            summary = f"{sum(map(len, states))} {os.getcwd()[-4:]} {sys.getrecursionlimit()}"
            for state in states: state.append(1)
            os.chdir("..")
            sys.setrecursionlimit(5000)
            sys.stdout.close()
            return summary
    """
    initial_state = "0 work 1000"
    body = "return mutate_state(data)"
    examples = build_examples_yaml(part1=initial_state, part2=initial_state)
    workspace.write_plugin(build_plugin_source(body, body, module_code), examples, input="x")
    assert workspace.run_aoc("run -d 1 --json").get_columns("answer") == [initial_state] * 4


def test_none_does_not_fall_through_to_another_day(workspace):
    workspace.write_plugin(input="x", name="aoc_2020_01")
    workspace.write_plugin(build_plugin_source("return None", None), input="x", name="aoc_2020_02")
    answers = workspace.run_aoc("run --all -j 1 --json").get_columns("answer")
    assert answers == ["1", "2", None, None]


def test_installed_plugin_imports_its_own_module_instead_of_workspace_helper(workspace):
    source = build_plugin_source("return utils.VALUE", preamble="import utils")
    write_installed_day_package(workspace, "aoc_2020_02", source)
    workspace.write("lib/utils.py", "VALUE = 3")
    workspace.write_plugin(source, build_examples_yaml(part1=4))
    workspace.write("plugins/utils.py", "VALUE = 4")
    assert workspace.run_aoc("check --json").get_columns("plugin", "answer") == [
        ("aoc_2020_01", "4"),
        ("aoc_2020_02", "3"),
    ]
