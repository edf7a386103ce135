"""The terminal output of a run of one solver."""

from helpers.host_cli import call_aoc
from helpers.workspace import build_examples_yaml, build_plugin_source


def test_example_without_answer_is_shown_only_in_single_puzzle_run(workspace):
    source = build_plugin_source(part2="return 1 // (len(data) - 3)")
    workspace.write_plugin(source, build_examples_yaml(), input="x")
    result = call_aoc(workspace, "run")
    assert result.exit_code == 0
    assert "part 1  → 3  example 1" in result.stdout
    assert "ZeroDivisionError" in result.stdout
    assert call_aoc(workspace, "run --all --json").get_columns("source") == ["input"] * 2


def test_long_output_is_truncated_on_terminal_and_results_are_repeated(workspace):
    part2 = "for n in range(1000): print(f'<{n}>')\nreturn 2"
    workspace.write_plugin(build_plugin_source("return 'first'", part2), input="x")
    terminal = workspace.open_terminal("run")
    terminal.finish()
    assert [number for number in (179, 180, 979, 980) if f"<{number}>" in terminal.raw_output] == [
        179,
        980,
    ]
    assert "800 lines omitted" in terminal.raw_output
    assert terminal.screen.index("<999>") < terminal.screen.rindex("first")
    terminal = workspace.open_terminal("run --verbose")
    terminal.finish()
    assert "<500>" in terminal.raw_output
    assert "<500>" in call_aoc(workspace, "run").stderr


def test_ctrl_c_shows_frames_of_script(script_workspace):
    source = "open(0).read()\ndef search():\n    while True: pass\nsearch()"
    script_workspace.write("2020/day1.py", source)
    terminal = script_workspace.open_terminal("run 1 --no-check")
    terminal.expect("in search, day1.py:3")
    terminal.child.sendintr()
    assert terminal.finish() == 130
    assert 'File "2020/day1.py", line 4, in <module>' in terminal.screen
