"""Counting and rendering stars."""

from pathlib import Path

import pytest

from aoc_hooks import AnswerInfo, SolverInfo, UsageError
from aoc_hooks.extensions.status.rendering import render_calendar, render_markdown
from aoc_hooks.extensions.status.stars import collect_years
from aoc_hooks.reporting.markdown import MarkedSection
from aoc_hooks.reporting.terminal import strip_styles


class FakeWorkspace:
    """Every part of 2024 and 2025 is accepted, except `missing_part`."""

    def __init__(self, missing_part=None, solvers=()):
        self.missing_part = missing_part
        self.solvers = solvers

    def list_solvers(self):
        return self.solvers

    def get_answers(self, year, day):
        parts = (1,) if (year, day) in ((2024, 25), (2025, 12)) else (1, 2)
        is_solved = year in (2024, 2025)
        return {
            part: AnswerInfo(answer="1", is_accepted=is_solved and (day, part) != self.missing_part)
            for part in parts
        }


def render_rows(workspace):
    lines = map(strip_styles, render_calendar(collect_years(workspace)))
    return {line[:4]: line for line in lines}


def test_last_star_is_counted_if_all_others_are_accepted():
    rows = render_rows(FakeWorkspace())
    assert rows["2024"].endswith("★ ★ ★ ★ ★  50/50")
    assert rows["2025"].split() == ["2025", *"★" * 12, "24/24"]


def test_last_star_is_not_counted_if_another_is_missing():
    rows = render_rows(FakeWorkspace(missing_part=(2, 2)))
    assert rows["2025"].split() == ["2025", "★", "☆", *"★" * 9, "☆", "22/24"]


def test_calendar_starts_in_2015_and_fits_80_columns():
    rows = render_rows(FakeWorkspace())
    assert rows["2015"].endswith("0/50")
    assert max(map(len, rows.values())) < 80


def test_title_and_path_stay_text_in_markdown():
    title = "a | *b* <!-- /aoc status -->\n[c](d)"
    path = Path("/repository/day (1).py")
    solver = SolverInfo(year=2020, day=1, plugin="x", title=title, source="script", path=path)
    table = render_markdown(collect_years(FakeWorkspace(solvers=[solver])), path.parent)
    assert r"| a \| \*b\* \<!-- /aoc status --\> \[c\](d) |" in table
    assert "[x](day%20%281%29.py)" in table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_replacing_section_preserves_other_bytes(tmp_path, encoding, newline):
    template = "é  \n<!-- aoc status -->\n{}<!-- /aoc status -->\n\nend"
    path = tmp_path / "README.md"
    path.write_text(template.format("old\n"), encoding, newline=newline)
    MarkedSection(path, "status").replace("new\n")
    assert path.read_bytes() == template.format("\nnew\n\n").replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    "markers", [[], ["aoc"], ["/aoc", "aoc"], ["aoc", "/aoc", "aoc", "/aoc"]], ids=str
)
def test_invalid_markers_leave_file_unchanged(tmp_path, markers):
    path = tmp_path / "README.md"
    text = "".join(f"<!-- {marker} status -->\n" for marker in markers)
    path.write_text(text)
    with pytest.raises(UsageError, match="needs these two lines"):
        MarkedSection(path, "status").replace("new\n")
    assert path.read_text() == text
