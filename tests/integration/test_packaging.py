"""The wheels of the framework, of the bundled plugins and of generated packages."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

from helpers.installation import copy_checkout
from helpers.plugins import write_day_module
from helpers.workspace import CHECKOUT, build_examples_yaml, build_plugin_source

RUN_BUNDLED_PUZZLES = "aoc run --day 11 && aoc-hooks run --day 24"
BUNDLED_EXAMPLE_ANSWERS = ["1656", "195", "99", "44"]
PRINT_BUNDLED_PATH = "python -c 'import aoc_hooks.bundled as bundled; print(bundled.__path__)'"
TWO_YEAR_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "bobs-advent"
version = "1.0"

[project.entry-points.aoc_hooks]
aoc_2020_bob = "bobs_advent.year2020"
aoc_2021_bob = "bobs_advent.year2021"
"""


def list_wheel_files(directory):
    [wheel] = directory.glob("*.whl")
    with ZipFile(wheel) as archive:
        return sorted(name for name in archive.namelist() if ".dist-info/" not in name)


def find_example_answers(output):
    return re.findall(r"✓ (\d+)  example", output)


def find_solver_sources(list_output):
    return set(re.findall(r'"source": "(\w+)"', list_output))


def test_installed_wheel_runs_bundled_puzzles(run_shell, framework_build_directory):
    assert str(framework_build_directory) in run_shell(PRINT_BUNDLED_PATH)
    assert find_example_answers(run_shell(RUN_BUNDLED_PUZZLES)) == BUNDLED_EXAMPLE_ANSWERS


def test_installation_from_git_url_runs_bundled_puzzles(run_shell, workspace):
    copy_checkout(workspace.home / "source")
    run_shell(
        "cd ~/source && git init && git add . && git -c user.name=t -c user.email=t commit -m t"
        " && pip install -I --no-compile git+file://$HOME/source"
    )
    shutil.rmtree(workspace.home / "source")
    assert str(workspace.home / "venv") in run_shell(PRINT_BUNDLED_PATH)
    assert find_example_answers(run_shell(RUN_BUNDLED_PUZZLES)) == BUNDLED_EXAMPLE_ANSWERS


def test_framework_wheel_excludes_inputs_in_checkout(framework_build_directory):
    names = list_wheel_files(framework_build_directory)
    assert {Path(name).suffix for name in names if "/bundled/" in name} == {".py", ".yaml"}


def test_installed_copy_of_bundled_plugin_hides_it_until_uninstalled(run_shell, workspace):
    shutil.copytree(CHECKOUT / "plugins", workspace.home / "plugins")
    run_shell("pip install ~/plugins/aoc_2015_24_balance ~/plugins/aoc_2021_11_octopus")
    assert find_solver_sources(run_shell("aoc list --json && aoc check")) == {"installed"}
    run_shell("pip uninstall -y aoc_2015_24_balance aoc_2021_11_octopus")
    assert find_solver_sources(run_shell("aoc list --json && aoc check")) == {"bundled"}


def test_day_package_wheel_has_subpackages_and_example_files_but_no_input(run_shell, workspace):
    run_shell("aoc new -y 2020 -d 1")
    for name in ("deep/__init__.py", "larger.txt", "input.txt", "deep/personal.txt"):
        workspace.write(f"plugins/aoc_2020_01/{name}", "")
    workspace.write(
        "plugins/aoc_2020_01/examples.yaml", "examples:\r\n- file: larger.txt # big\r\n"
    )
    workspace.write("plugins/aoc_2020_01/build/lib/aoc_2020_01/old_input.txt", "")
    # The second build sees the directories that the first one leaves in the package.
    run_shell("pip wheel ./plugins/aoc_2020_01 && pip wheel ./plugins/aoc_2020_01")
    assert list_wheel_files(workspace.root) == [
        "aoc_2020_01/__init__.py",
        "aoc_2020_01/deep/__init__.py",
        "aoc_2020_01/examples.yaml",
        "aoc_2020_01/larger.txt",
    ]


