"""Progress on standard error: a bar in a terminal, a line now and then in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from time import monotonic

from tablesift.batch import Progress
from tablesift.cli.report import counted, say
from tablesift.core.messages import translate

_SECONDS_BETWEEN_LINES = 30


class _Clock:
    """Tells the time left from the pace since the first report."""

    def __init__(self, first: Progress) -> None:
        self._start, self._first_share = monotonic(), first.share

    def describe(self, progress: Progress) -> str:
        text = f"{progress.done:,} of {progress.total:,} files"
        if progress.recognised:
            text += f", {counted(progress.recognised, 'page')} by OCR"
        if progress.done == progress.total:
            return f"{text}, finishing"
        if progress.share == self._first_share:
            return text
        left = (monotonic() - self._start) * (1 - progress.share) / (progress.share - self._first_share)
        return f"{text}, {timedelta(seconds=round(left))} left"


@contextmanager
def showing_progress(quiet: bool) -> Iterator[Callable[[Progress], None] | None]:
    clock: _Clock | None = None
    with ExitStack() as stack:
        show: Callable[[float, str], None]

        def update(progress: Progress) -> None:
            nonlocal clock, show
            if clock is None:
                if progress.resumed:
                    say(f"Resuming: {progress.resumed:,} of {progress.total:,} files were already read.")
                clock, show = _Clock(progress), _bar(stack) if sys.stderr.isatty() else _lines()
            show(progress.share, clock.describe(progress))

        yield None if quiet else update


def _bar(stack: ExitStack) -> Callable[[float, str], None]:
    from rich import console, progress

    bar = progress.Progress(
        progress.SpinnerColumn("line"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}"),
        console=console.Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task = stack.enter_context(bar).add_task("", total=1)
    return lambda share, text: bar.update(task, completed=share, description=translate(text))


def _lines() -> Callable[[float, str], None]:
    last = monotonic()

    def show(share: float, text: str) -> None:
        nonlocal last
        if monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = monotonic()
            say(f"{share:.0%}: {text}")

    return show
