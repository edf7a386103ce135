"""Inputs, examples.yaml and config.yaml, through the CLI. The unit tests have the full tables."""

from helpers.workspace import build_examples_yaml, build_plugin_source

ECHO_PLUGIN = build_plugin_source("return repr(data)", "return data")


def test_utf16_files_with_crlf_give_the_same_results(workspace):
    def encode_as_utf16(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    workspace.write("config.yaml", encode_as_utf16("# comment\nyear: 2020\ntimeout: 9.5\n"))
    examples = encode_as_utf16(build_examples_yaml(part2="abc"))
    workspace.write_plugin(ECHO_PLUGIN, examples, input=encode_as_utf16("\n  a \n\nb \n\n"))
    workspace.write_plugin(name="aoc_2022_01")
    example, first_input, _ = workspace.run_aoc("run -d 1 --json").json["results"]
    assert (example["year"], example["status"]) == (2020, "pass")
    assert first_input["answer"] == repr("\n  a \n\nb ")


def test_undecodable_input_is_reported_with_its_line(workspace):
    workspace.write_plugin(input=b"1\ncaf\xe9")
    assert "01.txt:2: this is not UTF-8" in workspace.run_aoc("run -d 1").output
    assert workspace.run_aoc("run --all --json").get_columns("status") == ["bad-input"]


def test_stdin_over_the_size_limit_is_rejected(workspace):
    result = workspace.run_aoc("run -d 11 -i -", stdin=bytes(256 * 2**20 + 1))
    assert result.exit_code == 2
    assert "stdin is over the limit" in result.stderr


def test_example_values_reach_the_solver_as_text(workspace):
    values = ["00100", "1:30", "NO", "1e3", "null", "0x1F", "1_000", "2020-01-01"]
    items = "".join(f"  - input: {value}\n    part2: {value}\n" for value in values)
    items += "  - input: |2\n        a\n      #b\n    part1: \"'  a\\\\n#b'\"\n"
    items += "  - file: more.txt\n    part2: |\n      x\n      y\n  - {input: '', part1: \"''\"}\n"
    workspace.write_plugin(ECHO_PLUGIN, f"examples:\n{items}")
    workspace.write("plugins/aoc_2020_01/more.txt", "x\r\ny\r\n")
    result = workspace.run_aoc("check --json")
    assert result.exit_code == 0
    assert result.get_columns("answer") == [repr("  a\n#b"), "''", *values, "x\ny"]


def test_invalid_examples_file_is_an_error_and_blocks_the_input(workspace):
    workspace.write_plugin(examples="examples:\n  - file: missing.txt\n    part1: 1\n", input="x")
    result = workspace.run_aoc("run -d 1 --json")
    assert result.exit_code == 1
    assert result.get_columns("status") == ["error", "skipped", "skipped"]
    expected = "plugins/aoc_2020_01/examples.yaml:2: Cannot read plugins/aoc_2020_01/missing.txt"
    assert expected in result.get_columns("message")[0]


def test_invalid_config_is_a_usage_error(workspace):
    workspace.write("config.yaml", "# comment\nyear: 21")
    result = workspace.run_aoc("run -d 11")
    assert result.exit_code == 2
    assert result.stderr.startswith("config.yaml:2: '21' should be a year from 2015")
