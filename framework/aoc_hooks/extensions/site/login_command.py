"""`aoc login`."""

import sys
from typing import Annotated

from typer import Option, prompt

from aoc_hooks.extensions.site.account import COPY_TOKEN_HINT, get_environment_token, store_account
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.workers.launcher import TOKEN_VARIABLE
from aoc_hooks.workspace.files import read_stdin

CONTACT_PROMPT = "An email address or URL at which the site's owner can reach you (optional)"


def store_session_token(
    contact: Annotated[
        str | None,
        Option(metavar="TEXT", help="Your email address or URL, for the User-Agent header."),
    ] = None,
) -> None:
    """Store the site's session cookie, from a hidden prompt or stdin.

    \b
    aoc login
    aoc login < token.txt
    """
    if sys.stdin.isatty():
        print_hint(COPY_TOKEN_HINT)
        token = prompt("Session token", hide_input=True, err=True)
        if contact is None:
            contact = prompt(CONTACT_PROMPT, default="", show_default=False, err=True) or None
    else:
        token = read_stdin().body
    print_line(f"Stored the token in {store_account(token, contact)}")
    if get_environment_token():
        print_hint(
            f"{TOKEN_VARIABLE} is set, and takes precedence. Unset it to use the stored token."
        )
