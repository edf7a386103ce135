"""Generated sections in a Markdown file."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.reporting.markdown import MarkedSection


def test_error_for_missing_file_names_markers(tmp_path):
    with pytest.raises(UsageError, match="<!-- /aoc status -->"):
        MarkedSection(tmp_path / "README.md", "status").replace("table")
