"""Parsing of verdicts."""

import pytest

from aoc_hooks.extensions.site.pages import parse_verdict
from helpers.fake_site import (
    ACCEPTED_MESSAGE,
    REJECTED_MESSAGE_TEMPLATE,
    WRONG_LEVEL_MESSAGE,
    render_verdict_page,
)

OTHER_ACCOUNT = ". It's the right answer for someone else"


@pytest.mark.parametrize(
    ("message", "kind", "lockout_seconds"),
    [
        (ACCEPTED_MESSAGE, "right", 0),
        (REJECTED_MESSAGE_TEMPLATE.format(""), "wrong", 60),
        (REJECTED_MESSAGE_TEMPLATE.format("; your answer is too\n low"), "too low", 60),
        (REJECTED_MESSAGE_TEMPLATE.format(OTHER_ACCOUNT), "wrong", 60),
        (
            REJECTED_MESSAGE_TEMPLATE.format(f"; your answer is too high{OTHER_ACCOUNT}"),
            "too high",
            60,
        ),
        ("That's not the right answer. Since it is the 4th, please wait 5 minutes.", "wrong", 300),
        ("You gave an answer too recently. You have 46s left to wait.", "too soon", 46),
        ("You gave an answer too recently. You have 4m 47s left to wait.", "too soon", 287),
        (WRONG_LEVEL_MESSAGE, "wrong level", 0),
        ("You've finished every puzzle in this event!", "wrong level", 0),
        ("Ho ho", "unknown", 0),
    ],
)
def test_verdict_message_yields_kind_and_lockout(message, kind, lockout_seconds):
    verdict = parse_verdict(render_verdict_page(message))
    assert verdict.kind == kind
    assert verdict.lockout_seconds == lockout_seconds
