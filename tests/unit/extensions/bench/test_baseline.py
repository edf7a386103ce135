"""The names and the file format of baselines."""

import json

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.bench.baseline import BaselineFile
from aoc_hooks.extensions.bench.comparison import Measurement

MEASUREMENT = Measurement("part1 abc []", [0.5, 0.25], [0.001, 0.002])


def dump_baseline(**overrides):
    fields = {"workload": "part1 abc []", "seconds": [0.5, 0.25]}
    fields |= {"calibration_seconds": [0.001, 0.002], **overrides}
    return json.dumps({"version": 1, "solvers": {"a": fields}})


@pytest.mark.parametrize(
    "name", ["", "..", "../a", "a/b", "a\\b", "/a", "c:a", ".a", "a\n", "NUL", "a" * 61]
)
def test_name_that_is_not_a_plain_file_name_is_rejected(tmp_path, name):
    with pytest.raises(UsageError, match="is not a valid baseline name"):
        BaselineFile(tmp_path, name)


def test_format_version_1_is_read(workspace):
    workspace.write(".baselines/v1.2.json", dump_baseline())
    assert BaselineFile(workspace.root, "v1.2").read() == {"a": MEASUREMENT}


def test_update_keeps_the_other_solvers(tmp_path):
    baseline_file = BaselineFile(tmp_path, "main")
    new_measurement = MEASUREMENT._replace(seconds=[1, 2])
    baseline_file.update({"a": MEASUREMENT, "b": MEASUREMENT})
    baseline_file.update({"b": new_measurement})
    assert baseline_file.read() == {"a": MEASUREMENT, "b": new_measurement}


def test_missing_baseline_is_reported_with_the_available_names(tmp_path):
    BaselineFile(tmp_path, "main").update({})
    with pytest.raises(UsageError, match=r"Available baselines: main\.\n.*aoc bench --save mian"):
        BaselineFile(tmp_path, "mian").require_existing()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2}', "format version 2"),
        ("{", "not a valid baseline"),
        ("[]", "not a valid baseline"),
        ('{"version": 1, "solvers": []}', "not a valid baseline"),
        (dump_baseline(seconds=[1]), "not a valid baseline"),
        (dump_baseline(seconds=[0, 1]), "not a valid baseline"),
        (dump_baseline(seconds=["1", 1]), "not a valid baseline"),
        (dump_baseline(seconds=[float("nan"), 1]), "not a valid baseline"),
    ],
)
def test_invalid_file_is_reported_and_not_overwritten(workspace, content, message):
    workspace.write(".baselines/main.json", content)
    with pytest.raises(UsageError, match=message):
        BaselineFile(workspace.root, "main").update({"a": MEASUREMENT})
    assert workspace.read(".baselines/main.json") == content