def test_bundled_plugins_import_only_public_names():
    source = "".join(path.read_text(encoding="utf-8") for path in CHECKOUT.glob("plugins/*/*.py"))
    assert set(re.findall(r"(?:from|import) (aoc_\S+)", source)) == {"aoc_hooks"}


def test_year_package_wheel_has_no_input_and_runs_from_another_directory(run_shell, workspace):
    run_shell("aoc new 2020 && for day in 1 2 3; do aoc new 2020/$day; done")
    package = "plugins/aoc_2020"
    workspace.write(f"{package}/grid.py", "def count_cells(text): return len(text)")
    source = build_plugin_source("return grid.count_cells(data)", None, "from . import grid")
    for day in ("01", "02", "03"):
        workspace.write(f"{package}/day{day}.py", source)
        workspace.write(f"{package}/day{day}.yaml", build_examples_yaml(part1=3))
    examples = "examples: [{file: 'data/large[1].txt', part1: 5}]"
    workspace.write(f"{package}/day03.yaml", examples.encode("utf-16"))
    workspace.write(f"{package}/data/large[1].txt", "abcde")
    for path in ("inputs/2020/01.txt", f"{package}/day01.txt", f"{package}/data/input.txt"):
        workspace.write(path, "personal")
    run_shell(f"pip wheel ./{package} && pip install *.whl && rm -r plugins && mkdir ~/elsewhere")
    assert [name.removeprefix("aoc_2020/") for name in list_wheel_files(workspace.root)] == [
        "__init__.py",
        "data/large[1].txt",
        *("day01.py", "day01.yaml", "day02.py", "day02.yaml", "day03.py", "day03.yaml"),
        "grid.py",
    ]
    assert "→ 4" in run_shell("cd ~/elsewhere && echo abcd | aoc run 2020/3 --input -")
    assert run_shell("cd ~/elsewhere && aoc check 2020 --json").count('"status": "pass"') == 3
    assert " 3 passed " in run_shell("cd ~/elsewhere && pytest --pyargs aoc_2020")


def test_example_file_outside_package_fails_build(run_shell, workspace):
    run_shell("aoc new 2020")
    workspace.write("plugins/aoc_2020/day01.yaml", "examples: [{file: ../input.txt}]")
    output = run_shell("! pip wheel ./plugins/aoc_2020")
    assert "day01.yaml: move ../input.txt into the package" in output


def test_distribution_with_two_years_runs_and_list_imports_none_of_it(run_shell, workspace):
    workspace.write("project/pyproject.toml", TWO_YEAR_PYPROJECT)
    workspace.write("project/bobs_advent/__init__.py", "open('imported', 'w').close()")
    workspace.write("project/bobs_advent/common.py", "def count_cells(text): return len(text)")
    source = build_plugin_source(
        "return common.count_cells(data)", preamble="from .. import common"
    )
    write_day_module(workspace, "day01", source, "project/bobs_advent/year2020", part1=3)
    # The parts of another year's day must not become this day's hooks.
    source = build_plugin_source("return 7", None, "from ..year2020.day01 import part2")
    write_day_module(workspace, "day01", source, "project/bobs_advent/year2021", part1=7)
    run_shell("pip install ./project && mv project ~")

    listing = run_shell("aoc list")
    assert "aoc_2020_bob.day01" in listing
    assert "aoc_2021_bob.day01" in listing
    assert not (workspace.root / "imported").exists()
    output = run_shell("echo abcd | aoc run 2021/1 --input - --json")
    assert re.findall(r'"answer": "(\w+)"', output) == ["7", "7"]
    assert run_shell("aoc check --plugin bob --json").count('"status": "pass"') == 2
    assert " 2 passed " in run_shell("pytest --pyargs bobs_advent")
    # In the source tree, pytest tests the source and not the installed copy.
    (workspace.home / "project/bobs_advent/common.py").write_text("count_cells = lambda text: 0")
    assert " 1 failed, 1 passed " in run_shell("cd ~/project && ! pytest")
