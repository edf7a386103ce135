"""HTTP requests to the site: throttled, limited in time and size, and never retried."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from urllib.parse import urlencode

import urllib3

from aoc_hooks.errors import CommandError
from aoc_hooks.extensions.site.account import Account, get_state_directory
from aoc_hooks.extensions.site.connection import (
    create_pool_manager,
    describe_connection_error,
    get_base_url,
)
from aoc_hooks.models.error_pages import describe_error_page
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.workspace.files import (
    MIB,
    acquire_file_lock,
    decode_text,
    read_text,
    write_atomically,
)

TIMEOUT_SECONDS = 20
MAX_RESPONSE_BYTES = 8 * MIB
MAX_REQUESTS_PER_WINDOW = 4
THROTTLE_WINDOW_SECONDS = 3.0
UNKNOWN_VERDICT_HINT = "The answer may have arrived. To see if it was accepted, run: aoc fetch"


class SiteClient:
    def __init__(self, account: Account) -> None:
        self.account = account
        self.base_url = get_base_url()
        self._pool_manager = create_pool_manager(self.base_url, TIMEOUT_SECONDS)

    def download_input(self, puzzle: Puzzle) -> bytes:
        body = self._send_request(puzzle, "/input")
        text = body.decode(errors="replace")
        if error_page := describe_error_page(text) if text.strip() else "an empty response":
            raise CommandError(
                f"The site sent {error_page} instead of the input of {puzzle}. Try again later."
            )
        return body

    def download_page(self, puzzle: Puzzle) -> str:
        return self._decode_page(self._send_request(puzzle, ""))

    def post_answer(self, puzzle: Puzzle, part: int, answer: str) -> str:
        form = urlencode({"level": part, "answer": answer})
        return self._decode_page(self._send_request(puzzle, "/answer", form))

    def _decode_page(self, body: bytes) -> str:
        """Decode `body` and redact the token, since a page's text is displayed and saved."""
        html = decode_text(body, "The response").body
        return re.sub(rf"\b{self.account.token}\b", "(token)", html)

    def _send_request(self, puzzle: Puzzle, path_suffix: str, form: str | None = None) -> bytes:
        if puzzle.is_locked:
            unlock_time = puzzle.unlock_time.astimezone().strftime("%Y-%m-%d %H:%M %Z")
            raise CommandError(
                f"{puzzle} unlocks at {unlock_time}.\n"
                f"Wait for it with: aoc fetch {puzzle.cli_argument} --wait"
            )
        url = f"{self.base_url}/{puzzle.year}/day/{puzzle.day}{path_suffix}"
        try:
            with _throttle_request():
                response = self._pool_manager.request(
                    "POST" if form else "GET",
                    url,
                    body=form,
                    headers=self._build_headers(has_form=bool(form)),
                    redirect=False,
                    preload_content=False,
                )
                with response:
                    if response.status != 200:
                        hint = self._get_status_hint(response.status)
                        raise CommandError(f"{url} returned HTTP {response.status}. {hint}")
                    return _read_body(response)
        except urllib3.exceptions.HTTPError as error:
            if reason := describe_connection_error(error):
                raise CommandError(f"Nothing was sent to {url}: {reason}") from None
            hint = UNKNOWN_VERDICT_HINT if form else "Try again."
            raise CommandError(
                f"Incomplete response from {url} ({type(error).__name__}). {hint}"
            ) from None

    def _build_headers(self, has_form: bool) -> dict[str, str]:
        contact = self.account.contact and f" ({self.account.contact})"
        headers = {
            "Cookie": f"session={self.account.token}",
            "User-Agent": f"aoc-hooks/{version('aoc-hooks')}{contact}",
        }
        if has_form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        return headers

    def _get_status_hint(self, status: int) -> str:
        if status == 404:
            return "Check that the puzzle is unlocked, and that the system clock is correct."
        if status in (302, 400):
            return self.account.renewal_hint
        return f"Try again later. If the error persists: {self.account.renewal_hint}"


def _read_body(response: urllib3.BaseHTTPResponse) -> bytes:
    """Read the body within one deadline. The timeout of urllib3 applies to single reads only."""
    body, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
    while chunk := response.read1(2**16):
        body += chunk
        if len(body) > MAX_RESPONSE_BYTES:
            raise CommandError(
                f"The site's response exceeds the limit of {MAX_RESPONSE_BYTES // MIB} MiB."
            )
        if time.monotonic() > deadline:
            raise urllib3.exceptions.TimeoutError
    return bytes(body)


@contextmanager
def _throttle_request() -> Iterator[None]:
    """Apply the rate limit across processes. A request's timestamp is the time of its end."""
    log_path = get_state_directory() / "requests"
    with acquire_file_lock(log_path.with_suffix(".lock")):
        logged_timestamps = (
            re.findall(r"\d+\.\d+", read_text(log_path)) if log_path.exists() else []
        )
        timestamps = logged_timestamps[-MAX_REQUESTS_PER_WINDOW:]
        if len(timestamps) == MAX_REQUESTS_PER_WINDOW:
            delay_seconds = float(timestamps[0]) + THROTTLE_WINDOW_SECONDS - time.time()
            time.sleep(min(THROTTLE_WINDOW_SECONDS, max(0, delay_seconds)))
        try:
            yield
        finally:
            write_atomically(log_path, " ".join([*timestamps, f"{time.time():f}"]).encode())
