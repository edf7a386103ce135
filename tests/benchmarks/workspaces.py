"""Generated workspaces whose solvers take almost no time."""

from itertools import islice, product

from helpers.workspace import build_examples_yaml, build_plugin_source

PUZZLES = list(product(range(2015, 2025), range(1, 26)))
INPUT = "".join(f"{number}\n" for number in range(1000))
ANSWERS = ("499500", "999")
SUM_EXPRESSION = "sum(map(int, data.split()))"
MAX_EXPRESSION = "max(map(int, data.split()))"
SMALL_PLUGIN = build_plugin_source(f"return {SUM_EXPRESSION}", f"return {MAX_EXPRESSION}")
FRAMES_HOOK = "\n@hookimpl\ndef frames(data):\n    yield from data.split()\n"
EXAMPLES = build_examples_yaml("1 2 3", part1=6, part2=3)
SMALL_SCRIPT = f"""\
data = open("input.txt").read()
print("Part 1:", {SUM_EXPRESSION})
print("Part 2:", {MAX_EXPRESSION})
"""
SCRIPTS_CONFIG = """\
scripts:
  - path: "{year}/day{day}/main.py"
    input: "{year}/day{day}/input.txt"
"""
README = "<!-- aoc status -->\n<!-- /aoc status -->\n"
RUN_FIRST_DAY = "run -y 2015 -d 1"


def iter_solver_ids(solver_count):
    """Yield (variant, year, day). A puzzle gets further variants once every puzzle has one."""
    for variant, (year, day) in islice(product(range(solver_count), PUZZLES), solver_count):
        yield f"v{variant}", year, day


def write_day_packages(workspace, solver_count):
    workspace.write("README.md", README)
    for variant, year, day in iter_solver_ids(solver_count):
        name = f"aoc_{year}_{day:02}_{variant}"
        workspace.write_plugin(SMALL_PLUGIN + FRAMES_HOOK, EXAMPLES, INPUT, name)


def write_year_packages(workspace, solver_count):
    for variant, year, day in iter_solver_ids(solver_count):
        directory = f"plugins/aoc_{year}_{variant}"
        workspace.write(f"{directory}/__init__.py", "")
        workspace.write(f"{directory}/day{day:02}.py", SMALL_PLUGIN)
        workspace.write(f"{directory}/day{day:02}.yaml", EXAMPLES)
        workspace.write(f"inputs/{year}/{day:02}.txt", INPUT)


def write_script(workspace, year, day, source, text=INPUT):
    workspace.write(f"{year}/day{day}/main.py", source)
    workspace.write(f"{year}/day{day}/input.txt", text)


def write_scripts(workspace, script_count, first_script_imports=""):
    workspace.write("config.yaml", SCRIPTS_CONFIG)
    for year, day in PUZZLES[:script_count]:
        write_script(workspace, year, day, SMALL_SCRIPT)
    write_script(workspace, *PUZZLES[0], f"{first_script_imports}\n{SMALL_SCRIPT}")


def write_unadopted_repository(workspace, puzzle_count):
    """Write 20 files for each puzzle, of which one is the solver."""
    for year, day in PUZZLES[:puzzle_count]:
        names = ["solution.py", "test_solution.py", "input.txt", "example1.txt", "README.md"]
        names += [f"try_{day}_2.py", f"day{day}.rs"]
        names += [f"frames/step_{number}.png" for number in range(8)]
        names += [f"cases/{number}_v{day}.txt" for number in range(5)]
        for name in names:
            workspace.write(f"{year}/{day:02}_title_{chr(ord('a') + day - 1)}/{name}", "")
