"""Synchronization of one puzzle's input, description, drafts and answers with the site."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.site.account import Account, get_state_directory
from aoc_hooks.extensions.site.client import SiteClient
from aoc_hooks.models.answer import AnswerOrigin
from aoc_hooks.models.puzzle import PART_HEADINGS, Puzzle
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.session import Session
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256, edit_answers_file
from aoc_hooks.workspace.files import (
    decode_text,
    format_path,
    read_text,
    replace_lines,
    write_atomically,
)
lazy from aoc_hooks.extensions.site.drafts import DraftWriter
lazy from aoc_hooks.extensions.site.markdown import convert_to_markdown
lazy from aoc_hooks.extensions.site.pages import Page, parse_page
lazy from aoc_hooks.workspace.scaffold import is_examples_file_unmodified


class PuzzleSync:
    def __init__(self, session: Session, puzzle: Puzzle, account: Account) -> None:
        self.session = session
        self.workspace = session.workspace
        self.puzzle = puzzle
        self.client = SiteClient(account)
        self.input_path = self.workspace.get_input_path(puzzle)
        self.answers_path = self.workspace.get_answers_path(puzzle)
        solvers = session.registry.get_puzzle_solvers(puzzle)
        self.local_solvers = [solver for solver in solvers if solver.source.is_local]
        # The hash of this account's input is stored, so that the input is downloaded only once.
        account_id = compute_sha256(f"{self.client.base_url} {account.token}")[:16]
        hash_directory = get_state_directory() / "downloads" / account_id
        self._input_hash_path = hash_directory / f"{puzzle.year}-{puzzle.day:02}"

    def compute_input_sha256(self) -> str:
        return compute_sha256(read_text(self.input_path))

    def list_accepted_parts(self) -> list[int]:
        answers, sha256 = AnswersFile(self.answers_path), self.compute_input_sha256()
        return [part for part in self.puzzle.parts if answers[sha256, part].accepted is not None]

    def find_first_unsolved_part(self) -> int:
        """Return the first part without an accepted answer, or else the last part."""
        unsolved_parts = set(self.puzzle.parts) - set(self.list_accepted_parts())
        return min(unsolved_parts, default=self.puzzle.parts[-1])

    def fetch_input(self) -> bool:
        """Download the input if its file is missing or blank. Return whether it was saved."""
        if self._has_input():
            return False
        content = self._download_input()
        self.workspace.prepare_private_path(self.input_path)
        if self._has_input():  # the user saved it during the download
            return False
        write_atomically(self.input_path, content)
        print_hint(f"Saved the input of {self.puzzle} as {format_path(self.input_path)}")
        return True

    def fetch_accepted_answers(self) -> int:
        """Fetch the page if a part has no accepted answer. Return the number of new answers."""
        previous_count = len(self.list_accepted_parts())
        if previous_count < len(self.puzzle.parts):
            self._record_accepted_answers(self._download_page().accepted_answers)
        return max(0, len(self.list_accepted_parts()) - previous_count)

    def fetch_page(self) -> None:
        """Save the description, draft the examples and record the accepted answers."""
        draft_paths = self._list_draft_paths()
        if draft_paths:
            self.fetch_input()  # drafts are selected by their similarity to the input
        page = self._download_page()
        # A part that was solved before the first fetch needs no draft.
        is_first_fetch = not self.workspace.get_description_path(self.puzzle).exists()
        skipped_parts = page.accepted_answers if is_first_fetch else ()
        new_parts = [part for part in self._save_description(page) if part not in skipped_parts]
        for path in draft_paths:
            try:
                self._write_drafts(path, page, new_parts)
            except UsageError as error:
                print_hint(str(error))
        if self._has_input():
            self._record_accepted_answers(page.accepted_answers)

    def get_input_mismatch_reason(self, input_sha256: str) -> str | None:
        """Return a message if `input_sha256` is not the hash of this account's input."""
        if not self._input_hash_path.exists():
            self._download_input()
        if input_sha256 == read_text(self._input_hash_path):
            return None
        return (
            f"{format_path(self.input_path)} differs from this account's input (the token is from "
            f"{self.client.account.token_source}). To download that input, rename the file and "
            f"run:\n  aoc fetch {self.puzzle.cli_argument}"
        )

    def _has_input(self) -> bool:
        """Return False for a missing file or a blank placeholder. An unreadable file counts."""
        with suppress(UsageError):
            return self.input_path.exists() and bool(read_text(self.input_path).strip())
        return True

    def _list_draft_paths(self) -> list[Path]:
        """Return the examples files that receive drafts. Solvers may share one."""
        solvers = self.local_solvers
        if solvers and not any(solver.examples_file for solver in solvers):
            return [self.workspace.get_shared_examples_path(self.puzzle)]
        # A missing file is created, except in a plugin's own directory, from which it was deleted.
        paths = (
            path
            for solver in solvers
            if (path := solver.examples_file) and (path.exists() or path.parent != solver.path)
        )
        return list(dict.fromkeys(paths))

    def _download_page(self) -> Page:
        return parse_page(self.client.download_page(self.puzzle), self.client.account.renewal_hint)

    def _download_input(self) -> bytes:
        content = self.client.download_input(self.puzzle)
        sha256 = compute_sha256(decode_text(content, "The response").body)
        write_atomically(self._input_hash_path, sha256.encode())
        return content

    def _save_description(self, page: Page) -> list[int]:
        """Append the parts that the file lacks, preserving the user's notes. Return those parts."""
        path = self.workspace.get_description_path(self.puzzle)
        saved_text = read_text(path) if path.exists() else ""
        new_parts = [part for part in page.articles if PART_HEADINGS[part] not in saved_text]
        if new_parts:
            text = "\n".join(convert_to_markdown(page.articles[part]) for part in new_parts)
            self.workspace.prepare_private_path(path)
            if saved_text:
                replace_lines(path, f"\n{text}")
            else:
                write_atomically(path, text.encode())
            print_hint(f"Saved the description, up to part {new_parts[-1]}, as {format_path(path)}")
        return new_parts

    def _write_drafts(self, path: Path, page: Page, new_parts: list[int]) -> None:
        writer = DraftWriter(page, read_text(self.input_path))
        parts = [part for part in self.puzzle.parts if part in page.articles]
        if is_examples_file_unmodified(path):
            hints = writer.fill_template(path, parts)
        else:
            hints = writer.append_new_parts(path, [part for part in parts if part in new_parts])
        for hint in hints:
            print_hint(hint)

    def _record_accepted_answers(self, accepted_answers: dict[int, str]) -> None:
        sha256 = self.compute_input_sha256()
        if reason := self.get_input_mismatch_reason(sha256):
            print_hint(reason)
            if accepted_answers:
                print_hint("The account's accepted answers are not recorded for this file.")
            self._downgrade_accepted_answers(sha256, solved_parts=set(accepted_answers))
        elif accepted_answers:
            with edit_answers_file(self.answers_path) as answers:
                answers.had_solver |= bool(self.local_solvers)
                for part, answer in accepted_answers.items():
                    if answers[sha256, part].accepted != answer:
                        answers[sha256, part] = answers[sha256, part].with_accepted_answer(answer)
                        print_hint(f"Recorded {answer}, which the site accepted for part {part}")

    def _is_input_of_known_account(self, input_sha256: str) -> bool:
        """Return whether any token on this machine has downloaded the input with this hash."""
        account_directory = self._input_hash_path.parent
        hash_paths = account_directory.parent.glob(f"*/{self._input_hash_path.name}")
        return any(read_text(path) == input_sha256 for path in hash_paths)

    def _downgrade_accepted_answers(self, input_sha256: str, solved_parts: set[int]) -> None:
        """Change to `recorded` the accepted answers for which no known account has a star.

        `solved_parts` are those of the current account.
        """
        parts = [part for part in self.list_accepted_parts() if part not in solved_parts]
        # A recorded answer implies a solver, so `run --all` would fail for a puzzle without one.
        if not (parts and self.local_solvers) or self._is_input_of_known_account(input_sha256):
            return
        with edit_answers_file(self.answers_path) as answers:
            for part in parts:
                stored = answers[input_sha256, part]
                answers[input_sha256, part] = replace(stored, origin=AnswerOrigin.RECORDED)
        print_hint(
            f"The stored answers of {format_path(self.input_path)} belong to another account, so "
            "their origin is now 'recorded'. To restore it, log in with that account and run: "
            f"aoc fetch {self.puzzle.cli_argument}"
        )
