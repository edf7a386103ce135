"""`aoc run` for one day, with worker processes."""

import pytest

from helpers.workspace import CHECKOUT, OCTOPUS_GRID, build_examples_yaml, build_plugin_source

SLOW_IMPORTS = {
    *("rich", "urllib3", "bs4", "markdownify", "aococr", "filelock", "platformdirs", "psutil"),
    *("watchfiles", "pytest"),
    *("aoc_hooks.extensions.site.client", "aoc_hooks.extensions.watch.watcher"),
}


@pytest.mark.parametrize(("day", "part1", "part2"), [(11, 1656, 195), (24, 99, 44)])
def test_first_example_is_shown_without_an_input(workspace, day, part1, part2):
    result = workspace.run_aoc(f"run --day {day}")
    assert result.exit_code == 0
    assert f"part 1  ✓ {part1}  example" in result.stdout
    assert f"part 2  ✓ {part2}  example" in result.stdout
    assert "other examples pass" in result.stdout
    assert f"/{day}.txt" in result.stderr
    assert "\x1b" not in result.output
    assert not any(workspace.root.iterdir())


def test_json_lists_examples_before_the_input(workspace):
    workspace.write("inputs/2021/11.txt", "123\n456\n")
    result = workspace.run_aoc("run --day 11 --json")
    assert result.exit_code == 0
    assert result.json["ok"] is True
    first_record = result.json["results"][0]
    assert first_record.pop("seconds") > 0
    assert first_record.pop("parse_seconds") > 0
    assert first_record == {
        "year": 2021, "day": 11, "plugin": "aoc_2021_11_octopus", "source": "example",
        "name": "ten by ten", "part": 1, "status": "pass", "answer": "1656", "expected": "1656",
        "message": None,
    }  # fmt: skip
    assert result.get_columns("status", "answer")[-2:] == [("solved", "68"), ("solved", "61")]


def test_param_applies_to_stdin_but_not_to_examples(workspace):
    command_line = "run -d 11 --input - --part 1 --param steps=10 --json"
    result = workspace.run_aoc(command_line, stdin=OCTOPUS_GRID.encode())
    assert result.get_columns("source", "part", "answer")[-1] == ("input", 1, "204")
    assert set(result.get_columns("status")[:-1]) == {"pass"}


def test_unknown_param_exits_with_status_2(workspace):
    result = workspace.run_aoc("run -d 11 --input - --param step=1", stdin=OCTOPUS_GRID.encode())
    assert result.exit_code == 2
    assert "steps" in result.stderr


def test_huge_and_invalid_return_values_cross_the_process_boundary(workspace):
    workspace.write_plugin(build_plugin_source("return 10**5000", "return 2.5"), input="x")
    result = workspace.run_aoc("run 1 --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "answer") == [("solved", "1" + "0" * 5000), ("error", None)]


def test_traceback_has_only_user_frames(workspace):
    workspace.write(
        "plugins/tools.py", "import json\ndef load(text):\n    return json.loads(text)\n"
    )
    workspace.write_plugin(build_plugin_source("import tools\nreturn tools.load(data)"), input="{")
    stdout = workspace.run_aoc("run -d 1").stdout
    paths = {line.split('"')[1] for line in stdout.splitlines() if "File " in line}
    assert paths == {"plugins/tools.py", "plugins/aoc_2020_01/__init__.py"}
    assert "JSONDecodeError" in stdout
    assert "part 2  → 2" in stdout


def test_pdb_stops_at_a_breakpoint_and_after_a_crash(workspace):
    source = build_plugin_source("x = 6\nbreakpoint()\nreturn x", "y = 8\nreturn 1 / 0")
    workspace.write_plugin(source, input="x")
    result = workspace.run_aoc("run -d 1 --pdb --json", stdin=b"p x * 7\nc\np y * 8\nq\n")
    assert result.get_columns("status") == ["solved", "error"]
    assert "42" in result.stderr
    assert "64" in result.stderr


def test_selected_example_has_no_timeout_under_pdb(workspace):
    workspace.write("config.yaml", "timeout: 0.01")
    source = build_plugin_source("time.sleep(0.2)\nreturn 3")
    workspace.write_plugin(source, build_examples_yaml(part1=3), input="x")
    assert workspace.run_aoc("run 1 --example 1 --pdb --json").get_columns("status") == ["pass"]


def test_watch_reruns_only_the_selected_example(workspace):
    examples = build_examples_yaml(part1=3) + "  - {name: long, input: abcde, part1: 5}\n"
    workspace.write_plugin(examples=examples, input="x")
    terminal = workspace.open_terminal("run 1 --example long --watch")
    terminal.expect("Watching")
    workspace.write_plugin(build_plugin_source("return 77"))
    terminal.expect("77, expected 5")
    assert "example 1" not in terminal.raw_output
    assert "01.txt" not in terminal.raw_output


def test_run_does_not_import_slow_modules(workspace):
    workspace.write("inputs/2021/11.txt", OCTOPUS_GRID)
    workspace.env |= {"PYTHONPROFILEIMPORTTIME": "1", "AOC_SESSION": "abc"}
    import_log = workspace.run_aoc("run -d 11").stderr
    imported_modules = {line.split("|")[-1].strip() for line in import_log.splitlines()}
    assert "yaml" in imported_modules
    assert imported_modules & SLOW_IMPORTS == set()


def test_workspace_option_before_the_command_selects_the_checkout(workspace):
    result = workspace.run_aoc("--workspace", CHECKOUT, "list", "--json")
    assert {plugin["source"] for plugin in result.json["plugins"]} == {"workspace"}
