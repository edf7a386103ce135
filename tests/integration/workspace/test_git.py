"""Git does not stage a saved input, unless the user tracks inputs on purpose."""

import shutil

import pytest

from aoc_hooks.errors import CommandError
from aoc_hooks.workspace.paths import Workspace

DEFAULT_INPUT = "inputs/2020/01.txt"
SCRIPT_INPUT = "2020/day01/input.txt"
UTF16_RULES = "*.txt\r\n".encode("utf-16")


def run_git(workspace, line):
    result = workspace.run(["git", "-c", "user.name=t", "-c", "user.email=t", *line.split()])
    assert result.exit_code == 0, result
    return result.stdout


def list_stageable_files(workspace):
    return run_git(workspace, "ls-files -z --others --exclude-standard").split("\0")[:-1]


def save_input(workspace, name, root_name=""):
    path = workspace.root / root_name / name
    Workspace(workspace.root / root_name).prepare_private_path(path)
    path.write_text("secret")


@pytest.fixture
def repository(workspace, monkeypatch):
    monkeypatch.setenv("HOME", str(workspace.home))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    run_git(workspace, "init --template=")
    return workspace


@pytest.mark.parametrize(
    ("input_name", "files"),
    [
        (DEFAULT_INPUT, {}),
        (DEFAULT_INPUT, {"inputs/.gitignore": b"day*.txt"}),
        (DEFAULT_INPUT, {"inputs/.gitignore": UTF16_RULES}),
        (DEFAULT_INPUT, {"inputs/.gitignore": UTF16_RULES, ".gitignore": UTF16_RULES}),
        (DEFAULT_INPUT, {".gitattributes": b"*.key filter=git-crypt\n"}),
        (SCRIPT_INPUT, {}),
        (SCRIPT_INPUT, {".gitignore": UTF16_RULES}),
        (SCRIPT_INPUT, {".gitignore": b""}),
        (SCRIPT_INPUT, {"2020/.gitignore": b""}),
        (SCRIPT_INPUT, {"2020/day01/.gitignore": UTF16_RULES}),
        (SCRIPT_INPUT, {".gitignore": b"# caf\xe9\r\n*.pyc\r\n"}),
        (SCRIPT_INPUT, {".gitignore": b"*.pyc\r"}),
        (SCRIPT_INPUT, {".gitignore": b"/2020/day01/input.txt\n!*.txt\n"}),
        (SCRIPT_INPUT, {".gitignore": b"*.txt\n", "2020/.gitignore": b"!input.txt\n"}),
        ("day01.txt", {".gitignore": UTF16_RULES}),
        ("[2020] día 1/input.txt", {}),
    ],
)
def test_saved_input_is_ignored_and_existing_rules_are_kept(repository, input_name, files):
    for name, content in files.items():
        repository.write(name, content)
    save_input(repository, input_name)
    assert input_name not in list_stageable_files(repository)
    for name, content in files.items():
        new_content = (repository.root / name).read_bytes()
        assert new_content == content if content == UTF16_RULES else new_content.startswith(content)


@pytest.mark.parametrize("is_dangling", [False, True])
@pytest.mark.parametrize(
    ("input_name", "link_name"),
    [(DEFAULT_INPUT, "inputs/.gitignore"), (SCRIPT_INPUT, ".gitignore"), ("1.txt", ".gitignore")],
)
def test_symlinked_gitignore_is_not_used(repository, input_name, link_name, is_dangling):
    target = repository.home / "ignore"
    content = None if is_dangling else b"*\n!.gitignore\n"
    if content:
        target.write_bytes(content)
    (repository.root / "inputs").mkdir()
    (repository.root / link_name).symlink_to(target)
    save_input(repository, input_name)
    assert input_name not in list_stageable_files(repository)
    assert (target.read_bytes() if target.exists() else None) == content


