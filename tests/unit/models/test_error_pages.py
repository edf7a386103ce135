"""Detection of error pages in place of puzzle inputs."""

import pytest

from aoc_hooks.models.error_pages import describe_error_page


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("404 Not Found", "the HTTP error '404 Not Found'"),
        ("\n500 Internal Server Error\r\nTry again.", "the HTTP error '500 Internal Server Error'"),
        ("HTTP/1.1 400 Bad Request\n", "the HTTP error '400 Bad Request'"),
        ("404: Not Found", "the HTTP error '404: Not Found'"),
        ("version https://git-lfs.github.com/spec/v1\nsize 9", "a Git LFS pointer"),
        ("Too Many Requests\n", "the HTTP error 'Too Many Requests'"),
        ("Puzzle inputs differ by user.  Please log in.", "the site's logged-out message"),
        ("Please don't repeatedly request this", "the site's message for a locked puzzle"),
        ("<!DOCTYPE html>\n<title>x</title>", "an HTML page"),
        ('<!-- proxy -->\n<html lang="en">', "an HTML page"),
    ],
)
def test_error_page_is_described(text, expected):
    assert describe_error_page(text) == expected


@pytest.mark.parametrize(
    "text", ["404\n500", "404 players; 7 points", "<x=1, y=2>", "{<bodyguard>}", "Forbidden: a, b"]
)
def test_similar_input_is_not_an_error_page(text):
    assert describe_error_page(text) is None
