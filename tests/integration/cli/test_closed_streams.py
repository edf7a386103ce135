"""Starting `aoc` with a closed standard stream."""

import pytest

from helpers.workspace import AOC


@pytest.mark.parametrize("redirection", [">&-", "2>&-", "<&-"])
def test_run_succeeds_with_closed_stream(workspace, redirection):
    result = workspace.run(["bash", "-c", f'"$0" run 11 {redirection}', *AOC])
    assert result.exit_code == 0
    assert "Traceback" not in result.output
