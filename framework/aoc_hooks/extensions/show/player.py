"""Animates frames on a terminal, or prints them in sequence to a pipe."""

import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from rich.console import ConsoleRenderable, Group, RenderableType, RichCast
from rich.live import Live
from rich.text import Text

from aoc_hooks.errors import UsageError
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.reporting.terminal import create_console

HISTORY_FRAME_COUNT = 200
PAUSED_POLL_SECONDS = 1
KEY_HELP = "space pause  ← → step  q quit"
BACKWARD, QUIT, FORWARD = -1, 0, 1
STEPS_BY_KEY = {"left": BACKWARD, "right": FORWARD, "q": QUIT}


class FramePlayer:
    def __init__(self, fps: float, max_frames: int | None, read_keys: KeyReader | None) -> None:
        self.console = create_console()  # binds stdout before the solver's output is redirected
        self.interval_seconds = 1 / fps
        self.max_frames = max_frames
        self.read_keys = read_keys
        self.is_paused = False
        self.pending_keys: deque[str] = deque()

    def play(self, frames: Iterable[object]) -> None:
        renderables = map(_convert_to_renderable, islice(frames, self.max_frames))
        if self.console.is_terminal:
            self._animate(renderables)
            return
        for renderable in renderables:
            self.console.print(renderable, soft_wrap=isinstance(renderable, Text))
            self.console.print()

    def _animate(self, frames: Iterator[RenderableType]) -> None:
        history = deque(islice(frames, 1), HISTORY_FRAME_COUNT)
        rewind_count = 0  # the distance from the newest frame to the displayed one
        with Live(
            console=self.console, auto_refresh=False, redirect_stderr=sys.stderr.isatty()
        ) as live:
            while history:
                frame = history[-1 - rewind_count]
                frame_with_help = Group(frame, Text(KEY_HELP, style="dim"))
                live.update(frame_with_help if self.read_keys else frame, refresh=True)
                step = self._wait_for_step()
                if step == FORWARD and not rewind_count:
                    next_frames = list(islice(frames, 1))
                    history += next_frames
                    if not (next_frames or self.is_paused):
                        step = QUIT
                if step == QUIT:
                    live.update(frame)
                    return
                rewind_count = min(max(rewind_count - step, 0), len(history) - 1)

    def _wait_for_step(self) -> int:
        """Wait for a key or the next frame's time. Return `FORWARD`, `BACKWARD` or `QUIT`."""
        if not self.read_keys:
            time.sleep(self.interval_seconds)
            return FORWARD
        deadline = time.monotonic() + self.interval_seconds
        while self.pending_keys or self.is_paused or time.monotonic() < deadline:
            if not self.pending_keys:
                remaining_seconds = max(0, deadline - time.monotonic())
                timeout = PAUSED_POLL_SECONDS if self.is_paused else remaining_seconds
                self.pending_keys += self.read_keys(timeout)
                continue
            key = self.pending_keys.popleft()
            if key == " ":
                self.is_paused = not self.is_paused
            elif key in STEPS_BY_KEY:
                self.is_paused = True
                return STEPS_BY_KEY[key]
        return FORWARD


def _convert_to_renderable(frame: object) -> RenderableType:
    if isinstance(frame, str):
        return Text.from_ansi(frame.rstrip("\n"), no_wrap=True)
    if isinstance(frame, ConsoleRenderable | RichCast):
        return frame
    raise UsageError(
        f"frames yielded a value of type {type(frame).__name__}. Yield text or a Rich renderable."
    )
