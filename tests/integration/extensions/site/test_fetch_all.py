"""`aoc fetch` for several puzzles."""

from werkzeug import Response

from helpers.host_cli import call_aoc


def test_fetch_all_requests_only_missing_inputs_and_stops_at_error(workspace, site):
    workspace.write_plugin(input="existing")
    for name in ("aoc_2020_02", "aoc_2020_03", "aoc_2999_01"):
        workspace.write_plugin(name=name)
    site.response_overrides["input"] = Response("", 400)
    assert workspace.run_aoc("fetch --all").exit_code == 1
    assert len(site.get_requests("input")) == 1
    site.response_overrides.clear()
    assert "Fetched 2 missing inputs and 0" in call_aoc(workspace, "fetch --all").stdout
    assert call_aoc(workspace, "fetch --year 2020").exit_code == 0
    requested_paths = [request["path"] for request in site.get_requests("input")[1:]]
    assert requested_paths == [f"/2020/day/{day}/input" for day in (1, 2, 3)]
