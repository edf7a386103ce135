"""Parsing of the site's HTML: a puzzle's page, and the response to a submission."""

import re
from itertools import takewhile
from typing import Literal, NamedTuple

from bs4 import BeautifulSoup, Tag

from aoc_hooks.errors import CommandError

# Characters that a terminal interprets, and that YAML rejects or treats as a line break.
CONTROL_CHARACTER_PATTERN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ufeff\ufffe\uffff]"
)

type VerdictKind = Literal[
    "right", "wrong", "too high", "too low", "too soon", "wrong level", "unknown"
]
# The first pattern that matches decides.
VERDICT_PATTERNS: tuple[tuple[str, VerdictKind], ...] = (
    ("That's the right answer", "right"),
    ("That's not the right answer.*your answer is too high", "too high"),
    ("That's not the right answer.*your answer is too low", "too low"),
    ("That's not the right answer", "wrong"),
    ("You gave an answer too recently", "too soon"),
    ("You don't seem to be solving the right level|You've finished every puzzle", "wrong level"),
)
DEFAULT_LOCKOUT_SECONDS = 60
MAX_MESSAGE_LENGTH = 600


class Page(NamedTuple):
    title: str
    articles: dict[int, Tag]  # by part
    accepted_answers: dict[int, str]  # by part


class Verdict(NamedTuple):
    kind: VerdictKind
    message: str  # the site's text
    lockout_seconds: int

    @property
    def is_accepted(self) -> bool:
        return self.kind == "right"

    @property
    def is_rejected(self) -> bool:
        return self.kind in ("wrong", "too high", "too low")


def parse_page(html: str, renewal_hint: str) -> Page:
    """Parse a puzzle's page. If it is not for a logged-in user, raise with `renewal_hint`."""
    soup = _parse_html(html)
    articles = dict(enumerate(soup.select("article.day-desc")[:2], 1))
    if not articles:
        raise CommandError("The site sent a page with no puzzle description. Try again later.")
    if not soup.select_one("div.user"):
        raise CommandError(f"The site did not recognize the session token. {renewal_hint}")
    accepted_answers = {}
    for part, article in articles.items():
        for sibling in takewhile(lambda tag: tag.name != "article", article.find_next_siblings()):
            if get_normalized_text(sibling).startswith("Your puzzle answer was") and sibling.code:
                accepted_answers[part] = sibling.code.get_text()
    title_match = re.search(r"--- Day \d+: (.*) ---", get_normalized_text(articles[1].h2))
    return Page(title_match[1] if title_match else "", articles, accepted_answers)


def parse_verdict(html: str) -> Verdict:
    soup = _parse_html(html)
    container = soup.select_one("main > article") or soup.main or soup
    message = get_normalized_text(container).replace("’", "'")
    kind: VerdictKind = next(
        (kind for pattern, kind in VERDICT_PATTERNS if re.search(pattern, message)), "unknown"
    )
    has_lockout = kind not in ("right", "wrong level", "unknown")
    lockout_seconds = _parse_lockout_seconds(message) if has_lockout else 0
    return Verdict(kind, message[:MAX_MESSAGE_LENGTH], lockout_seconds)


def _parse_lockout_seconds(message: str) -> int:
    if match := re.search(r"You have (?:(\d+)m ?)?(?:(\d+)s)? left to wait", message):
        return 60 * int(match[1] or 0) + int(match[2] or 0)
    match = re.search(r"[Pp]lease wait (\d+) minutes", message)
    return 60 * int(match[1]) if match else DEFAULT_LOCKOUT_SECONDS


def get_normalized_text(tag: Tag | None) -> str:
    """Return the text of `tag`, with each sequence of whitespace collapsed to one space."""
    return " ".join(tag.get_text().split()) if tag else ""


def _parse_html(html: str) -> BeautifulSoup:
    soup = BeautifulSoup(f"<html>{html}", "html.parser")  # bs4 warns about markup without tags
    # Sanitize after parsing, because an entity can encode a control character.
    for text in soup.find_all(string=CONTROL_CHARACTER_PATTERN):
        text.replace_with(CONTROL_CHARACTER_PATTERN.sub("", str(text)))
    return soup
