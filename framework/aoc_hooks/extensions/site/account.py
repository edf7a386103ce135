"""The session token, which is stored in the user's config directory and never in a workspace."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

lazy import platformdirs

from aoc_hooks.errors import UsageError
from aoc_hooks.workers.launcher import TOKEN_VARIABLE
from aoc_hooks.workspace.files import read_text, write_atomically

COPY_TOKEN_HINT = "Copy the value of the cookie named session from your browser's developer tools."
# The token, optionally with the quotes and the cookie name that a browser copies along with it.
TOKEN_PATTERN = re.compile(r"""\s*["']?(?:session[=:]\s*)?["']?([\w-]+)["']?;?\s*""", re.ASCII)
MIN_TOKEN_LENGTH = 32  # the site's tokens are several times as long


@dataclass(frozen=True)
class Account:
    token: str = field(repr=False)
    contact: str
    token_source: str  # the name of the environment variable, or the path of the file

    @property
    def renewal_hint(self) -> str:
        action = "Unset it, and run" if self.token_source == TOKEN_VARIABLE else "Run"
        return f"The token in {self.token_source} may have expired. {action}: aoc login"


def get_state_directory() -> Path:
    return platformdirs.user_state_path("aoc-hooks", appauthor=False)


def get_environment_token() -> str:
    return os.environ.get(TOKEN_VARIABLE, "").strip()


def find_account() -> Account | None:
    """Return the account of the environment variable, or else of the stored token."""
    if token := get_environment_token():
        return _parse_account(token, _read_setting("contact"), TOKEN_VARIABLE)
    if token := _read_setting("token"):
        return _parse_account(token, _read_setting("contact"), str(_get_setting_path("token")))
    return None


def require_account() -> Account:
    if account := find_account():
        return account
    raise UsageError("You are not logged in. Run: aoc login  (or set AOC_SESSION)")


def store_account(token: str, contact: str | None) -> Path:
    """Store the token, and return its path. If `contact` is None, keep the stored contact."""
    if contact is None:
        contact = _read_setting("contact")
    account = _parse_account(token, contact, "The entered text")
    if len(account.token) < MIN_TOKEN_LENGTH:
        raise UsageError(
            f"The entered text has {len(account.token)} characters, which is too short for a "
            f"session token, so it was not stored. {COPY_TOKEN_HINT}"
        )
    write_atomically(_get_setting_path("contact"), account.contact.encode(), mode=0o600)
    write_atomically(_get_setting_path("token"), account.token.encode(), mode=0o600)
    return _get_setting_path("token")


def _parse_account(token: str, contact: str, token_source: str) -> Account:
    """Validate both header values here, because urllib3's error would quote the token."""
    match = TOKEN_PATTERN.fullmatch(token)
    if not match:
        raise UsageError(f"{token_source} is not a session token. {COPY_TOKEN_HINT}")
    if not (contact.isascii() and contact.isprintable()):
        raise UsageError("The contact must be one line of ASCII. Run: aoc login --contact TEXT")
    return Account(match[1], contact.strip(), token_source)


def _get_setting_path(name: str) -> Path:
    return platformdirs.user_config_path("aoc-hooks", appauthor=False) / name


def _read_setting(name: str) -> str:
    path = _get_setting_path(name)
    return read_text(path).strip() if path.exists() else ""
