"""`aoc login`, and the handling of the session token."""

import stat
from importlib.metadata import version

import pytest

from helpers.fake_site import TOKEN
from helpers.host_cli import call_aoc
from helpers.workspace import build_plugin_source


def test_login_stores_token_from_hidden_prompt(workspace, site):
    del workspace.env["AOC_SESSION"]
    terminal = workspace.open_terminal("login")
    terminal.expect("Session token")
    terminal.child.sendline(f"session={TOKEN}")
    terminal.expect("optional")
    terminal.child.sendline("the next desk")
    assert terminal.finish() == 0
    assert TOKEN not in terminal.raw_output
    [token_path] = workspace.home.rglob("token")
    assert stat.S_IMODE(token_path.stat().st_mode) == 0o600
    assert call_aoc(workspace, "fetch 1").exit_code == 0
    user_agents = {request["user_agent"] for request in site.requests}
    assert user_agents == {f"aoc-hooks/{version('aoc-hooks')} (the next desk)"}
    workspace.env["AOC_SESSION"] = "0ther"
    assert "expired" in call_aoc(workspace, "fetch 2").stderr


def test_login_stores_token_from_stdin(workspace, site):
    del workspace.env["AOC_SESSION"]
    assert workspace.run_aoc("login", stdin=f"{TOKEN}\r\n".encode()).exit_code == 0
    assert "too short" in workspace.run_aoc("login", stdin=b"abc\n").stderr
    assert call_aoc(workspace, "fetch 1").exit_code == 0


def test_malformed_token_is_rejected_and_not_echoed(workspace):
    result = workspace.run_aoc("login", stdin=b"secret\nword")
    assert result.exit_code == 2
    assert "secret" not in result.output


def test_no_request_is_made_without_token(workspace, site):
    del workspace.env["AOC_SESSION"]
    for command in ("new", "run"):
        assert call_aoc(workspace, f"{command} 1").exit_code == 0
    for command in ("fetch", "read", "submit"):
        result = call_aoc(workspace, f"{command} 1")
        assert result.exit_code == 2
        assert "aoc login" in result.stderr
    assert not site.requests


def test_error_for_expired_token_names_its_source(workspace, site):
    workspace.env["AOC_SESSION"] = "5ta1e"
    stderr = workspace.run_aoc("login", stdin=b"5ta1e" * 24).stderr
    assert "AOC_SESSION is set, and takes precedence" in stderr
    assert "token in AOC_SESSION" in call_aoc(workspace, "fetch 1").stderr
    del workspace.env["AOC_SESSION"]
    assert "aoc-hooks/token" in call_aoc(workspace, "read 1").stderr


def test_logged_out_page_is_rejected(workspace, site):
    workspace.env["AOC_SESSION"] = "expired"
    result = call_aoc(workspace, "read 1")
    assert result.exit_code == 1
    assert "did not recognize the session token" in result.stderr


@pytest.mark.parametrize("command", ["run 1", "run 1 --pdb", "show 1"])
def test_solver_environment_has_no_token(workspace, site, command):
    statement = "print([item for item in os.environ.items() if 'AOC' in item[0]])"
    workspace.write_plugin(build_plugin_source(statement, preamble=statement), input="x")
    stderr = workspace.run_aoc(command).stderr
    assert "AOC_URL" in stderr
    assert TOKEN not in stderr
