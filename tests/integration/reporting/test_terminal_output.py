"""Color, progress and line wrapping on a terminal."""

from helpers.workspace import build_examples_yaml, build_plugin_source


def test_elapsed_time_is_transient_and_no_color_disables_escapes(workspace):
    workspace.write_plugin(build_plugin_source("time.sleep(0.7); return 1"), input="x")
    terminal = workspace.open_terminal("run -d 1")
    assert terminal.finish() == 0
    assert "\x1b[1m" in terminal.raw_output
    assert "… 0." in terminal.raw_output
    assert "…" not in terminal.screen
    workspace.env["NO_COLOR"] = "1"
    terminal = workspace.open_terminal("run -d 1")
    assert terminal.finish() == 0
    assert "\x1b" not in terminal.raw_output


def test_summary_replaces_the_progress_bar(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4))
    slow_source = build_plugin_source("time.sleep(0.4); return 1")
    workspace.write_plugin(slow_source, input="x", name="aoc_2020_02")
    terminal = workspace.open_terminal("run --all")
    assert terminal.finish() == 1
    assert "░ 1/2" in terminal.raw_output
    assert "░" not in terminal.screen
    assert "Slowest: aoc_2020_02" in terminal.screen
    assert terminal.screen.endswith("Failed:  aoc_2020_01")


def test_tracebacks_and_hints_wrap_between_words_at_80_columns(workspace):
    source = build_plugin_source("return {}[data]", "return 2.5")
    workspace.write_plugin(source, build_examples_yaml(part1=1, draft="true"), "x")
    terminal = workspace.open_terminal("run 1")
    terminal.finish()
    assert '\n      File "plugins/aoc_2020_01/__init__.py", line 6, in part1\n' in terminal.screen
    screen_words = {word for word in terminal.screen.split() if word.isalpha()}
    unwrapped_words = set(workspace.run_aoc("run 1").output.split())
    assert screen_words - {"ms", "µs"} <= unwrapped_words


def test_part_that_prints_its_answer_gets_a_hint(workspace):
    workspace.write_plugin(build_plugin_source("print(3)"), input="x")
    assert "not written yet: part1 returned None" in workspace.run_aoc("run 1").stdout


def test_puzzle_description_keeps_its_emphasis(workspace, site):
    site.articles[0] += "<p>So 2<sup>10</sup> is <code>1 + <em>1023</em></code>.</p>"
    stdout = workspace.run_aoc("read 1").stdout
    for text in ("*321*", "2^10", "1 + *1023*", "\n  1\n20\n^^\n300\n"):
        assert text in stdout
    terminal = workspace.open_terminal("read 1")
    terminal.finish()
    assert "\x1b[1;4;36m20\x1b[0m" in terminal.raw_output
    assert "\x1b[1;4;36m321\x1b[0m" in terminal.raw_output
