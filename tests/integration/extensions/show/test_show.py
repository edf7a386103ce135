"""`aoc show`."""

import pytest

from helpers.workspace import IMPORTS, OCTOPUS_GRID, build_plugin_source


def build_frames_source(body):
    return f"{IMPORTS}@hookimpl\ndef frames(data, n=2):\n    {body}"


def test_piped_frames_are_printed_in_sequence(workspace):
    frames = workspace.run_aoc("show -d 11 --limit 3").stdout.strip().split("\n\n")
    assert [frame.split("\n")[1] for frame in frames] == ["5483143223", "6594254334", "8807476555"]
    assert frames[0] == "step 0: 0 flashes\n" + OCTOPUS_GRID.strip()


def test_balance_shows_every_group_and_only_show_imports_its_rendering(workspace):
    workspace.env["PYTHONPROFILEIMPORTTIME"] = "1"
    result = workspace.run_aoc("show -d 24 -i - --param groups=3", stdin=b"1 2 3 4 5 7 8 9 10 11")
    bars = [line.replace("|", " ").split() for line in result.stdout.splitlines() if "|" in line]
    assert bars[0] == ["11", "9"]
    assert [sum(map(int, bar)) for bar in bars] == [20] * 3
    assert "weight 20, entanglement 99" in result.stdout
    assert "balance.rendering" in result.stderr
    assert "balance.rendering" not in workspace.run_aoc("run -d 24").stderr


def test_frames_replace_one_another_on_a_terminal(workspace):
    terminal = workspace.open_terminal("show -d 11 --fps 1000")
    assert terminal.finish() == 0
    assert "step 2: 35 flashes" in terminal.raw_output
    assert "\x1b[1;93m0" in terminal.raw_output
    assert terminal.screen.splitlines()[1:] == [
        "step 195: 3125 flashes, synchronized",
        *["0" * 10] * 10,
    ]


def test_frames_are_lazy_take_params_and_are_not_markup(workspace):
    source = build_frames_source("while True: print('debug'); yield '[b]' + data * n")
    workspace.write_plugin(source, input="x")
    result = workspace.run_aoc("show -d 1 --limit 2 --param n=200")
    assert result.stdout.split() == ["[b]" + "x" * 200] * 2
    assert result.stderr.count("debug") == 2


def test_day_of_a_year_package_shows_frames_from_its_helper(workspace):
    workspace.write("plugins/aoc_2020/__init__.py", "")
    workspace.write("plugins/aoc_2020/grid.py", "WALL = '#'")
    source = build_frames_source("from .grid import WALL; yield WALL + data; 1 / 0")
    workspace.write("plugins/aoc_2020/day03.py", source)
    workspace.write("inputs/2020/03.txt", "x")
    result = workspace.run_aoc("show 3")
    assert result.exit_code == 1
    assert result.stdout.split() == ["#x"]
    assert "day03.py" in result.stderr
    assert "ZeroDivisionError" in result.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (build_plugin_source(), "def frames(data)"),
        (build_frames_source("yield 5"), "Yield text or a Rich renderable"),
        (build_frames_source("return 'text'"), "Yield each frame"),
    ],
    ids=["no hook", "not renderable", "no yield"],
)
def test_invalid_frames_hook_fails_with_a_hint(workspace, source, message):
    workspace.write_plugin(source, input="x")
    result = workspace.run_aoc("show -d 1")
    assert result.exit_code == 1
    assert message in result.stderr


def test_keys_pause_step_and_quit(workspace):
    source = build_frames_source("yield from (f'<{n}>' for n in range(10**9))")
    workspace.write_plugin(source, input="x")
    terminal = workspace.open_terminal("show 1 --fps 0.2")
    terminal.expect("<0>")
    for keys, frame in ((" \x1b[C", "<1>"), ("\x1b[C", "<2>"), ("\x1b[D", "<1>")):
        terminal.press(keys)
        terminal.expect(frame)
    terminal.press("q")
    assert terminal.finish() == 0
    assert terminal.screen.splitlines()[1:] == ["<1>"]
