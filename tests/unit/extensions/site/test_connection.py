"""Validation of AOC_URL."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.site.connection import get_base_url


@pytest.mark.parametrize(
    "url", ["http://host.invalid", "http://localhost@host.invalid", "localhost"]
)
def test_url_without_https_is_rejected_outside_loopback(monkeypatch, url):
    monkeypatch.setenv("AOC_URL", url)
    with pytest.raises(UsageError, match="AOC_URL must begin with"):
        get_base_url()