@pytest.mark.parametrize(
    ("input_name", "file_name", "content"),
    [
        (DEFAULT_INPUT, "inputs/.gitignore", b""),
        (DEFAULT_INPUT, "inputs/.gitignore", "\r\n".encode("utf-16")),
        (DEFAULT_INPUT, ".gitattributes", b"inputs/** filter=git-crypt\n"),
        (SCRIPT_INPUT, "2020/day01/.gitignore", b""),
    ],
)
def test_input_that_is_tracked_on_purpose_is_not_ignored(
    repository, input_name, file_name, content
):
    path = repository.write(file_name, content)
    save_input(repository, input_name)
    assert input_name in list_stageable_files(repository)
    assert path.read_bytes() == content


@pytest.mark.parametrize("kind", ["repository", "symlink"])
def test_separate_inputs_directory_gets_no_gitignore(repository, kind):
    if kind == "repository":
        run_git(repository, "init --template= inputs")
    else:
        (repository.root / "inputs").symlink_to(repository.home)
    save_input(repository, DEFAULT_INPUT)
    assert not (repository.root / "inputs/.gitignore").exists()
    assert not (repository.root / ".gitignore").exists()


def test_input_outside_the_workspace_is_ignored_in_its_repository(repository):
    (repository.root / "python").mkdir()
    save_input(repository, "../data/01.txt", root_name="python")
    assert list_stageable_files(repository) == ["data/.gitignore"]


def test_rule_is_written_once_before_the_repository_exists(workspace):
    workspace.write(".gitignore", UTF16_RULES)
    for _ in range(2):
        save_input(workspace, SCRIPT_INPUT)
    assert workspace.read("2020/.gitignore") == "/day01/input.txt\n"


def test_input_that_cannot_be_ignored_is_not_saved(repository):
    repository.write(".gitignore", "!*.txt\n")
    repository.write("python/.gitignore", UTF16_RULES)
    with pytest.raises(CommandError, match=r"Cannot make git ignore .*01\.txt"):
        save_input(repository, "01.txt", root_name="python")


def test_tracked_placeholder_is_not_filled_until_it_is_untracked(repository):
    repository.write(SCRIPT_INPUT, "")
    run_git(repository, "add -A")
    with pytest.raises(CommandError, match="git rm --cached"):
        save_input(repository, SCRIPT_INPUT)
    run_git(repository, f"rm --cached {SCRIPT_INPUT}")
    save_input(repository, SCRIPT_INPUT)
    assert list_stageable_files(repository) == [".gitignore"]


@pytest.mark.parametrize("command", ["new 1", "fetch 1"])
def test_fetched_files_are_ignored_despite_a_utf16_gitignore(repository, site, command):
    repository.write("inputs/.gitignore", UTF16_RULES)
    assert repository.run_aoc(command).exit_code == 0
    assert repository.read(DEFAULT_INPUT) == site.input
    assert not [name for name in list_stageable_files(repository) if name.startswith("inputs/")]


@pytest.mark.parametrize("is_from_0_1_0", [False, True])
def test_clone_does_not_stage_inputs(repository, is_from_0_1_0):
    repository.run_aoc("new 1 -y 2020")
    if is_from_0_1_0:
        repository.write("inputs/.gitignore", "*\n")
    for line in ("add -A", "commit -m t", "clone . ../clone"):
        run_git(repository, line)
    shutil.rmtree(repository.root)
    repository.root.with_name("clone").rename(repository.root)
    if is_from_0_1_0:
        assert DEFAULT_INPUT in repository.run_aoc("run 1").stderr
    repository.write(DEFAULT_INPUT, "secret")
    assert set(list_stageable_files(repository)) <= {"inputs/.gitignore"}


def test_copied_input_and_lock_file_are_not_staged(repository):
    repository.write_plugin(input="secret")
    repository.run_aoc("record 1")
    assert list_stageable_files(repository) == [
        "answers/2020/01.yaml",
        "inputs/.gitignore",
        "plugins/aoc_2020_01/__init__.py",
    ]
