"""Detection of an HTTP error response that was saved or received as a puzzle input."""

import re

SEARCHED_LENGTH = 1000
HTTP_ERROR_PATTERN = (
    r"\A\s*(?:HTTP/[\d.]+ )?((?:[45]\d\d:? )?(?:Bad Request|Unauthorized|Forbidden|Not Found"
    r"|Too Many Requests|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out))"
    r"[ \r]*(?m:$)"
)


def describe_error_page(text: str) -> str | None:
    """Return a noun phrase for the error page in `text`, or None if `text` may be an input."""
    prefix = text[:SEARCHED_LENGTH]
    if "Puzzle inputs differ by user" in prefix:
        return "the site's logged-out message"
    if "Please don't repeatedly" in prefix:
        return "the site's message for a locked puzzle"
    if prefix.startswith("version https://git-lfs."):
        return "a Git LFS pointer"
    if re.search(r"(?i)<(?:!doctype html|html|body)[\s>]", prefix):
        return "an HTML page"
    if match := re.search(HTTP_ERROR_PATTERN, prefix):
        return f"the HTTP error {match[1]!r}"
    return None
