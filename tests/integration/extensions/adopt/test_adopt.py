"""Generated repositories, adopted and then run without an edit."""

from itertools import product

from helpers.scripts import read_workspace_files

DAYS = (1, 2, 10)
LAYOUTS_BY_YEAR = {
    2015: "{y}/day-{d:02}-{p}.py",
    2016: "{y}/Day {d}/{y}_D{d}_Code.py",
    2017: "{y}-d{d}.py",
    2018: "src/{y}/{d:02}_title_{t}/aoc{y}{d:02}.py",
    2019: "aoc_{y}/day{d}/part{p}/main_{d}_{p}.py",
    2020: "{y}/{d}/main.py",
}
HELPER_SOURCE = """\
def solve(text):
    numbers = [int(word) for word in text.split()]
    return sum(numbers), max(numbers)
"""
UNRELATED_SOURCE = "open('executed', 'w')"


def write_mixed_repository(workspace):
    workspace.write("shared/sums.py", HELPER_SOURCE)
    for (year, layout), day, part in product(LAYOUTS_BY_YEAR.items(), DAYS, (1, 2)):
        source = "from shared.sums import solve\n"
        source += f"answers = solve(open('data/{year}/{day}.in').read())\n"
        source += f"print(answers[{part - 1}])" if "{p}" in layout else "print(*answers, sep='\\n')"
        workspace.write(layout.format(y=year, d=day, p=part, t=chr(100 + day)), source)
        workspace.write(f"data/{year}/{day}.in", f"{day} 100")
        workspace.write(f"data/{year}/{day}.example.in", "1")
        for path in (f"tests/test_2019_{day}.py", f"2020/{day}/anim.py", f"env/2021/{day}.py"):
            workspace.write(path, UNRELATED_SOURCE)
    workspace.write("template.py", UNRELATED_SOURCE)
    workspace.write("env/pyvenv.cfg", "")
    workspace.write("config.yaml", "# comment\r\ntimeout: 30")


def test_adopted_repository_with_one_layout_per_year_runs_without_changes(workspace):
    write_mixed_repository(workspace)
    result = workspace.run_aoc("adopt")
    assert result.stdout.count("3 days") == len(LAYOUTS_BY_YEAR)
    assert "aoc run --all" in result.stderr
    snapshot = read_workspace_files(workspace)
    assert snapshot[workspace.root / "config.yaml"].startswith(b"# comment\r\ntimeout: 30\r\n")
    assert workspace.run_aoc("adopt").exit_code == 0
    answers = workspace.run_aoc("run --all --json", cwd="2020").get_columns("answer")
    assert answers == ["101", "100", "102", "100", "110", "100"] * len(LAYOUTS_BY_YEAR)
    assert read_workspace_files(workspace) == snapshot


def test_empty_repository_exits_with_one_message(workspace):
    result = workspace.run_aoc("adopt")
    assert result.exit_code == 1
    assert result.stdout == ""
    assert result.stderr.startswith("No scripts were added")
