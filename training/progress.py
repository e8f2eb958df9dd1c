"""Progress on standard error: a bar with the time left, or plain lines where that is a log."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

T = TypeVar("T")
console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function to call with each amount of work done."""
    started = logged = time.monotonic()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        bar.add_task(title, total=total)
        (task,) = bar.tasks

        def advance(amount: float) -> None:
            nonlocal logged
            bar.advance(task.id, amount)
            now = time.monotonic()
            if bar.disable and task.completed and now - logged > _SECONDS_BETWEEN_LINES:
                left = round((now - started) * (total / task.completed - 1))
                console.print(f"{title}: {task.percentage:.0f}%, {timedelta(seconds=left)} left")
                logged = now

        yield advance
    console.print(f"{title}: {time.monotonic() - started:.1f} s")


def track(items: Sequence[T], title: str) -> Iterator[T]:
    with progress(title, len(items)) as advance:
        for item in items:
            yield item
            advance(1)
