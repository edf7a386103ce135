"""The manual: its transcripts are executed, and it names every hook, command and option."""

import dataclasses
import re

import pytest
import typer

import aoc_hooks
from aoc_hooks import hookspecs
from aoc_hooks.cli.app import build_app
from helpers.workspace import CHECKOUT

PAGES = {
    path.relative_to(CHECKOUT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")])
}
MANUAL = "".join(text for name, text in PAGES.items() if name.startswith("docs/"))
TRANSCRIPT_PATTERN = re.compile(r"```console\n(.*?)```", re.DOTALL)
PROMPTS = ("$", ">")


def normalize_output(output):
    output = re.sub(r"Slowest:.*(\n {9}.*)*", "Slowest", output.strip())
    output = re.sub(r"(?m) +$", "", output)
    return re.sub(r" +[\d.]+ ?[µm]?s\b", " TIME", output)


@pytest.mark.parametrize(
    "page", [name for name, text in PAGES.items() if TRANSCRIPT_PATTERN.search(text)]
)
def test_transcript_matches_actual_output(run_shell, page):
    lines = "".join(TRANSCRIPT_PATTERN.findall(PAGES[page])).splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith(PROMPTS))
    expected_output = "\n".join(line for line in lines if not line.startswith(PROMPTS))
    assert normalize_output(run_shell(script)) == normalize_output(expected_output)


def test_every_public_hook_is_documented():
    members = vars(hookspecs) | vars(hookspecs.FinderHooks) | vars(hookspecs.ExtensionHooks)
    hook_names = [name for name, value in members.items() if hasattr(value, "aoc_hooks_spec")]
    assert len(hook_names) == 9
    assert [name for name in hook_names if f"`{name}(" not in MANUAL] == []


def test_every_public_name_and_member_is_documented():
    names = list(aoc_hooks.__all__)
    names += [name for name in vars(aoc_hooks.WorkspaceApi) if not name.startswith("_")]
    for value in (getattr(aoc_hooks, name) for name in aoc_hooks.__all__):
        if dataclasses.is_dataclass(value):
            names += [field.name for field in dataclasses.fields(value)]
    assert [name for name in names if not re.search(rf"`[^`\n]*\b{name}\b", MANUAL)] == []


def test_every_command_is_documented():
    commands = typer.main.get_command(build_app([])).commands
    assert [name for name in commands if f"## {name}\n" not in MANUAL] == []


def test_every_option_is_documented():
    commands = typer.main.get_command(build_app([])).commands.values()
    names = {param.opts[0] for command in commands for param in command.params}
    assert [name for name in names if name.startswith("-") and name not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_have_targets(page):
    broken_links = []
    for link in re.findall(r"\]\(((?!https?:)[\w./#-]+)\)", PAGES[page]):
        path, _, anchor = link.partition("#")
        target = (CHECKOUT / page).parent / path if path else CHECKOUT / page
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            broken_links.append(link)
    assert broken_links == []


def list_anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
